package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Traffic by time or, where the packets have no common clock, by number. */
final class Timeline {
  private static final int BINS = 160;

  private Timeline() {}

  private static final class Bin {
    int client;
    int server;
    int first;
    int last;
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;

    void add(int number, long place, boolean fromClient) {
      client += fromClient ? 1 : 0;
      server += fromClient ? 0 : 1;
      first = first == 0 ? number : first;
      last = number;
      earliest = Math.min(earliest, place);
      latest = Math.max(latest, place);
    }

    Object view() {
      return Json.object(
          "client",
          client,
          "server",
          server,
          "first",
          first,
          "last",
          last,
          "earliest",
          first == 0 ? 0 : earliest,
          "latest",
          first == 0 ? 0 : latest);
    }
  }

  /** Of the packets at the first {@code size} of these indexes. */
  static Object of(Session session, int[] indexes, int size) {
    boolean timed = session.isTimed();
    Session.Marks marks = session.marks();
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      long place = timed ? marks.millis()[indexes[row]] : indexes[row] + 1;
      earliest = Math.min(earliest, place);
      latest = Math.max(latest, place);
    }
    long length = latest - earliest;
    Bin[] bins = IntStream.range(0, BINS).mapToObj(at -> new Bin()).toArray(Bin[]::new);
    for (int row = 0; row < size; row++) {
      int index = indexes[row];
      long place = timed ? marks.millis()[index] : index + 1;
      bins[(int) ((double) (place - earliest) / (length + 1) * BINS)].add(
          index + 1, place, marks.fromClient()[index]);
    }
    return Json.object(
        "span",
        size == 0
            ? ""
            : timed ? String.format(Locale.ROOT, "%,.1f s", length / 1000.0) : "by packet number",
        "axis",
        timed ? "time" : "n",
        "bins",
        Arrays.stream(bins).map(Bin::view).toList());
  }
}
