package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Codec;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.engine.Encoder;
import dev.wirelore.core.internal.engine.Recorder;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import dev.wirelore.core.spi.Framing;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The framing of one packet of declared frames: it carries the header and the variables that the
 * packet was read under. All those of one game are equal, as they share a patch.
 */
public final class Framed implements Framing {
  private final Game game;
  private final ProtocolFrames frames;
  private final long[] context;
  private final @Nullable Sender sender;

  /** Null where nothing was cut yet. */
  private final Cut.@Nullable Frame cut;

  private final byte[] wire;
  private final Map<String, ?> given;
  private boolean keepsBytes = true;

  Framed(Game game, ProtocolFrames frames, long[] state) {
    this(game, frames, state, null, null, new byte[0], Map.of());
  }

  Framed(
      Game game,
      ProtocolFrames frames,
      Sender sender,
      Cut.Frame cut,
      byte[] wire,
      Map<String, ?> given) {
    this(game, frames, cut.context(), sender, cut, wire, given);
  }

  private Framed(
      Game game,
      ProtocolFrames frames,
      long[] context,
      @Nullable Sender sender,
      Cut.@Nullable Frame cut,
      byte[] wire,
      Map<String, ?> given) {
    this.game = game;
    this.frames = frames;
    this.context = context;
    this.sender = sender;
    this.cut = cut;
    this.wire = wire;
    this.given = given;
  }

  /** Null for a packet that no declared frame has cut or built. */
  public static @Nullable Framed of(Packet packet) {
    return of(packet.framing());
  }

  public static @Nullable Framed of(Framing given) {
    Framing framing = given instanceof Hinted hinted ? hinted.framing() : given;
    return framing instanceof Framed framed ? framed : null;
  }

  /** A packet's variables and header as one codec numbers them; null if it carries none. */
  public static long @Nullable [] context(Packet packet, Codec codec) {
    Framed framed = of(packet);
    // Built-in games keep framings of their own, and only a user's layout reads their headers.
    if (framed == null && CodecInternals.get().hasOwn(codec) && ProtocolFrames.of(codec) != null) {
      ConnectionPlan plan = CodecInternals.get()
          .connection(codec, Objects.requireNonNullElse(packet.sender(), Sender.SERVER));
      return plan.context(plan.initialState(), Headers.of(packet));
    }
    if (framed == null
        || framed.frames.codec() == codec
            && framed.sender != null
            && framed.sender == packet.sender()) {
      return framed == null ? null : framed.context;
    }
    // The layouts have been edited since, or the sender was not known.
    ConnectionPlan plan = CodecInternals.get()
        .connection(codec, Objects.requireNonNullElse(packet.sender(), Sender.SERVER));
    Map<String, Long> state = framed.variables();
    return plan.context(
        plan.variables().stream()
            .mapToLong(each -> state.getOrDefault(each.name(), each.initial()))
            .toArray(),
        framed.numbers(true));
  }

  public Frames frames() {
    return frames;
  }

  long[] state() {
    return Arrays.copyOf(context, frames.variables().size());
  }

  /** The variables by name, in the order of their declarations. */
  public Map<String, Long> variables() {
    var values = new LinkedHashMap<String, Long>();
    frames.variables().forEach(variable -> values.put(variable.name(), context[values.size()]));
    return values;
  }

  /** The header's numbers by name, with those that records leave out. */
  public Map<String, Long> wholeHeader() {
    return numbers(true);
  }

  private Map<String, Long> numbers(boolean hiddenToo) {
    var values = new LinkedHashMap<String, Long>();
    numbers(hiddenToo, values::put);
    return values;
  }

  private void numbers(boolean hiddenToo, ObjLongConsumer<String> fields) {
    ProtocolFrames.Side side = frames.side(sender);
    for (int i = 0; cut != null && i < side.plan.header().size(); i++) {
      ConnectionPlan.HeaderField field = side.plan.header().get(i);
      if ((cut.headerFields() >>> i & 1) != 0 && (hiddenToo || field.shown())) {
        fields.accept(field.name(), context[side.variables + i]);
      }
    }
  }

  /** The header's fields that are no whole numbers, as JSON would hold them. */
  public Map<String, Object> otherHeader() {
    FramePlan frame = frames.side(sender).richHeader ? frames.side(sender).frame(context) : null;
    if (frame == null || cut == null) {
      return Map.of();
    }
    var recorder = new Recorder(FieldVisitor.NONE);
    int bodyLength = cut.bodyEnd() - cut.bodyStart();
    new Decoder(frame.type(), wire, 0, wire.length, context, recorder)
        .inStream((bytes, from, to) -> bodyLength)
        .decode(0);
    recorder
        .values()
        .entrySet()
        .removeIf(
            entry -> entry.getValue() instanceof Long || entry.getKey().equals(FramePlan.BODY));
    return recorder.values();
  }

  /** Whether {@link #header} gives all that a record shows: no variables, and only plain numbers. */
  public boolean isPlain() {
    return frames.side(sender).plain;
  }

  /** The variables as a record holds them. */
  public Map<String, Object> shownState() {
    var values = new LinkedHashMap<String, Object>();
    frames
        .variables()
        .forEach(variable ->
            values.put(variable.name(), shown(context[values.size()], variable.type())));
    return values;
  }

