package dev.wirelore.analysis.redact;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.gloss.Lore;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds packets with only what is known to be safe, so that a log can be posted. */
public final class Redactor {
  private static final int MOST_STREAMS = 500_000;

  private final boolean keepUnexplained;
  private final Aliases aliases = new Aliases();
  private final NameFinder names = new NameFinder(aliases);
  private final HeaderRewriter namesInHeaders;
  private final Numbering streams = new Numbering(MOST_STREAMS);
  private final List<Rewriter> rewriters = new ArrayList<>();

  /** The fast way, with the plain one behind it. */
  private record Rewriter(StreamRewriter fast, TreeRewriter plain, HeaderRewriter headers) {
    Packet packet(Reading reading, boolean keepUnexplained) {
      Packet packet = reading.packet();
      Framed framed = declaredFrame(packet);
      if (framed != null) {
        Map<String, Object> changes = headers.changes(reading, framed);
        return plain.reframe(
            reading, keepUnexplained ? framed.withHeader(changes) : framed.withOnlyValues(changes));
      }
      byte[] quick = fast.rewrite(reading);
      return quick == null
          ? plain.rewrite(reading)
          : packet.framing().frame(packet.id(), packet.sender(), Headers.of(packet), quick);
    }
  }

  public Redactor(boolean keepUnexplained) {
    this.keepUnexplained = keepUnexplained;
    namesInHeaders = new HeaderRewriter(aliases, keepUnexplained);
  }

  private static @Nullable Framed declaredFrame(Packet packet) {
    return packet.game() instanceof DeclaredGame ? Framed.of(packet) : null;
  }

  /** How many bytes that no layout explains were dropped or zeroed. */
  public long bytesLeftOut() {
    return rewriters.stream()
        .mapToLong(each -> each.fast.bytesLeftOut() + each.plain.bytesLeftOut())
        .sum();
  }

  /** How many of the copies are of packets that may have been misread. */
  public long inDoubt() {
    return rewriters.stream().mapToLong(each -> each.plain.inDoubt()).sum();
  }

  /** Numbers the names in a packet. */
  public void learn(Reading reading) {
    Framed framed = declaredFrame(reading.packet());
    if (framed != null) {
      namesInHeaders.changes(reading, framed);
    }
    names.search(reading);
  }

  /** Numbers a packet's names and its stream. Packets that were prepared in order can be copied in any order. */
  public void prepare(Reading reading) {
    learn(reading);
    stream(reading.packet().origin());
  }

  /**
   * Makes safe copies of packets, with no file name or address in their origin, on one thread at a
   * time. It throws a {@link PacketException} if none can be made, as from a damaged packet.
   */
  public UnaryOperator<Reading> newCopier() {
    var rewriter = new Rewriter(
        new StreamRewriter(aliases, keepUnexplained),
        new TreeRewriter(aliases, keepUnexplained),
        new HeaderRewriter(aliases, keepUnexplained));
    rewriters.add(rewriter);
    return reading -> copy(reading, rewriter.packet(reading, keepUnexplained));
  }

  private @Nullable String stream(Origin origin) {
    return origin.stream() == null
        ? null
        : Integer.toString(streams.of(origin.file() + '\0' + origin.stream()));
  }

  private Reading copy(Reading reading, Packet safe) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    Origin old = packet.origin();
    var origin = new Origin("", 0, old.time(), stream(old), old.tags(), null, null);
    // The names that were learnt from the original must not label the copy.
    Packet nameless =
        safe.framing() instanceof Hinted hints ? hints.knowing(Lore.NONE).on(safe) : safe;
    return new Reading(
        reading.number(),
        nameless.withOrigin(
            layout != null && layout.secrets() ? origin.with(Origin.Tag.MASKED) : origin),
        reading.codec(),
        layout);
  }
}
