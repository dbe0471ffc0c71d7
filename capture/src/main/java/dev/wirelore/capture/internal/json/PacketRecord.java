package dev.wirelore.capture.internal.json;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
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
import dev.wirelore.core.internal.engine.Values;
import dev.wirelore.core.internal.frame.Headers;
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
  private static final Pattern NAME = Pattern.compile("\\w{1,100}");
  private static final Map<String, Origin.Tag> TAGS =
      Arrays.stream(Origin.Tag.values()).collect(Collectors.toMap(Origin.Tag::key, tag -> tag));

  private final Map<String, Object> record;
  private final Game game;
  private final Protocol protocol;
  private final @Nullable Patch patch;
  private final @Nullable Sender sender;
  private final Origin origin;

  /** The options supply what the record leaves out. */
  public PacketRecord(Map<String, Object> record, ReadOptions options, Origin place) {
    this.record = record;
    String gameName = get("game", String.class, "text");
    Game named = gameName == null ? options.game() : Games.named(gameName);
    if (named == null) {
      throw new PacketException("the record has no \"game\", and no --game was given");
    }
    game = named;
    protocol = options.definitions().protocol(game.name());
    String patchName = record.containsKey("patch") ? String.valueOf(record.get("patch")) : null;
    patch = patchName == null ? options.patch(game) : protocol.patch(patchName);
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
        charset == null ? null : protocol.codec(protocol.defaultPatch(), charset).charset());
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
    Framer framer = game.framer(patch, sender, packet -> packets.add(hinted(packet)));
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
    return Values.differences(object("fields"), tree.root())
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
    Sender side = Optional.ofNullable(from).orElseGet(() -> onlySender(codec));
    int id = id(codec, side, before);
    var body = new ByteArrayOutputStream();
    body.writeBytes(body(codec, side, id, before, tree));
    body.writeBytes(hex("rest"));
    Map<String, Long> header = before == null ? new HashMap<>() : Headers.of(before.packet());
    object("header")
        .forEach((key, value) -> header.put(key, value instanceof Long number ? number : -1L));
    Framing framing =
        before == null ? game.framing(codec.patch()) : before.packet().framing();
    Packet packet = framing
        .frame(id, from == null && before != null ? null : side, header, body.toByteArray())
        .withOrigin(origin);
    return before == null ? framing.complete(packet, codec.patch()) : packet;
  }

  private boolean isUnedited(Tree tree) {
    return Values.agree(object("fields"), tree.root(), false);
  }

  private Sender onlySender(Codec codec) {
    Long id = get("id", Long.class, "a whole number");
    String name = get("name", String.class, "text");
    List<Sender> sides = Arrays.stream(Sender.values())
        .filter(side -> id != null
            ? !codec.layouts(side, id.intValue()).isEmpty()
            : name != null && !codec.named(side, name).isEmpty())
        .toList();
    if (sides.size() != 1 && !record.containsKey("hex")) {
      throw new PacketException("the record needs \"from\": \"client\" or \"server\"");
    }
    return sides.size() == 1 ? sides.get(0) : Sender.SERVER;
  }

  private int id(Codec codec, Sender side, @Nullable Reading before) {
    Long id = get("id", Long.class, "a whole number");
    String name = get("name", String.class, "text");
    if (id != null) {
      if (id < 0 || id > 0xFFFF) {
        throw new PacketException("\"id\" is 0 to 65535, not " + id);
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
  private static List<Layout> layouts(Codec codec, Sender side, int id, @Nullable String name) {
    List<Layout> byId = codec.layouts(side, id);
    return name == null
            || CodecInternals.get().build(codec) == null
            || byId.stream().anyMatch(layout -> layout.answersTo(name))
        ? byId
        : codec.named(side, name);
  }

  @SuppressWarnings("ReferenceEquality")
  private byte[] body(
      Codec codec, Sender side, int id, @Nullable Reading before, @Nullable Tree tree) {
    Map<String, Object> fields = object("fields");
    String name = get("name", String.class, "text");
    String variant = get("variant", String.class, "text");
    List<Layout> all = layouts(codec, side, id, name);
    // A record that was unknown when it was written still holds its whole body in "rest".
    if (fields.isEmpty()
        && (all.isEmpty()
            || record.containsKey("rest")
                && (name == null || tree == null || !tree.root().fields().isEmpty()))) {
      return new byte[0];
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
        return codec.encode(layout, fields, layout == earlier ? tree : null);
      } catch (PacketException e) {
        first = first == null ? new PacketException(layout.title() + ": " + e.getMessage()) : first;
      }
    }
    throw Objects.requireNonNull(first);
  }
}
