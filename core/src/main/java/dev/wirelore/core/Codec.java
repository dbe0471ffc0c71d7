package dev.wirelore.core;

import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.check.Resolver;
import dev.wirelore.core.internal.choice.Dialects;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.choice.VariantChoice;
import dev.wirelore.core.internal.engine.Encoder;
import dev.wirelore.core.internal.engine.FormerNames;
import dev.wirelore.core.internal.engine.Scope;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes and encodes the messages of one patch. Safe to share between threads. */
public final class Codec {
  /** The size of the table that spares most packets a look-up by a boxed id. */
  private static final int RECENT = 1024;

  private final Protocol protocol;
  final Declarations declarations;
  private final Patch patch;
  private final @Nullable String charset;
  private final int origin;
  final @Nullable String build;
  private final Side client;
  private final Side server;
  private @Nullable ProtocolFrames frames;

  /** The complements of ids that were last found to have no secret. Threads may race to write the same answer. */
  private final int[] withoutSecret = new int[RECENT];

  /** A layout is resolved on first use, so that start-up does not pay for the others. */
  private record Side(
      Resolver resolver,
      Map<Integer, Variants> byId,
      @Nullable Variants[] recent) {
    Side(Resolver resolver) {
      this(resolver, new ConcurrentHashMap<>(), new Variants[RECENT]);
    }
  }

  private record Variants(
      int id, List<Declared> declared, List<Layout> layouts, boolean conditional) {}

  Codec(Protocol protocol, Declarations declarations, Patch patch, @Nullable String charset) {
    this.protocol = protocol;
    this.declarations = declarations;
    this.patch = patch;
    this.charset = charset;
    this.origin = declarations.settings().origin(patch);
    this.build = declarations.settings().build(patch);
    this.client = new Side(new Resolver(declarations, patch, Sender.CLIENT, charset));
    this.server = new Side(new Resolver(declarations, patch, Sender.SERVER, charset));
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
    return variants(sender, id).layouts;
  }

  private Variants variants(Sender sender, int id) {
    Side side = side(sender);
    Variants recent = side.recent[id & RECENT - 1];
    return recent != null && recent.id == id ? recent : resolved(side, id);
  }

  private Variants resolved(Side side, int id) {
    // Ids reach 31 bits, so those that no patch has are not remembered.
    Variants found = declarations.ids().contains(id)
        ? side.byId.get(id)
        : new Variants(id, List.of(), List.of(), false);
    if (found == null) {
      synchronized (side) {
        found = side.byId.computeIfAbsent(id, key -> {
          List<Declared> declared = side.resolver.declared(id);
          return new Variants(
              id,
              declared,
              declared.stream().map(Declared::layout).toList(),
              declared.stream().anyMatch(each -> each.when() != null));
        });
      }
    }
    side.recent[id & RECENT - 1] = found;
    return found;
  }

  boolean hasSecretInAnyPatch(int id) {
    int slot = id & RECENT - 1;
    if (id == Packet.NO_ID || withoutSecret[slot] == ~id) {
      return false;
    }
    boolean found = declarations.hasSecret(id);
    if (!found) {
      withoutSecret[slot] = ~id;
    }
    return found;
  }

  List<Declared> messages(Sender sender, int id, long @Nullable [] context) {
    Variants variants = variants(sender, id);
    return !variants.conditional
        ? variants.declared
        : variants.declared.stream()
            .filter(each -> each.when() == null || Scope.holds(each.when().condition(), context))
            .toList();
  }

  ConnectionPlan connection(Sender sender) {
    synchronized (side(sender)) {
      return side(sender).resolver.connection();
    }
  }

  synchronized @Nullable ProtocolFrames frames() {
    if (frames == null && !declarations.frames().isEmpty()) {
      List<Syntax.Scope> scopes = declarations.frames().stream()
          .map(frame -> frame.declaration().scope())
          .toList();
      ConnectionPlan plan = connection(Sender.SERVER);
      boolean readsMessages = !plan.variables().isEmpty()
          || Stream.of(plan, connection(Sender.CLIENT))
              .flatMap(each -> each.frames().stream())
              .flatMap(frame -> frame.plan().reads().stream())
              .anyMatch(read -> StructPlan.sizeOf(read.shape()) instanceof Size.OfMessage);
      frames = new ProtocolFrames(
          this,
          readsMessages || scopes.stream().anyMatch(scope -> scope.sender() != null),
          protocol.patches().size() > 1 && (readsMessages || declarations.framesVary()));
    }
    return frames;
  }

  @SuppressWarnings("ReferenceEquality")
  Declared declared(Layout layout) {
    List<Declared> all = variants(layout.sender(), layout.id()).declared;
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).layout() == layout) {
        return all.get(i);
      }
    }
    return Declared.plain(layout);
  }

  /** Whether a source confirms one of its layouts for this patch. If none does, the layout is borrowed from another. */
  public boolean confirms(Layout layout) {
    return declared(layout).confirmed();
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
    return read(packet, null);
  }

  Reading read(Packet packet, @Nullable Dialects dialects) {
    List<Declared> candidates = candidates(packet);
    if (candidates.size() <= 1) {
      return new Reading(
          0, packet, this, candidates.isEmpty() ? null : candidates.get(0).layout());
    }
    Packet hinted =
        dialects == null ? packet : dialects.hinted(packet, candidates.get(0).layout());
    VariantChoice choice = VariantChoice.among(candidates, hinted, Framed.context(packet, this));
    if (dialects != null) {
      dialects.learn(choice);
    }
    return new Reading(0, choice.marked(hinted), this, choice.chosen().layout());
  }

  private List<Declared> candidates(Packet packet) {
    if (packet.id() == Packet.NO_ID && packet.damage() != null) {
      return List.of();
    }
    Sender sender = packet.sender() != null
        ? packet.sender()
        : Objects.requireNonNullElse(sender(packet.id()), Sender.SERVER);
    Variants all = variants(sender, packet.id());
    List<Declared> byId = all.conditional
        ? messages(sender, packet.id(), Framed.context(packet, this))
        : all.declared;
    String name = build != null && packet.framing() instanceof Hinted hints ? hints.name() : null;
    if (name == null
        || byId.stream().anyMatch(each -> each.own() || each.layout().answersTo(name))) {
      return byId;
    }
    // Each build has its own ids, so the name that a log gives outranks the id.
    List<Declared> byName = declarations.idsAnsweringTo(name).stream()
        .flatMap(id -> variants(sender, id).declared.stream())
        .filter(each -> each.layout().answersTo(name))
        .toList();
    List<Declared> exact =
        byName.stream().filter(each -> each.layout().name().equals(name)).toList();
    return !exact.isEmpty()
        ? exact
        : !byName.isEmpty() ? byName : List.of(Declared.nameOnly(name, packet.id(), sender));
  }

  /**
   * The body for some values, in the form that {@link Node#fields} gives them. Counts are worked out.
   *
   * @param original an earlier form of the packet, which supplies what the values leave open
   * @throws PacketException if a value is missing or does not fit its field
   */
  public byte[] encode(Layout layout, Map<String, ?> values, @Nullable Tree original) {
    return encode(layout, values, original, original == null ? null : original.context);
  }

  byte[] encode(
      Layout layout, Map<String, ?> values, @Nullable Tree original, long @Nullable [] context) {
    return Encoder.encode(
        layout, FormerNames.replaced(values, declared(layout)), original, context);
  }
}
