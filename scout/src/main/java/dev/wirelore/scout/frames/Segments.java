package dev.wirelore.scout.frames;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The start of a capture's segments or datagrams on one port, sorted into stretches. */
final class Segments {
  /** Of each side. Thousands of ways to cut are tried on it. */
  static final int MOST_BYTES = 256 << 10;

  /** One side may have to send this much before the other has sent enough. */
  private static final int MOST_HELD = 16 << 20;

  private static final int BYTES_PER_PACKET = 300;

  final boolean datagrams;
  final List<Arrival> arrivals = new ArrayList<>();
  private final Map<List<Object>, Integer> connections = new HashMap<>();
  private final Map<List<Object>, Growing> open = new HashMap<>();
  private final Map<Sender, List<Growing>> parts = new EnumMap<>(Sender.class);
  private final int[] bytesBySide = new int[Sender.values().length];
  private boolean sampled;
  private long bytes;

  /** A segment, with its stretch's place among its side's and its own offset in it. Both are -1 past the sample. */
  record Arrival(Packet segment, Sender sender, int stretch, int offset) {}

  private static final class Growing {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final IntStream.Builder ends = IntStream.builder();
    final IntStream.Builder arrivals = IntStream.builder();
    final IntStream.Builder turns = IntStream.builder();
    final int index;
    final int connection;
    final boolean opens;
    boolean cutShort;

    Growing(int index, int connection, boolean opens) {
      this.index = index;
      this.connection = connection;
      this.opens = opens;
    }

    Stretch stretch(boolean ended) {
      return new Stretch(
          connection,
          opens,
          bytes.toByteArray(),
          ends.build().toArray(),
          arrivals.build().toArray(),
          (cutShort || !ended ? turns : turns.add(bytes.size()))
              .build()
              .distinct()
              .toArray());
    }
  }

  Segments(boolean datagrams) {
    this.datagrams = datagrams;
  }

  static List<Object> connection(Packet segment) {
    return List.of(segment.origin().file(), String.valueOf(segment.origin().stream()));
  }

  static boolean followsGap(Packet segment) {
    return segment.origin().tags().contains(Origin.Tag.AFTER_LOSS);
  }

  long bytes() {
    return bytes;
  }

  boolean isFull() {
    return bytes + (long) BYTES_PER_PACKET * arrivals.size() > MOST_HELD;
  }

  boolean isSample() {
    return sampled || isFull();
  }

  void add(Packet segment, Sender sender) {
    int connection = connections.computeIfAbsent(connection(segment), fresh -> connections.size());
    Growing other = open.get(List.of(connection, sender.other()));
    if (other != null && !other.cutShort) {
      other.turns.add(other.bytes.size());
    }
    bytes += segment.bytes().length;
    Growing part = open.get(List.of(connection, sender));
    boolean beyond = bytesBySide[sender.ordinal()] >= MOST_BYTES;
    if (part != null && (beyond || followsGap(segment))) {
      part.cutShort = true;
    }
    if (beyond) {
      sampled = true;
      arrivals.add(new Arrival(segment, sender, -1, -1));
      return;
    }
    bytesBySide[sender.ordinal()] += segment.bytes().length;
    if (part == null || datagrams || followsGap(segment)) {
      List<Growing> own = parts.computeIfAbsent(sender, fresh -> new ArrayList<>());
      part = new Growing(own.size(), connection, !followsGap(segment));
      own.add(part);
      open.put(List.of(connection, sender), part);
    }
    part.arrivals.add(arrivals.size());
    arrivals.add(new Arrival(segment, sender, part.index, part.bytes.size()));
    part.bytes.writeBytes(segment.bytes());
    part.ends.add(part.bytes.size());
  }

  /** To be called once. */
  Map<Sender, List<Stretch>> stretches() {
    var all = new EnumMap<Sender, List<Stretch>>(Sender.class);
    parts.forEach((sender, own) ->
        all.put(sender, own.stream().map(part -> part.stretch(!isFull())).toList()));
    return all;
  }
}
