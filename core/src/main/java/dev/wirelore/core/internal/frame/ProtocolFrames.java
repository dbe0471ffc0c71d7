package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Codec;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.engine.Scope;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.SecretFlow;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts and builds the frames that one patch declares. */
public final class ProtocolFrames implements Frames {
  private static final Cut NOTHING_YET = new Cut.Partial(1, Packet.NO_ID, -1);

  private static final int SIMPLE_STATES = 8;

  private final Codec codec;
  private final Side client;
  private final Side server;
  private final boolean dependsOnSender;
  private final boolean dependsOnPatch;
  private volatile @Nullable Set<String> secretVariables;

  /** The frames of one sender. */
  static final class Side {
    final ConnectionPlan plan;
    final int variables;
    final int contextSize;
    final boolean framesAssign;

    /** Whether any frame has a field that is neither a number nor the body. */
    final boolean richHeader;

    /** Whether there are no variables, and the header holds only what a signed long shows. */
    final boolean plain;

    private final Codec codec;
    private final Sender sender;
    private final String[] headerNames;

    /** For the first few states that are met. It is replaced, never changed. */
    private volatile List<UnderState> simple = List.of();

    private record UnderState(long[] state, @Nullable SimpleFrame frame) {}

    Side(Codec codec, Sender sender) {
      this.codec = codec;
      this.sender = sender;
      plan = CodecInternals.get().connection(codec, sender);
      variables = plan.variables().size();
      headerNames =
          plan.header().stream().map(ConnectionPlan.HeaderField::name).toArray(String[]::new);
      contextSize = variables + headerNames.length;
      framesAssign = plan.frames().stream().anyMatch(frame -> frame.plan().has(Step.Assign.class));
      richHeader = plan.frames().stream()
          .flatMap(frame -> frame.plan().reads().stream())
          .anyMatch(read -> !(read.shape() instanceof Shape.Number)
              && !read.field().name().equals(FramePlan.BODY));
      plain = variables == 0
          && !richHeader
          && plan.header().stream()
              .noneMatch(field -> field.type().bool() || field.type().unsigned64());
    }

    /** -1 for the id. */
    int headerIndex(String name) {
      for (int i = 0; i < headerNames.length; i++) {
        if (headerNames[i].equals(name)) {
          return i;
        }
      }
      return -1;
    }

    @Nullable
    FramePlan frame(long[] state) {
      for (FramePlan frame : plan.frames()) {
        if (frame.when() == null || Scope.holds(frame.when(), state)) {
          return frame;
        }
      }
      return null;
    }

    /** Null unless the frame under this state has a fast way. Only the variables of the array count. */
    @Nullable
    SimpleFrame simple(long[] state) {
      List<UnderState> known = simple;
      for (int i = 0; i < known.size(); i++) {
        if (Arrays.equals(known.get(i).state, 0, variables, state, 0, variables)) {
          return known.get(i).frame;
        }
      }
      FramePlan frame = known.size() < SIMPLE_STATES ? frame(state) : null;
      if (frame == null) {
        return null;
      }
      long[] own = Arrays.copyOf(state, variables);
      var fresh = new UnderState(own, SimpleFrame.of(frame, this, own));
      simple = Stream.concat(known.stream(), Stream.of(fresh)).toList();
      return fresh.frame;
    }

    List<Declared> messages(int id, long[] context) {
      return CodecInternals.get().messages(codec, sender, id, context);
    }

    String formatId(int id) {
      return codec.protocol().formatId(id);
    }

    String noFrame() {
      return "no frame is declared for the " + sender
          + (plan.frames().isEmpty() ? "" : " in this state");
    }
  }

  /** Use {@link #of}, which makes one for each codec. */
  public ProtocolFrames(Codec codec, boolean dependsOnSender, boolean dependsOnPatch) {
    this.codec = codec;
    this.client = new Side(codec, Sender.CLIENT);
    this.server = new Side(codec, Sender.SERVER);
    this.dependsOnSender = dependsOnSender;
    this.dependsOnPatch = dependsOnPatch;
  }

