package dev.wirelore.workbench;

import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.gloss.Lore;
import dev.wirelore.core.internal.text.Times;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packets that are open. They may still be arriving while they are looked at. */
final class Session implements Interpreter.Listener {
  private static final int FIRST_BATCH = 5000;
  private static final int LONGEST_PAUSE_MILLIS = 1500;
  private static final long NO_TIME = Long.MIN_VALUE;

  /** At random, so that a page can tell a restarted server's packets from those that it shows. */
  final int id = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  final String title;
  final boolean live;
  private final List<Reading> readings = new ArrayList<>();
  private final Notices problems = new Notices();
  private final Notices notes = new Notices();
  private final Set<String> games = new TreeSet<>();
  private final CountDownLatch served;
  private final CountDownLatch begun = new CountDownLatch(1);
  private final CountDownLatch shown = new CountDownLatch(1);
  private final CountDownLatch whole = new CountDownLatch(1);
  private long[] times = new long[1024];
  private boolean[] fromClient = new boolean[times.length];
  private int dated;
  private int undated;
  private boolean full;
  volatile boolean replaced;

  /** Known once the input is read to its end. */
  volatile List<ForeignPorts.Port> foreignPorts = List.of();

  private Session(String title, boolean live, CountDownLatch served) {
    this.served = served;
    this.title = title;
    this.live = live;
  }

  static Session empty() {
    Session session = loading("", new CountDownLatch(0));
    session.whole.countDown();
    return session;
  }

  /** It grows until what {@link #fillInBackground} runs has returned. {@code served} opens once a page can ask for it. */
  static Session loading(String title, CountDownLatch served) {
    return new Session(title, false, served);
  }

  static Session live() {
    var session = new Session("live from the proxy", true, new CountDownLatch(0));
    // The proxy must never wait for the page.
    session.shown();
    return session;
  }

  void fillInBackground(Runnable reading) {
    var loader = new Thread(() -> fill(reading));
    loader.setDaemon(true);
    loader.start();
  }

  private void fill(Runnable reading) {
    try {
      reading.run();
    } catch (InputException e) {
      problem(Origin.NONE, String.valueOf(e.getMessage()));
    } catch (RuntimeException | OutOfMemoryError e) {
      problem(Origin.NONE, "the reading stopped after " + size() + " packets: " + e);
    } finally {
      whole.countDown();
      begun.countDown();
    }
  }

  /** Whether it has neither packets nor traffic in which frames could be found. */
  boolean isEmpty() {
    return size() == 0 && foreignPorts.isEmpty();
  }

  /** Why an empty one is not opened. */
  List<String> refusals() {
    List<String> said = Stream.concat(problems().stream(), notes().stream()).toList();
    return said.isEmpty() ? List.of(title + " holds no packets") : said;
  }

  /** Or for the end, if there is none. */
  void awaitFirstPacket() {
    await(begun);
  }

  boolean isGrowing() {
    return whole.getCount() > 0;
  }

  /** Live packets have no end to wait for. */
  void awaitWhole() {
    if (!live) {
      await(whole);
    }
    if (replaced) {
      throw new InputException("another file was opened");
    }
  }

  private static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InputException("the workbench is stopping");
    }
  }

  /** Whether all packets have a time, and all or none of those a date. */
  synchronized boolean isTimed() {
    return Math.max(dated, undated) == readings.size();
  }

  /** Less than any time for a packet that has none. */
  synchronized long millis(int index) {
    return times[index];
  }

  /** The time and side of each packet so far, for a pass over all that takes no lock. Do not change them. */
  record Marks(long[] millis, boolean[] fromClient) {}

  synchronized Marks marks() {
    return new Marks(times, fromClient);
  }

  /** A copy of some of the packets. */
  synchronized List<Reading> slice(int from, int to) {
    return new ArrayList<>(readings.subList(from, to));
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

  List<String> problems() {
    return problems.list();
  }

  List<String> notes() {
    return notes.list();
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
    int count = add(reading);
    if (count == 1) {
      begun.countDown();
    } else if (count == FIRST_BATCH) {
      await(served);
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
    if (full) {
      return refuse();
    }
    mark(reading.packet());
    // Packets that a filter on the command line left out leave no holes in the numbering.
    readings.add(
        reading.number() == readings.size() + 1
            ? reading
            : Lore.renumbered(reading, readings.size() + 1L));
    games.add(reading.packet().game().name());
    Runtime heap = Runtime.getRuntime();
    full = readings.size() % 4096 == 0 && readings.size() * 300L > heap.maxMemory();
    return readings.size();
  }

  /** Stops a load. The proxy has to go on forwarding and recording. */
  private int refuse() {
    String message = "only the first " + readings.size()
        + " packets fit in memory; start the workbench with JAVA_OPTS=-Xmx4g, or narrow them at its start with --where";
    if (!live) {
      throw new InputException(message);
    }
    problems.add(message);
    return readings.size();
  }

  private void mark(Packet packet) {
    int index = readings.size();
    if (index == times.length) {
      times = Arrays.copyOf(times, index * 2);
      fromClient = Arrays.copyOf(fromClient, index * 2);
    }
    fromClient[index] = packet.sender() == Sender.CLIENT;
    Temporal time = packet.origin().time();
    times[index] = time == null ? NO_TIME : Times.millis(time);
    if (time instanceof LocalTime) {
      undated++;
    } else if (time != null) {
      dated++;
    }
  }

  @Override
  public void problem(Origin origin, String message) {
    problems.add((origin.place().isEmpty() ? "" : origin.place() + ": ") + worded(message));
  }

  @Override
  public void note(String message) {
    notes.add(worded(message));
  }

  /** The page cannot open the proxy's packets again, so there the flags are the right advice. */
  private String worded(String message) {
    return live ? message : Notices.inPageWords(message);
  }
}
