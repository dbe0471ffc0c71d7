package dev.wirelore.workbench;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Reading;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The packets that are open. They may still be arriving while they are looked at. */
final class Session implements Interpreter.Listener {
  private static final int MOST_NOTES = 50;
  private static final int FIRST_BATCH = 5000;
  private static final int LONGEST_PAUSE_MILLIS = 1500;
  private static final AtomicInteger COUNTER = new AtomicInteger();
  final int id = COUNTER.incrementAndGet();
  final String title;
  private final List<Reading> readings = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> games = new TreeSet<>();
  private final CountDownLatch shown = new CountDownLatch(1);
  volatile boolean growing;
  volatile boolean replaced;

  Session(String title, boolean growing) {
    this.title = title;
    this.growing = growing;
  }

  synchronized int size() {
    return readings.size();
  }

  synchronized Reading get(int index) {
    if (index < 0 || index >= readings.size()) {
      throw new InputException("there is no packet " + (index + 1));
    }
    return readings.get(index);
  }

  synchronized List<String> notes() {
    return List.copyOf(notes);
  }

  synchronized List<String> games() {
    return List.copyOf(games);
  }

  /** The page has drawn its first rows. */
  void shown() {
    shown.countDown();
  }

  /** Reading a long file at full speed would starve the page's first requests, so it lets them pass. */
  @Override
  public void reading(Reading reading) {
    if (add(reading) == FIRST_BATCH) {
      try {
        shown.await(LONGEST_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private synchronized int add(Reading reading) {
    if (replaced) {
      throw new InputException("another file was opened");
    }
    // Packets that a filter on the command line left out leave no holes in the numbering.
    readings.add(
        reading.number() == readings.size() + 1
            ? reading
            : new Reading(
                readings.size() + 1L, reading.packet(), reading.codec(), reading.layout()));
    games.add(reading.packet().game().name());
    Runtime heap = Runtime.getRuntime();
    if (readings.size() % 4096 == 0 && readings.size() * 300L > heap.maxMemory()) {
      throw new InputException("only the first " + readings.size()
          + " packets fit in memory; start with JAVA_OPTS=-Xmx4g, or narrow them with --where");
    }
    return readings.size();
  }

  @Override
  public void problem(Origin origin, String message) {
    note(origin.place() + ": " + message);
  }

  @Override
  public synchronized void note(String message) {
    if (notes.size() < MOST_NOTES) {
      notes.add(message);
    }
  }
}
