package dev.wirelore.capture.internal.json;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.declared.UnderState;
import dev.wirelore.core.internal.engine.Values;
import dev.wirelore.core.internal.frame.BodyValues;
import dev.wirelore.core.internal.text.HexDigits;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One line of JSON Lines, as a source of packets. */
public final class PacketRecord {
  private static final String NEEDS_SENDER = "the record needs \"from\": \"client\" or \"server\"";
  private static final Pattern NAME = Pattern.compile("\\w{1,100}");
  private static final Map<String, Origin.Tag> TAGS =
      Arrays.stream(Origin.Tag.values()).collect(Collectors.toMap(Origin.Tag::key, tag -> tag));

  private final Map<String, Object> record;
  private final Game game;
  private final Protocol protocol;
  private final @Nullable Patch patch;
  private final @Nullable Sender sender;
  private final Origin origin;
  private final Map<String, Long> state;

  /** The bytes of a record's fields, and the values that gave them if it has a layout. */
  private record Body(byte[] bytes, @Nullable BodyValues values) {}

  /** The options supply what the record leaves out. */
  public PacketRecord(Map<String, Object> record, ReadOptions options, Origin place) {
    this.record = record;
    String gameName = get("game", String.class, "text");
    Game named = gameName != null
        ? options.definitions().game(gameName)
        : options.game() != null
            ? options.game()
            : DeclaredGame.onlyOne(options.definitions().games());
    if (named == null) {
      throw new PacketException("the record has no \"game\", and no --game was given");
    }
    game = named;
    protocol = options.definitions().protocol(game.name());
    String patchName = record.containsKey("patch") ? String.valueOf(record.get("patch")) : null;
    patch = patchName == null ? options.patch(game) : protocol.patch(patchName);
    state = record.containsKey("state") ? stateOver(options.state()) : options.state();
    String from = get("from", String.class, "text");
    sender = from == null ? options.sender() : Sender.named(from);
    String time = get("time", String.class, "text");
    String charset =
        Optional.ofNullable(get("charset", String.class, "text")).orElse(options.charset());
    origin = new Origin(
        place.file(),
        place.line(),
        time == null ? null : Times.parse(time),
        get("stream", String.class, "text"),
        tags(record),
        patch == null ? null : patch.name(),
        charset == null
            ? null
            : protocol.codec(protocol.defaultPatch(), charset).charset());
  }

  private Map<String, Long> stateOver(Map<String, Long> given) {
    var values = new HashMap<String, Object>(given);
    values.putAll(object("state"));
    return UnderState.numbers(game, patch, values);
  }

  private static Set<Origin.Tag> tags(Map<String, Object> record) {
    if (!record.containsValue(true)) {
      return Set.of();
    }
    var tags = EnumSet.noneOf(Origin.Tag.class);
    TAGS.forEach((key, tag) -> {
      if (Boolean.TRUE.equals(record.get(key))) {
        tags.add(tag);
      }
    });
    return tags;
  }

  private <T> @Nullable T get(String key, Class<T> kind, String wanted) {
    Object value = record.get(key);
    // pandas writes every number of a column that has a null with a point.
    if (value instanceof Double real && real == real.intValue()) {
      value = real.longValue();
    }
    if (value != null && !kind.isInstance(value)) {
      throw new PacketException('"' + key + "\" must be " + wanted);
    }
    return kind.cast(value);
  }

  private byte[] hex(String key) {
    byte[] bytes = HexDigits.bytes(
        Objects.requireNonNullElse(get(key, String.class, "text"), "").replace(" ", ""));
    if (bytes == null) {
      throw new PacketException('"' + key + "\" must be pairs of hex digits");
    }
    return bytes;
  }

  @SuppressWarnings("unchecked")
  private Map<String, Object> object(String key) {
    return Objects.requireNonNullElse(get(key, Map.class, "an object"), Map.of());
  }

  private Map<String, Object> fields(@Nullable Tree read) {
    return read == null ? object("fields") : LostCharacters.restore(object("fields"), read.root());
  }

