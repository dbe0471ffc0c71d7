package dev.wirelore.scout.frames;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.spi.Framer;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads what was sent to and from one port as bare segments, finds its frames, and cuts it by them. */
public final class FrameSurvey {
  /** Of each side. Thousands of ways to cut are tried on it. */
  private static final int MOST_BYTES = 256 << 10;

  private static final String STREAMS = "bare_tcp";
  private static final String DATAGRAMS = "bare_udp";

  private final Map<List<Object>, Growing> open = new HashMap<>();
  private final List<Growing> all = new ArrayList<>();
  private final List<Arrival> arrivals = new ArrayList<>();
  private final int[] bytesBySide = new int[Sender.values().length];
  private boolean sampled;

  private record Growing(
      Sender sender,
      boolean datagram,
      ByteArrayOutputStream bytes,
      IntStream.Builder ends,
      IntStream.Builder turns) {
    Stretch stretch() {
      return new Stretch(
          sender,
          bytes.toByteArray(),
          ends.build().toArray(),
          turns.add(bytes.size()).build().distinct().toArray());
    }
  }

  private record Arrival(Growing part, Packet segment) {}

  private FrameSurvey() {}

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
    var survey = new FrameSurvey();
    ReadOptions bare = new ReadOptions()
        .ports(Set.of(port))
        .definitions(Definitions.with(
            List.of(bare(STREAMS, "tcp " + port), bare(DATAGRAMS, "udp " + port))));
    capture.read(bare, survey::add);
    boolean datagrams = 2
            * survey.all.stream()
                .mapToLong(part -> part.datagram ? part.bytes.size() : 0)
                .sum()
        > IntStream.of(survey.bytesBySide).sum();
    List<Stretch> stretches = survey.all.stream()
        .filter(part -> part.datagram == datagrams)
        .map(Growing::stretch)
        .toList();
    if (stretches.isEmpty()) {
      throw new InputException(
          "finding frames needs a capture with TCP or UDP data on port " + port);
    }
    var finder = new FrameFinder(stretches, datagrams);
    finder.notes().forEach(note -> notes.accept("warning: " + note));
    if (survey.sampled) {
      notes.accept(
          "sampled: only the first " + (MOST_BYTES >> 10) + " KiB of each side were scouted");
    }
    String wire = finder.wire(name, port);
    Definitions found = Definitions.with(List.of(new WireSource("frames", wire)));
    Game game = found.game(name);
    var interpreter = new Interpreter(new ReadOptions().definitions(found), each::accept);
    var framers = new IdentityHashMap<Growing, Framer>();
    for (Arrival arrival : survey.arrivals) {
      Growing part = arrival.part;
      if (part.datagram == datagrams && finder.cuts(part.sender)) {
        Framer framer =
            framers.computeIfAbsent(part, fresh -> game.framer(null, part.sender, interpreter));
        framer.feed(arrival.segment.bytes(), arrival.segment.origin());
        if (datagrams) {
          framer.finish();
          framers.remove(part);
        }
      }
    }
    survey.all.stream().map(framers::get).filter(Objects::nonNull).forEach(Framer::finish);
    interpreter.flush();
    return wire;
  }

  private static WireSource bare(String name, String port) {
    return new WireSource(
        name, "protocol " + name + " { " + port + " }\nframe { body: bytes(..) }");
  }

  private void add(Reading reading) {
    Packet packet = reading.packet();
    Sender sender = packet.sender();
    String game = packet.game().name();
    if (sender == null
        || packet.bytes().length == 0
        || !game.equals(STREAMS) && !game.equals(DATAGRAMS)) {
      return;
    }
    if (bytesBySide[sender.ordinal()] >= MOST_BYTES) {
      sampled = true;
      return;
    }
    bytesBySide[sender.ordinal()] += packet.bytes().length;
    List<Object> key =
        List.of(packet.origin().file(), String.valueOf(packet.origin().stream()), sender);
    Growing other = open.get(List.of(key.get(0), key.get(1), sender.other()));
    if (other != null) {
      other.turns.add(other.bytes.size());
    }
    Growing part = open.get(key);
    if (part == null || part.datagram || packet.origin().tags().contains(Origin.Tag.AFTER_LOSS)) {
      part = new Growing(
          sender,
          game.equals(DATAGRAMS),
          new ByteArrayOutputStream(),
          IntStream.builder(),
          IntStream.builder());
      open.put(key, part);
      all.add(part);
    }
    part.bytes.writeBytes(packet.bytes());
    part.ends.add(part.bytes.size());
    arrivals.add(new Arrival(part, packet));
  }
}
