package dev.wirelore.cli;

import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Filters and prints batches of readings on several cores, in their order. An input too short to fill a batch starts no thread. */
final class ParallelPrinter implements AutoCloseable {
  /** One core is left for reading the input, which is what takes the time beyond four. */
  private static final int THREADS =
      Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() - 1));

  private static final int MOST_BATCHES = 2 * THREADS + 2;
  private static final int BATCH_BYTES = 1 << 16;
  /** Roughly what a title costs beside the packet's own bytes. */
  private static final int BYTES_PER_READING = 32;

  private final Terminal terminal;
  private final Function<Terminal, Printer> printers;
  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final Deque<Job> printing = new ArrayDeque<>();
  private final Deque<Batch> idle = new ArrayDeque<>();
  private final Printer direct;
  private List<Reading> gathered = new ArrayList<>();
  private int gatheredBytes;

  /** One output format, and the readings that it is wanted for. One thread uses it at a time. */
  record Printer(Predicate<Reading> filter, Function<Reading, Outcome> print, Runnable flush) {
    void printAll(List<Reading> readings, BiConsumer<Reading, Outcome> damaged) {
      for (Reading reading : readings) {
        if (filter.test(reading)) {
          Outcome outcome = print.apply(reading);
          if (outcome.error() != null) {
            damaged.accept(reading, outcome);
          }
        }
      }
      flush.run();
    }
  }

  private record Job(Batch batch, FutureTask<?> task) {}

  /** A printer with a buffer of its own. Both are used again, which keeps them warm. */
  private final class Batch {
    final ByteArrayOutputStream text = new ByteArrayOutputStream();
    final Printer printer = printers.apply(terminal.writingTo(text));
    final List<Runnable> complaints = new ArrayList<>();

    Batch print(List<Reading> readings) {
      printer.printAll(
          readings, (reading, outcome) -> complaints.add(() -> terminal.outcome(reading, outcome)));
      return this;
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
      startBatch();
    }
  }

  private void startBatch() {
    while (printing.size() >= MOST_BATCHES
        || !printing.isEmpty() && printing.element().task.isDone()) {
      putOutOldest();
    }
    Batch batch = idle.isEmpty() ? new Batch() : idle.pop();
    List<Reading> readings = takeGathered();
    var task = new FutureTask<>(() -> batch.print(readings));
    printing.add(new Job(batch, task));
    pool.execute(task);
  }

  private List<Reading> takeGathered() {
    List<Reading> readings = gathered;
    gathered = new ArrayList<>(readings.size());
    gatheredBytes = 0;
    return readings;
  }

  private void putOutOldest() {
    Job oldest = printing.remove();
    // The reader prints too rather than wait. Running a task that has begun does nothing.
    for (Iterator<Job> later = printing.descendingIterator();
        later.hasNext() && !oldest.task.isDone(); ) {
      later.next().task.run();
    }
    Batch batch = oldest.batch;
    try {
      oldest.task.get();
      batch.text.writeTo(terminal.out());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (IOException e) {
      throw new Terminal.OutputFailure(e);
    }
    batch.text.reset();
    batch.complaints.forEach(Runnable::run);
    batch.complaints.clear();
    idle.push(batch);
  }

  /** Returns once all readings so far are out. */
  void flush() {
    while (!printing.isEmpty()) {
      putOutOldest();
    }
    direct.printAll(takeGathered(), terminal::outcome);
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