  /** The packets in its {@code hex}, or else the one that its fields describe. */
  public List<Packet> packets() {
    return record.containsKey("hex") ? framed() : List.of(hinted(encode()));
  }

  /** The packets of a record at another place that differs from this one only in its bytes. */
  List<Packet> packetsIn(byte[] bytes, Origin place) {
    return framed(
        bytes,
        new Origin(
            place.file(),
            place.line(),
            origin.time(),
            origin.stream(),
            origin.tags(),
            origin.patch(),
            origin.charset()));
  }

  private List<Packet> framed() {
    return framed(hex("hex"), origin);
  }

  private List<Packet> framed(byte[] bytes, Origin found) {
    var packets = new ArrayList<Packet>();
    Framer framer =
        UnderState.framer(game, patch, state, sender, packet -> packets.add(hinted(packet)));
    framer.feed(bytes, found);
    framer.finish();
    return packets;
  }

  /** What settled the layout when the record was written settles it again, where the bytes do not. */
  private Packet hinted(Packet packet) {
    String name = get("name", String.class, "text");
    if (name == null || record.containsKey("doubt")) {
      return packet;
    }
    String variant = Objects.requireNonNullElse(get("variant", String.class, "text"), "default");
    return Hinted.of(packet)
        .named(NAME.matcher(name).matches() ? name : null)
        .preferring(List.of(variant))
        .on(packet);
  }

  /** The packet that its fields describe, with {@code hex} supplying what they leave open. */
  public Packet encode() {
    Codec codec = protocol.codec(patch == null ? protocol.defaultPatch() : patch, origin.charset());
    List<Packet> framed = framed();
    // A damaged record keeps its bytes, even if a framer can now decrypt them.
    if (record.containsKey("error")
        && framed.size() == 1
        && !Arrays.equals(framed.get(0).bytes(), hex("hex"))) {
      return Packet.junk(game.framing(patch), sender, hex("hex"), origin, "encrypted");
    }
    int differences = differences(codec, framed);
    // A record that an earlier release wrote has that release's fields, and they are no edits.
    Codec former = differences == 0 ? null : CodecInternals.get().former(codec);
    if (former != null && differences(former, framed) < differences) {
      return encode(former, framed);
    }
    try {
      return encode(codec, framed);
    } catch (PacketException e) {
      if (former == null) {
        throw e;
      }
      try {
        Packet packet = encode(former, framed);
        return Hinted.of(packet)
            .suspecting(
                "its fields fit only the layout of an earlier release, which has been corrected since ("
                    + e.getMessage() + ")")
            .on(packet);
      } catch (PacketException ignored) {
        throw e;
      }
    }
  }

  /** In how many places the fields and the rest differ from what a codec reads in {@code hex}. */
  private int differences(Codec codec, List<Packet> framed) {
    if (framed.size() != 1) {
      return Integer.MAX_VALUE;
    }
    Reading reading = read(codec, framed.get(0));
    Tree tree = reading.tree();
    Packet packet = reading.packet();
    byte[] rest = Arrays.copyOfRange(packet.bytes(), tree.outcome().restStart(), packet.bodyEnd());
    return Values.differences(fields(tree), tree.root())
        + (Arrays.equals(rest, hex("rest")) ? 0 : 1);
  }

  /** By the variant that the record names, even if another is likelier. */
  private Reading read(Codec codec, Packet packet) {
    String variant = Objects.requireNonNullElse(get("variant", String.class, "text"), "default");
    return codec.read(
        record.containsKey("name")
            ? Hinted.of(packet).pinning(List.of(variant)).on(packet)
            : packet);
  }

