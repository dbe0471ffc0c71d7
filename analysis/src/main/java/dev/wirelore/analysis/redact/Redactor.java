package dev.wirelore.analysis.redact;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds packets without secrets, chat or players' names, so that a log is safe to post. */
public final class Redactor {
  private final boolean keepUnexplained;
  private final Aliases aliases = new Aliases();
  private final NameFinder names = new NameFinder(aliases);
  private final Map<String, String> streams = new ConcurrentHashMap<>();
  private final List<Rewriter> rewriters = new ArrayList<>();

  /** The fast way, with the plain one behind it. */
  private record Rewriter(StreamRewriter fast, TreeRewriter plain) {
    Packet packet(Reading reading) {
      Packet packet = reading.packet();
      if (packet.game() instanceof DeclaredGame && Framed.of(packet) != null) {
        return plain.reframe(reading);
      }
      byte[] quick = fast.rewrite(reading);
      return packet
          .framing()
          .frame(
              packet.id(),
              packet.sender(),
              Headers.of(packet),
              quick == null ? plain.rewrite(reading) : quick);
    }
  }

  public Redactor(boolean keepUnexplained) {
    this.keepUnexplained = keepUnexplained;
  }

  /** How many bytes that no layout explains were dropped or zeroed. */
  public long bytesLeftOut() {
    return rewriters.stream()
        .mapToLong(each -> each.fast.bytesLeftOut() + each.plain.bytesLeftOut())
        .sum();
  }

  /** Notes the names in a packet, so that they are known in the text of earlier ones. */
  public void learn(Reading reading) {
    names.search(reading);
  }

  /** Numbers a packet's names and its stream. Packets that were prepared in order can be copied in any order. */
  public void prepare(Reading reading) {
    learn(reading);
    Origin origin = reading.packet().origin();
    if (origin.stream() != null && !streams.containsKey(origin.file() + origin.stream())) {
      try {
        new TreeRewriter(aliases, keepUnexplained).rewrite(reading);
        stream(origin);
      } catch (PacketException e) {
        // It will be left out, so it earns its stream no number.
      }
    }
  }

  /**
   * Makes safe copies of packets, with no file name or address in their origin, on one thread at a
   * time. It throws a {@link PacketException} if none can be made, as from a damaged packet.
   */
  public UnaryOperator<Reading> newCopier() {
    var rewriter = new Rewriter(
        new StreamRewriter(aliases, keepUnexplained), new TreeRewriter(aliases, keepUnexplained));
    rewriters.add(rewriter);
    return reading -> copy(reading, rewriter.packet(reading));
  }

  private @Nullable String stream(Origin origin) {
    return origin.stream() == null
        ? null
        : streams.computeIfAbsent(
            origin.file() + origin.stream(), fresh -> Integer.toString(streams.size() + 1));
  }

  private Reading copy(Reading reading, Packet safe) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    Origin old = packet.origin();
    var origin = new Origin("", 0, old.time(), stream(old), old.tags(), null, null);
    return new Reading(
        reading.number(),
        safe.withOrigin(
            layout != null && layout.secrets() ? origin.with(Origin.Tag.MASKED) : origin),
        reading.codec(),
        layout);
  }
}
