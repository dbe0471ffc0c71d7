package dev.wirelore.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes on a thread of its own, so that a reader who stops reading holds no one up. What does not fit is dropped. */
final class Spool implements AutoCloseable {
  /** About what an entry takes beside its bytes. */
  private static final int OVERHEAD = 64;

  private static final long PATIENCE_MILLIS = 1000;
  private final int capacity;
  private final Losses losses;
  private final Consumer<Terminal.OutputFailure> failure;
  private final Deque<Entry> waiting = new ArrayDeque<>();
  private long size;
  private long written;
  private long dropped;
  private boolean closed;

  private record Entry(int size, Runnable write) {}

  /** Is told of each run of dropped entries. It must not block. */
  @FunctionalInterface
  interface Losses {
    default void begin() {}

    void end(long count);
  }

  Spool(int capacity, Losses losses, Consumer<Terminal.OutputFailure> failure) {
    this.capacity = capacity;
    this.losses = losses;
    this.failure = failure;
    var writer = new Thread(this::drain, "wirelore-output");
    writer.setDaemon(true);
    writer.start();
  }

  synchronized void add(int bytes, Runnable write) {
    if (closed) {
      return;
    }
    if (dropped == 0 && size < capacity) {
      enqueue(bytes, write);
    } else if (dropped++ == 0) {
      losses.begin();
    }
  }

  private void enqueue(int bytes, Runnable write) {
    waiting.add(new Entry(bytes + OVERHEAD, write));
    size += bytes + OVERHEAD;
    notifyAll();
  }

  private void drain() {
    try {
      for (Entry entry = next(); entry != null; entry = next()) {
        entry.write.run();
        done(entry);
      }
    } catch (Terminal.OutputFailure e) {
      abandon();
      failure.accept(e);
    } catch (InterruptedException e) {
      abandon();
    }
  }

  private synchronized @Nullable Entry next() throws InterruptedException {
    while (waiting.isEmpty() && !closed) {
      wait();
    }
    return waiting.peek();
  }

  private synchronized void done(Entry entry) {
    waiting.poll();
    size -= entry.size;
    written++;
    // Taking entries again only at half keeps a slow reader's gaps few and long.
    if (dropped > 0 && size <= capacity / 2) {
      long count = dropped;
      dropped = 0;
      losses.end(count);
    }
    notifyAll();
  }

  private synchronized void abandon() {
    closed = true;
    dropped = 0;
    waiting.clear();
    notifyAll();
  }

  /** Waits for what is left as long as the reader keeps taking it. */
  @Override
  public synchronized void close() {
    boolean interrupted = Thread.interrupted();
    try {
      for (long before = -1; !waiting.isEmpty() && written != before; ) {
        before = written;
        long deadline = System.nanoTime() + PATIENCE_MILLIS * 1_000_000;
        while (!waiting.isEmpty() && written == before && deadline - System.nanoTime() > 0) {
          wait(PATIENCE_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    long lost = dropped + waiting.size();
    abandon();
    if (lost > 0) {
      losses.end(lost);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