  private Packet encode(Codec codec, List<Packet> framed) {
    Reading before = framed.size() == 1 ? read(codec, framed.get(0)) : null;
    Tree tree = before == null ? null : before.tree();
    if (!framed.isEmpty()
        && (!record.containsKey("fields") && !record.containsKey("rest")
            || record.containsKey("error") && (tree == null || isUnedited(tree)))) {
      return before != null
          ? before.packet()
          : Packet.junk(game.framing(patch), sender, hex("hex"), origin, "several packets");
    }
    Sender from =
        sender != null ? sender : before == null ? null : before.packet().sender();
    if (from == null && before == null && game instanceof DeclaredGame) {
      return fromEitherSide(codec);
    }
    if (from == null && before == null && senders(codec).size() != 1) {
      return alikeFromBothSides(codec);
    }
    Packet packet = build(
        codec,
        Optional.ofNullable(from).orElseGet(() -> onlySender(codec)),
        from == null && before != null,
        before,
        tree);
    return before == null ? packet.framing().complete(packet, codec.patch()) : packet;
  }

  private Packet build(
      Codec codec,
      Sender side,
      boolean sideIsGuessed,
      @Nullable Reading before,
      @Nullable Tree tree) {
    int id = id(codec, side, before);
    Packet earlier = before == null ? null : before.packet();
    Framing framing =
        earlier == null ? UnderState.framing(game, codec.patch(), state) : earlier.framing();
    RecordFrame frame = RecordFrame.of(codec, side, framing, earlier, object("header"));
    Layout unmet = unmet(codec, side, id, frame);
    var body = new ByteArrayOutputStream();
    Body fields = body(
        codec,
        unmet == null ? layouts(codec, side, id, frame) : List.of(unmet),
        side,
        id,
        frame,
        before,
        tree);
    body.writeBytes(fields.bytes());
    body.writeBytes(hex("rest"));
    Packet packet = frame
        .around(fields.values(), id, sideIsGuessed ? null : side, body.toByteArray())
        .withOrigin(origin);
    return unmet == null
        ? packet
        : Hinted.of(packet)
            .suspecting("the record gives no \"state\", and " + unmet.title()
                + " is not sent under the variables' first values")
            .on(packet);
  }

  /** The message that the record names, if its condition fails only perhaps for want of a state. */
  private @Nullable Layout unmet(Codec codec, Sender side, int id, RecordFrame frame) {
    String name = get("name", String.class, "text");
    if (name == null
        || frame.context() == null
        || frame.layouts(codec, side, id).stream().anyMatch(layout -> layout.answersTo(name))) {
      return null;
    }
    Layout named = codec.layouts(side, id).stream()
        .filter(layout -> layout.answersTo(name))
        .findFirst()
        .orElse(null);
    if (named != null && (!state.isEmpty() || UnderState.variables(game, patch).isEmpty())) {
      throw new PacketException(
          named.title() + " is not sent under this record's state and header; see its 'when'");
    }
    return named;
  }

  /** Declared frames need no sender where only one side can send the record, or both send the same bytes. */
  private Packet fromEitherSide(Codec codec) {
    var built = new ArrayList<Packet>();
    var refusals = new ArrayList<PacketException>();
    for (Sender side : Sender.values()) {
      try {
        built.add(build(codec, side, false, null, null));
      } catch (PacketException e) {
        refusals.add(senders(codec).contains(side) ? 0 : refusals.size(), e);
      }
    }
    if (built.isEmpty()) {
      throw refusals.get(0);
    }
    if (built.size() == 2 && !Arrays.equals(built.get(0).bytes(), built.get(1).bytes())) {
      throw new PacketException(NEEDS_SENDER);
    }
    return built.size() == 1 ? built.get(0) : built.get(1).withSender(null);
  }

  private Packet alikeFromBothSides(Codec codec) {
    var built = new ArrayList<Packet>();
    for (Sender side : Sender.values()) {
      try {
        Packet packet = build(codec, side, false, null, null);
        built.add(packet.framing().complete(packet, codec.patch()));
      } catch (PacketException e) {
        throw new PacketException(NEEDS_SENDER);
      }
    }
    if (!Arrays.equals(built.get(0).bytes(), built.get(1).bytes())) {
      throw new PacketException(NEEDS_SENDER);
    }
    return built.get(0).withSender(null);
  }

  private boolean isUnedited(Tree tree) {
    return Values.agree(fields(tree), tree.root(), false);
  }

