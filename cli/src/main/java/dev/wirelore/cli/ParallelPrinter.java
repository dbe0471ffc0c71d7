package dev.wirelore.cli;

import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Prints batches of readings on several cores, in their order. An input too short to fill a batch starts no thread. */
final class ParallelPrinter implements AutoCloseable {
  /** One core is left for reading the input, which is what takes the time beyond four. */
  private static final int THREADS =
      Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() - 1));

  private static final int BATCH_BYTES = 1 << 16;
  /** Roughly what a title costs beside the packet's own bytes. */
  private static final int BYTES_PER_READING = 32;

  private final Terminal terminal;
  private final Function<Terminal, Printer> printers;
  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final Deque<Batch> printing = new ArrayDeque<>();
  private final Printer direct;
  private List<Reading> gathered = new ArrayList<>();
  private int gatheredBytes;

  /** One output format. */
  record Printer(Function<Reading, Outcome> print, Runnable flush) {}

  /** A printer with a buffer of its own. Both are used again, which keeps them warm. */
  private final class Batch {
    final ByteArrayOutputStream text = new ByteArrayOutputStream();
    final Printer printer = printers.apply(terminal.writingTo(text));
    final List<Runnable> complaints = new ArrayList<>();
    CompletableFuture<?> printed = CompletableFuture.completedFuture(null);

    void print(List<Reading> readings) {
      for (Reading reading : readings) {
        Outcome outcome = printer.print.apply(reading);
        if (outcome.error() != null) {
          complaints.add(() -> terminal.outcome(reading, outcome));
        }
      }
      printer.flush.run();
    }
  }

  ParallelPrinter(Terminal terminal, Function<Terminal, Printer> printers) {
    this.terminal = terminal;
    this.printers = printers;
    this.direct = printers.apply(terminal);
  }

  void print(Reading reading) {
    gathered.add(reading);
    gatheredBytes += reading.packet().bytes().length + BYTES_PER_READING;
    if (gatheredBytes >= 2 * BATCH_BYTES) {
      // The text of a huge packet is not held in memory.
      flush();
    } else if (gatheredBytes >= BATCH_BYTES) {
      Batch batch = printing.size() < 2 * THREADS ? new Batch() : putOutOldest();
      List<Reading> readings = takeGathered();
      batch.printed = CompletableFuture.runAsync(() -> batch.print(readings), pool);
      printing.add(batch);
    }
  }

  private List<Reading> takeGathered() {
    List<Reading> readings = gathered;
    gathered = new ArrayList<>(readings.size());
    gatheredBytes = 0;
    return readings;
  }

  private Batch putOutOldest() {
    Batch batch = printing.remove();
    try {
      batch.printed.join();
      batch.text.writeTo(terminal.out());
    } catch (CompletionException e) {
      if (e.getCause() instanceof OutOfMemoryError full) {
        throw full;
      }
      throw e;
    } catch (IOException e) {
      throw new Terminal.OutputFailure(e);
    }
    batch.text.reset();
    batch.complaints.forEach(Runnable::run);
    batch.complaints.clear();
    return batch;
  }

  /** Returns once all readings so far are out. */
  void flush() {
    while (!printing.isEmpty()) {
      putOutOldest();
    }
    takeGathered().forEach(reading -> terminal.outcome(reading, direct.print.apply(reading)));
    direct.flush.run();
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
