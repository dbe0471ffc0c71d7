package dev.wirelore.capture.internal.input;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Reads several files at once, and passes on what they hold as if they were read one after another. */
final class OrderedReads implements AutoCloseable {
  private static final int BATCH_BYTES = 1 << 16;
  /** Roughly what a queued packet costs beyond its bytes. */
  private static final int OVERHEAD = 200;

  private final PacketSink sink;
  private final int threads;
  private final ExecutorService pool;
  private final Deque<Read> running = new ArrayDeque<>();

  /** A reader that is ahead waits when its queue is full, so memory does not grow with the files. */
  private static final class Read implements PacketSink {
    final BlockingQueue<List<Consumer<PacketSink>>> batches = new ArrayBlockingQueue<>(16);
    private List<Consumer<PacketSink>> batch = new ArrayList<>();
    private int bytes;

    private void add(Consumer<PacketSink> call, int size) {
      batch.add(call);
      bytes += size + OVERHEAD;
      if (bytes >= BATCH_BYTES) {
        send();
      }
    }

    /** An empty batch marks the end. */
    private void send() {
      try {
        batches.put(batch);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
      batch = new ArrayList<>();
      bytes = 0;
    }

    void run(Consumer<PacketSink> job) {
      try {
        job.accept(this);
      } catch (RuntimeException | Error e) {
        batch.add(ignored -> {
          throw e;
        });
      }
      if (!Thread.currentThread().isInterrupted()) {
        batch.add(PacketSink::flush);
        send();
        send();
      }
    }

    @Override
    public void packet(Packet packet) {
      add(target -> target.packet(packet), packet.bytes().length);
    }

    @Override
    public void problem(Origin origin, String message) {
      add(target -> target.problem(origin, message), 0);
    }

    @Override
    public void note(String message) {
      add(target -> target.note(message), 0);
    }

    @Override
    public void flush() {
      add(PacketSink::flush, 0);
    }
  }

  /** A file whose packet the sink refuses is given up, and the next is read. A flush ends each file. */
  private static final class FileByFile implements PacketSink {
    private final PacketSink sink;
    private String file = "";
    private boolean givenUp;

    FileByFile(PacketSink sink) {
      this.sink = sink;
    }

    @Override
    public void packet(Packet packet) {
      file = packet.origin().file();
      try {
        if (!givenUp) {
          sink.packet(packet);
        }
      } catch (InputException e) {
        giveUp(e);
      }
    }

    private void giveUp(InputException cause) {
      givenUp = true;
      sink.problem(Origin.of(file, 0), cause.getMessage() + "; the rest of this file is left out");
    }

    @Override
    public void problem(Origin origin, String message) {
      sink.problem(origin, message);
    }

    @Override
    public void note(String message) {
      sink.note(message);
    }

    @Override
    public void flush() {
      try {
        sink.flush();
      } catch (InputException e) {
        giveUp(e);
      }
      givenUp = false;
    }
  }

  OrderedReads(PacketSink sink, int threads) {
    this.sink = new FileByFile(sink);
    this.threads = threads;
    this.pool = Executors.newFixedThreadPool(threads);
  }

  void add(Consumer<PacketSink> job) {
    while (running.size() >= threads * 2) {
      passOnFirst();
    }
    var read = new Read();
    running.add(read);
    pool.execute(() -> read.run(job));
  }

  /** Returns once all that was added has been passed on. */
  void finish() {
    while (!running.isEmpty()) {
      passOnFirst();
    }
  }

  private void passOnFirst() {
    Read read = running.remove();
    try {
      for (var batch = read.batches.take(); !batch.isEmpty(); batch = read.batches.take()) {
        batch.forEach(call -> call.accept(sink));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