  private List<Sender> senders(Codec codec) {
    Long id = get("id", Long.class, "a whole number");
    String name = get("name", String.class, "text");
    return Arrays.stream(Sender.values())
        .filter(side -> id != null
            ? !codec.layouts(side, id.intValue()).isEmpty()
            : name != null && !codec.named(side, name).isEmpty())
        .toList();
  }

  private Sender onlySender(Codec codec) {
    List<Sender> sides = senders(codec);
    return sides.size() == 1 ? sides.get(0) : Sender.SERVER;
  }

  private int id(Codec codec, Sender side, @Nullable Reading before) {
    Long id = get("id", Long.class, "a whole number");
    String name = get("name", String.class, "text");
    if (id != null) {
      int most = game instanceof DeclaredGame ? Integer.MAX_VALUE : 0xFFFF;
      if (id < 0 || id > most) {
        throw new PacketException("\"id\" is 0 to " + most + ", not " + id);
      }
      return id.intValue();
    }
    if (name == null) {
      if (before == null) {
        throw new PacketException("the record needs an \"id\" or a \"name\"");
      }
      return before.packet().id();
    }
    List<Layout> named = codec.named(side, name);
    // An id that a patch has given up keeps its name, but not its layout.
    boolean anyKnown = named.stream().anyMatch(Layout::known);
    List<Integer> ids = named.stream()
        .filter(layout -> layout.known() == anyKnown)
        .map(Layout::id)
        .distinct()
        .toList();
    if (ids.size() != 1) {
      throw new PacketException(
          ids.isEmpty()
              ? "patch " + codec.patch() + " has no " + side + " message '" + name + "'; "
                  + Spelling.advice(
                      name, codec.layouts(side).stream().map(Layout::name).toList())
              : "'" + name + "' has the ids " + ids + "; give one as \"id\"");
    }
    return ids.get(0);
  }

  /** Where each build has its own ids, the name outranks the id. */
  private List<Layout> layouts(Codec codec, Sender side, int id, RecordFrame frame) {
    String name = get("name", String.class, "text");
    List<Layout> byId = frame.layouts(codec, side, id);
    return name == null
            || CodecInternals.get().build(codec) == null
            || byId.stream().anyMatch(layout -> layout.answersTo(name))
        ? byId
        : codec.named(side, name);
  }

  @SuppressWarnings("ReferenceEquality")
  private Body body(
      Codec codec,
      List<Layout> all,
      Sender side,
      int id,
      RecordFrame frame,
      @Nullable Reading before,
      @Nullable Tree tree) {
    Map<String, Object> fields = fields(tree);
    String name = get("name", String.class, "text");
    String variant = get("variant", String.class, "text");
    // A record that was unknown when it was written still holds its whole body in "rest".
    if (fields.isEmpty()
        && (all.isEmpty()
            || record.containsKey("rest")
                && (name == null || tree == null || !tree.root().fields().isEmpty()))) {
      return new Body(new byte[0], null);
    }
    var layouts = new ArrayList<>(all.stream()
        .filter(layout -> (name == null || layout.answersTo(name))
            && (variant == null || variant.equals(layout.variant())))
        .toList());
    if (layouts.isEmpty()) {
      throw new PacketException(
          all.isEmpty()
              ? "patch " + codec.patch() + " has no layout for " + side + " message " + id
                  + ", so its body must be given as \"rest\""
              : "message " + id + " is "
                  + all.stream().map(Layout::title).collect(Collectors.joining(" or "))
                  + ", which the record's name or variant contradicts");
    }
    Layout earlier = before == null ? null : before.layout();
    layouts.sort(Comparator.comparing(layout -> layout != earlier));
    PacketException first = null;
    for (Layout layout : layouts) {
      try {
        Tree original = layout == earlier ? tree : null;
        return new Body(
            CodecInternals.get().encode(codec, layout, fields, original, frame.context()),
            new BodyValues(codec, layout, fields, original));
      } catch (PacketException e) {
        first = first == null ? new PacketException(layout.title() + ": " + e.getMessage()) : first;
      }
    }
    throw Objects.requireNonNull(first);
  }
}
