package dev.wirelore.core;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the user says about an input. Whatever is left unset is worked out from the input itself. */
public final class ReadOptions {
  private Definitions definitions = Definitions.builtIn();
  private @Nullable Game game;
  private @Nullable String patch;
  private @Nullable Sender sender;
  private @Nullable String charset;
  private @Nullable String form;
  private int id = Packet.NO_ID;
  private boolean showSecrets;
  private boolean labels = true;
  private List<byte[]> keys = List.of();
  private @Nullable String openingKey;
  private Set<Integer> ports = Set.of();
  private List<String> variants = List.of();
  private Map<String, Long> state = Map.of();
  private Map<String, Map<Long, String>> names = Map.of();

  /** Options that can be changed without changing these. */
  public ReadOptions copy() {
    return new ReadOptions()
        .definitions(definitions)
        .game(game)
        .patch(patch)
        .sender(sender)
        .charset(charset)
        .form(form)
        .id(id)
        .showSecrets(showSecrets)
        .labels(labels)
        .keys(keys)
        .openingKey(openingKey)
        .ports(ports)
        .variants(variants)
        .state(state)
        .names(names);
  }

  public Map<String, Map<Long, String>> names() {
    return names;
  }

  /** Names by table and id, which outrank those in {@code .wire} files. The maps must not change afterwards. */
  public ReadOptions names(Map<String, Map<Long, String>> tables) {
    names = tables;
    return this;
  }

  public Definitions definitions() {
    return definitions;
  }

  public ReadOptions definitions(Definitions value) {
    definitions = value;
    return this;
  }

  public @Nullable Game game() {
    return game;
  }

  public ReadOptions game(@Nullable Game value) {
    game = value;
    return this;
  }

  /** The named patch as one game understands it, or null. */
  public @Nullable Patch patch(Game of) {
    return patch == null ? null : definitions.protocol(of.name()).patch(patch);
  }

  public ReadOptions patch(@Nullable String value) {
    patch = value;
    return this;
  }

  /** Whether a game can be the one: it is not ruled out by the named game or patch. */
  public boolean allows(Game candidate) {
    return game != null
        ? game == candidate
        : candidate.recognisable()
            && (patch == null || definitions.protocol(candidate.name()).hasPatch(patch));
  }

  public @Nullable Sender sender() {
    return sender;
  }

  public ReadOptions sender(@Nullable Sender value) {
    sender = value;
    return this;
  }

  public @Nullable String charset() {
    return charset;
  }
  /** Overrides the game's usual character set. */
  public ReadOptions charset(@Nullable String value) {
    charset = value;
    return this;
  }

  public @Nullable String form() {
    return form;
  }
  /** Names the kind of input, as {@code --input} does. */
  public ReadOptions form(@Nullable String value) {
    form = value;
    return this;
  }

  public int id() {
    return id;
  }
  /** Says that the input is the bare body of this message. */
  public ReadOptions id(int value) {
    id = value;
    return this;
  }

  public boolean showSecrets() {
    return showSecrets;
  }

  public ReadOptions showSecrets(boolean value) {
    showSecrets = value;
    return this;
  }

  public boolean labels() {
    return labels;
  }

  /** False spares the work of learning entities' names. Neither those nor {@link #names} then label a value. */
  public ReadOptions labels(boolean value) {
    labels = value;
    return this;
  }

  public List<byte[]> keys() {
    return keys;
  }
  /** Session keys that the user holds. Each is tried on each enciphered connection. */
  public ReadOptions keys(List<byte[]> value) {
    keys = List.copyOf(value);
    return this;
  }

  public @Nullable String openingKey() {
    return openingKey;
  }
  /** A private server's own key for the key exchange. */
  public ReadOptions openingKey(@Nullable String value) {
    openingKey = value;
    return this;
  }

  public Set<Integer> ports() {
    return ports;
  }
  /** The server's ports. If any is given, traffic on others is foreign. */
  public ReadOptions ports(Set<Integer> value) {
    ports = Set.copyOf(value);
    return this;
  }

  public List<String> variants() {
    return variants;
  }

  /** Pins variants: each entry is a variant or dialect, or {@code MESSAGE=VARIANT} with a message's id or name. */
  public ReadOptions variants(List<String> value) {
    variants = List.copyOf(value);
    return this;
  }

  public Map<String, Long> state() {
    return state;
  }

  /** The values, by name, with which each connection's variables start. A boolean is 0 or 1. */
  public ReadOptions state(Map<String, Long> value) {
    state = Map.copyOf(value);
    return this;
  }
}