  /** The header as a record holds it. */
  public Map<String, Object> shownHeader() {
    var values = new LinkedHashMap<String, Object>();
    ProtocolFrames.Side side = frames.side(sender);
    numbers(
        false,
        (name, value) -> values.put(
            name, shown(value, side.plan.header().get(side.headerIndex(name)).type())));
    otherHeader().forEach((name, value) -> {
      if (!name.startsWith("_")) {
        values.put(name, value);
      }
    });
    return values;
  }

  /** The names of the values of a variable or header field, or null. */
  public @Nullable Names names(String name) {
    for (ConnectionPlan.HeaderField field : frames.side(sender).plan.header()) {
      if (field.name().equals(name)) {
        return field.type().names();
      }
    }
    for (Frames.Variable variable : frames.variables()) {
      if (variable.name().equals(name)) {
        return variable.type().names();
      }
    }
    return null;
  }

  private static Object shown(long value, Type.Int type) {
    if (type.bool() && value >>> 1 == 0) {
      return value == 1;
    }
    return value < 0 && type.unsigned64()
        ? new BigInteger(Long.toUnsignedString(value))
        : (Object) value;
  }

  /** The names that a record's header can have. */
  public List<String> headerNames(Sender side) {
    ConnectionPlan plan = frames.side(side).plan;
    return Stream.concat(
            plan.header().stream().map(ConnectionPlan.HeaderField::name),
            plan.frames().stream()
                .flatMap(frame -> frame.plan().reads().stream())
                .map(read -> read.field().name()))
        .filter(name -> !name.equals(FramePlan.ID) && !name.equals(FramePlan.BODY))
        .distinct()
        .toList();
  }

  /** The context of a body that is to be framed with these numbers in its header. */
  public long[] contextWith(Sender side, Map<String, Long> header) {
    Map<String, Long> values = numbers(true);
    values.putAll(header);
    return frames.side(side).plan.context(state(), values);
  }

  /** The same, but building frames with these header fields of any type, as JSON would hold them. */
  public Framed withHeader(Map<String, ?> values) {
    return new Framed(game, frames, context, sender, cut, wire, values);
  }

  /** As {@link #withHeader}, but an unchanged frame is built anew too, so that its padding is zero. */
  public Framed withOnlyValues(Map<String, ?> values) {
    Framed framed = withHeader(values);
    framed.keepsBytes = false;
    return framed;
  }

  @Override
  public Game game() {
    return game;
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    numbers(false, fields);
  }

  @Override
  public Packet frame(int id, @Nullable Sender from, Map<String, Long> header, byte[] body) {
    Sender side = from != null ? from : Objects.requireNonNullElse(sender, Sender.SERVER);
    SimpleFrame simple = given.isEmpty() && (sender == null || sender == side)
        ? frames.side(side).simple(context)
        : null;
    byte[] quick = simple == null ? null : simple.build(id, header, context, body);
    Cut.Frame check = simple == null || quick == null ? null : simple.cut(quick, 0, quick.length);
    if (quick != null && check != null && check.length() == quick.length && check.id() == id) {
      return frames.packet(game, side, check, quick, 0, Origin.NONE).withSender(from);
    }
    return framePlainly(id, from, side, header, body);
  }

  Packet framePlainly(
      int id, @Nullable Sender from, Sender side, Map<String, Long> header, byte[] body) {
    var own = new HashMap<String, Object>(otherHeader());
    own.putAll(numbers(true));
    var values = new HashMap<>(own);
    values.putAll(header);
    values.putAll(given);
    // Compressors differ, so a frame in which nothing has changed keeps its bytes.
    if (keepsBytes
        && cut != null
        && id == cut.id()
        && side == sender
        && values.equals(own)
        && holds(cut, body)) {
      return frames.packet(game, side, cut, wire, 0, Origin.NONE).withSender(from);
    }
    FramePlan frame = frames.side(side).frame(context);
    if (frame == null) {
      throw new PacketException(frames.side(side).noFrame());
    }
    for (ConnectionPlan.HeaderField field : frames.side(side).plan.header()) {
      values.computeIfPresent(
          field.name(),
          (name, value) -> value instanceof Long number ? shown(number, field.type()) : value);
    }
    values.put(FramePlan.ID, (long) id);
    values.put(FramePlan.BODY, body);
    byte[] built = Encoder.frame(frame.type(), values, context);
    Cut again = frames.cut(side, state(), built, 0, built.length);
    if (!(again instanceof Cut.Frame whole
        && whole.length() == built.length
        && whole.id() == id
        && whole.bodyEnd() - whole.bodyStart() == body.length)) {
      throw new PacketException("the frame would not read back as it was meant: "
          + (again instanceof Cut.Broken broken
              ? broken.why()
              : "its id or the length of its body would be another"));
    }
    return frames.packet(game, side, whole, built, 0, Origin.NONE).withSender(from);
  }

  private boolean holds(Cut.Frame frame, byte[] body) {
    return Arrays.equals(
        frame.inflated() == null ? wire : frame.inflated(),
        frame.bodyStart(),
        frame.bodyEnd(),
        body,
        0,
        body.length);
  }

  /** A body that was masked since it was cut is compressed anew. */
  @Override
  public byte[] wire(Packet packet) {
    if (cut == null || cut.inflated() == null) {
      return packet.bytes();
    }
    return packet.bytes() == cut.inflated()
        ? wire
        : Objects.requireNonNull(of(frame(packet.id(), sender, Map.of(), packet.body()))).wire;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Framed framed && framed.game == game;
  }

  @Override
  public int hashCode() {
    return game.hashCode();
  }
}
