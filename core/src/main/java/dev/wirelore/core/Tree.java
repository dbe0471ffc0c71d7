package dev.wirelore.core;

import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A packet decoded into {@link Node}s, for callers who want all of it at once. */
public final class Tree {

  private final IdentityHashMap<Node, Map<Member, Span>> spans = new IdentityHashMap<>();
  private final byte[] bytes;
  private final Node root;

  /** The variables and header that it was read under. */
  final long @Nullable [] context;

  private final Outcome outcome;
  private final @Nullable String doubt;

  /** A range of bits. */
  public record Span(int start, int end) {}

  private Tree(
      Type.Struct body,
      byte[] bytes,
      int from,
      long @Nullable [] context,
      Function<FieldVisitor, Outcome> decoding) {
    this.context = context;
    this.bytes = bytes;
    root = new Node(body.name(), null, body, from * 8, from * 8);
    var builder = new Builder(root, spans, bytes);
    outcome = decoding.apply(builder);
    doubt = builder.doubt;
    root.close(null, outcome.restStart() * 8, outcome.restStart() * 8);
  }

  /** Decodes a bare body. Offsets in an error count from {@code origin}. */
  public static Tree decode(Layout layout, byte[] bytes, int from, int to, int origin) {
    return decode(layout, bytes, from, to, origin, null);
  }

  static Tree decode(
      Layout layout, byte[] bytes, int from, int to, int origin, long @Nullable [] context) {
    return new Tree(
        layout.body(),
        bytes,
        from,
        context,
        visitor -> new Decoder(layout.body(), bytes, from, to, context, visitor).decode(origin));
  }

  static Tree of(Reading reading) {
    Layout layout = reading.layout();
    Type.Struct body =
        layout == null ? new Type.Struct("", "", List.of(), 0, 0, false) : layout.body();
    return new Tree(
        body,
        reading.packet().bytes(),
        reading.packet().bodyStart(),
        Framed.context(reading.packet(), reading.codec()),
        reading::decode);
  }

  /** The bytes that the nodes' ranges refer to. Do not change them. */
  public byte[] bytes() {
    return bytes;
  }

  public Node root() {
    return root;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** As {@link Reading#doubt} gives it; null for a bare body. */
  public @Nullable String doubt() {
    return doubt;
  }

  /** Where the padding, literals and keyed blocks of one struct lay. Keys compare by identity. */
  public Map<Member, Span> spans(Node struct) {
    return spans.getOrDefault(struct, Collections.emptyMap());
  }

  private static final class Builder implements FieldVisitor {
    private final Deque<Node> open = new ArrayDeque<>();
    private final Map<Node, Map<Member, Span>> spans;

    private final byte[] packet;
    private @Nullable String doubt;

    Builder(Node root, Map<Node, Map<Member, Span>> spans, byte[] packet) {
      open.push(root);
      this.packet = packet;
      this.spans = spans;
    }

    private Node add(Field field, Type type, int start, int inner) {
      var node = new Node(field.name(), field, type, start, inner);
      open.element().add(node);
      return node;
    }

    @Override
    public void number(Field field, Type.Int type, long value, int start, int end) {
      add(field, type, start, start).close(value, end, end);
    }

    @Override
    public void real(Field field, Type.Real type, double value, int start, int end) {
      add(field, type, start, start)
          .close(type.bits() == 32 ? (Object) (float) value : (Object) value, end, end);
    }

    @Override
    public void text(
        Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
      // What a zlib block holds lies in other bytes, and takes the bits of the whole block.
      add(field, type, start, bytes == packet ? from * 8 : start)
          .close(type.codec().decode(bytes, from, to), bytes == packet ? to * 8 : end, end);
    }

    @Override
    public void blob(
        Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
      add(
              field,
              type,
              start,
              bytes == packet && type.extent() instanceof Extent.Prefixed ? from * 8 : start)
          .close(HexFormat.of().formatHex(bytes, from, to), bytes == packet ? to * 8 : end, end);
    }

    @Override
    public void enter(Field field, Type type, int start, int inner) {
      open.push(add(field, type, start, inner));
    }

    @Override
    public void leave(Field field, Type type, int end) {
      Node node = open.pop();
      List<Node> children = node.children();
      node.close(
          null,
          children.isEmpty()
              ? node.valueStart()
              : children.get(children.size() - 1).end(),
          end);
    }

    @Override
    public void span(Member member, int start, int end) {
      spans
          .computeIfAbsent(open.element(), node -> new IdentityHashMap<>())
          .put(member, new Span(start, end));
    }

    @Override
    public void doubt(String why) {
      doubt = why;
    }

    @Override
    public void derived(Member.Derived derived, long value) {
      var node = new Node(derived.name(), null, Facade.workedOut(derived.names()), 0, 0);
      node.close(value, 0, 0);
      open.element().add(node);
    }
  }
}
