package dev.wirelore.core;

import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.check.Resolver;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.engine.Encoder;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decodes and encodes the messages of one patch. Safe to share between threads. */
public final class Codec {
  private final Protocol protocol;
  private final Declarations declarations;
  private final Patch patch;
  private final @Nullable String charset;
  private final int origin;
  private final Side client;
  private final Side server;

  /** A layout is resolved on first use, so that start-up does not pay for the others. */
  private record Side(Resolver resolver, Map<Integer, List<Layout>> layouts) {}

  Codec(Protocol protocol, Declarations declarations, Patch patch, @Nullable String charset) {
    this.protocol = protocol;
    this.declarations = declarations;
    this.patch = patch;
    this.charset = charset;
    this.origin = declarations.settings().origin(patch);
    this.client = new Side(
        new Resolver(declarations, patch, Sender.CLIENT, charset), new ConcurrentHashMap<>());
    this.server = new Side(
        new Resolver(declarations, patch, Sender.SERVER, charset), new ConcurrentHashMap<>());
  }

  public Protocol protocol() {
    return protocol;
  }

  public Patch patch() {
    return patch;
  }
  /** The character set that stands in for the game's usual one, or null. */
  public @Nullable String charset() {
    return charset;
  }
  /** The offset that this game's tables give to the first byte of a body. */
  public int origin() {
    return origin;
  }
  /** The byte order of numbers whose type names none. */
  public boolean bigEndian() {
    return declarations.settings().bigEndian(patch);
  }

  private Side side(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  /** The layouts of an id, one for each variant; none if the id is unknown. */
  public List<Layout> layouts(Sender sender, int id) {
    Side side = side(sender);
    List<Layout> found = side.layouts.get(id);
    if (found == null) {
      synchronized (side) {
        found = side.resolver.layouts(id);
      }
      side.layouts.put(id, found);
    }
    return found;
  }

  /** Every layout that one side sends, by id. */
  public List<Layout> layouts(Sender sender) {
    return declarations.ids().stream()
        .flatMap(id -> layouts(sender, id).stream())
        .toList();
  }

  /** The layouts with this name or, failing that, this alias. */
  public List<Layout> named(Sender sender, String name) {
    List<Layout> all = layouts(sender);
    List<Layout> exact =
        all.stream().filter(layout -> layout.name().equals(name)).toList();
    return exact.isEmpty()
        ? all.stream().filter(layout -> layout.answersTo(name)).toList()
        : exact;
  }

  /** What a declared name such as {@code string} stands for, or null. */
  public @Nullable Type type(Sender sender, String name) {
    synchronized (side(sender)) {
      return side(sender).resolver.named(name);
    }
  }

  /** The only side that sends an id, or null if both or neither do. */
  public @Nullable Sender sender(int id) {
    boolean fromClient = !layouts(Sender.CLIENT, id).isEmpty();
    return fromClient != layouts(Sender.SERVER, id).isEmpty()
        ? null
        : fromClient ? Sender.CLIENT : Sender.SERVER;
  }

  /** A packet with the layout that fits it best. Secrets are not masked. */
  public Reading read(Packet packet) {
    boolean junk = packet.id() == Packet.NO_ID && packet.damage() != null;
    Sender sender = Objects.requireNonNullElse(
        packet.sender(),
        Objects.requireNonNullElse(
            packet.sender() == null ? sender(packet.id()) : null, Sender.SERVER));
    List<Layout> candidates = junk ? List.of() : layouts(sender, packet.id());
    if (candidates.size() <= 1) {
      return new Reading(0, packet, this, candidates.isEmpty() ? null : candidates.get(0));
    }
    Layout best = null;
    long bestScore = -1;
    for (Layout candidate : candidates) {
      Outcome outcome = Decoder.decode(
          candidate,
          packet.bytes(),
          packet.bodyStart(),
          packet.bodyEnd(),
          origin,
          FieldVisitor.NONE);
      long score = (outcome.error() == null ? 1L << 40 : 0)
          + outcome.restStart() * 2L
          + (outcome.endedEarly() ? 0 : 1);
      if (score > bestScore) {
        bestScore = score;
        best = candidate;
      }
    }
    return new Reading(0, packet, this, best);
  }

  /**
   * The body for some values, in the form that {@link Node#fields} gives them. Counts are worked out.
   *
   * @param original an earlier form of the packet, which supplies what the values leave open
   * @throws PacketException if a value is missing or does not fit its field
   */
  public byte[] encode(Layout layout, Map<String, ?> values, @Nullable Tree original) {
    return Encoder.encode(layout, values, original);
  }
}
