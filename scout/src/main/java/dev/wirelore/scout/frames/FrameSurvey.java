package dev.wirelore.scout.frames;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what was sent to and from one port as bare segments, finds its frames, and cuts it by them. */
public final class FrameSurvey {
  private static final String STREAMS = "bare_tcp";
  private static final String DATAGRAMS = "bare_udp";

  private final int port;
  private final String name;
  private final Consumer<String> notes;
  private final Consumer<Reading> each;
  private final Segments streams = new Segments(false);
  private final Segments datagrams = new Segments(true);

  /** Which of the two has more bytes, once that is settled. */
  private @Nullable Segments chosen;

  private @Nullable Replay replay;
  private String wire = "";
  private String refusal = "";

  private FrameSurvey(int port, String name, Consumer<String> notes, Consumer<Reading> each) {
    this.port = port;
    this.name = name;
    this.notes = notes;
    this.each = each;
  }

  /** Reads the capture once, under the given options. */
  @FunctionalInterface
  public interface Capture {
    void read(ReadOptions options, Consumer<Reading> each);
  }

  /**
   * Gives {@code each} the packets, and returns the block of a protocol called {@code name} with its
   * frames. Throws an {@link InputException} that says why, if no framing fits.
   *
   * @param notes receives what the user should know beside the result
   */
  public static String run(
      Capture capture, int port, String name, Consumer<String> notes, Consumer<Reading> each) {
    var survey = new FrameSurvey(port, name, notes, each);
    ReadOptions bare = new ReadOptions()
        .ports(Set.of(port))
        .definitions(Definitions.with(
            List.of(bare(STREAMS, "tcp " + port), bare(DATAGRAMS, "udp " + port))));
    capture.read(bare, reading -> survey.add(reading.packet()));
    return survey.finish();
  }

  private static WireSource bare(String name, String port) {
    return new WireSource(
        name, "protocol " + name + " { " + port + " }\nframe { body: bytes(..) }");
  }

  private void add(Packet segment) {
    Sender sender = segment.sender();
    String game = segment.game().name();
    Segments kind = game.equals(STREAMS) ? streams : game.equals(DATAGRAMS) ? datagrams : null;
    if (sender == null || kind == null || segment.bytes().length == 0 || segment.damage() != null) {
      return;
    }
    if (chosen == null) {
      kind.add(segment, sender);
      if (kind.isFull()) {
        find();
      }
    } else if (replay != null && kind == chosen) {
      replay.add(new Segments.Arrival(segment, sender, -1, -1));
    }
  }

  /** A refusal waits for the end, since a reader takes an exception for a fault of its file. */
  private void find() {
    Segments segments = datagrams.bytes() > streams.bytes() ? datagrams : streams;
    chosen = segments;
    if (segments.bytes() == 0) {
      refusal = "finding frames needs a capture with TCP or UDP data on port " + port;
      return;
    }
    if (Math.min(datagrams.bytes(), streams.bytes()) > 0) {
      notes.accept("port " + port + " carries both TCP and UDP; only "
          + (segments.datagrams ? "UDP" : "TCP") + ", which has more data, was scouted");
    }
    if (segments.isSample()) {
      notes.accept("sampled: the frames were sought in at most the first "
          + (Segments.MOST_BYTES >> 10) + " KiB of each side");
    }
    FrameFinder finder;
    try {
      finder = new FrameFinder(segments.stretches(), segments.datagrams);
    } catch (InputException e) {
      refusal = String.valueOf(e.getMessage());
      return;
    }
    finder.warnings().forEach(warning -> notes.accept("warning: " + warning));
    wire = finder.wire(name, port);
    replay = new Replay(finder, name, wire, each);
    segments.arrivals.forEach(replay::add);
    segments.arrivals.clear();
  }

  private String finish() {
    if (chosen == null) {
      find();
    }
    if (replay == null) {
      throw new InputException(refusal);
    }
    replay.finish();
    if (replay.faults() > 0) {
      notes.accept("warning: these frames fail to cut the capture at " + replay.faults()
          + (replay.faults() == 1 ? " place" : " places") + ", which decode will show");
    }
    return wire;
  }
}