  /** Null if the protocol declares no frame. */
  public static @Nullable ProtocolFrames of(Codec codec) {
    return CodecInternals.get().frames(codec);
  }

  Side side(@Nullable Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  @Override
  public Codec codec() {
    return codec;
  }

  @Override
  public List<Variable> variables() {
    return server.plan.variables();
  }

  /** The names of the variables that can be set from a secret. */
  public static Set<String> secretVariables(Codec codec) {
    ProtocolFrames frames = of(codec);
    return frames == null || frames.variables().isEmpty() ? Set.of() : frames.secretVariables();
  }

  private Set<String> secretVariables() {
    Set<String> names = secretVariables;
    if (names == null) {
      names = SecretFlow.variables(Stream.of(client, server)
          .flatMap(side -> Stream.concat(
              side.plan.frames().stream().map(FramePlan::plan),
              codec.layouts(side.sender).stream().map(layout -> StructPlan.of(layout.body()))))
          .toList());
      secretVariables = names;
    }
    return names;
  }

  @Override
  public long[] initialState() {
    return server.plan.initialState();
  }

  @Override
  public boolean dependsOnSender() {
    return dependsOnSender;
  }

  @Override
  public boolean dependsOnPatch() {
    return dependsOnPatch;
  }

  @Override
  public Cut cut(Sender sender, long[] state, byte[] bytes, int at, int end) {
    SimpleFrame simple = side(sender).simple(state);
    Cut.Frame whole = simple == null ? null : simple.cut(bytes, at, end);
    return whole != null ? whole : cutPlainly(side(sender), state, bytes, at, end);
  }

  static Cut cutPlainly(Side side, long[] state, byte[] bytes, int at, int end) {
    FramePlan frame = side.frame(state);
    if (frame == null) {
      return new Cut.Broken(side.noFrame());
    }
    return at == end ? NOTHING_YET : new FrameReader(side, state, bytes).cut(frame, at, end);
  }

  @Override
  public Packet packet(
      Game game, Sender sender, Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    byte[] wire = Arrays.copyOfRange(bytes, at, at + frame.length());
    return new Packet(
        new Framed(game, this, sender, frame, wire, Map.of()),
        sender,
        frame.id(),
        frame.inflated() == null ? wire : frame.inflated(),
        frame.bodyStart(),
        frame.bodyEnd(),
        origin,
        null);
  }

  @Override
  public Framed framing(Game game, long[] state) {
    return new Framed(game, this, state);
  }

  @Override
  public long[] stateOf(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null ? initialState() : framed.state();
  }

  @Override
  public long[] stateAfter(Packet packet) {
    Framed framed = Framed.of(packet);
    if (framed == null || server.variables == 0) {
      return stateOf(packet);
    }
    long[] before = framed.state();
    long[] after = before.clone();
    Side side = side(packet.sender());
    long[] context = Objects.requireNonNull(Framed.context(packet, codec));
    FramePlan frame = side.framesAssign ? side.frame(before) : null;
    if (frame != null) {
      byte[] wire = framed.wire(packet);
      new Decoder(frame.type(), wire, 0, wire.length, context, FieldVisitor.NONE)
          .inStream((bytes, from, to) -> packet.bodyEnd() - packet.bodyStart())
          .assigningTo(after)
          .decode(0);
    }
    if (side.messages(packet.id(), context).stream().anyMatch(Declared::assigns)) {
      Layout layout = Objects.requireNonNull(codec.read(packet).layout());
      new Decoder(
              layout.body(),
              packet.bytes(),
              packet.bodyStart(),
              packet.bodyEnd(),
              context,
              FieldVisitor.NONE)
          .assigningTo(after)
          .decode(0);
    }
    return Arrays.equals(before, after) ? before : after;
  }
}
