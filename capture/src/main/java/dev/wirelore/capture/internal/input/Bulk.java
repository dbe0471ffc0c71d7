package dev.wirelore.capture.internal.input;

import dev.wirelore.core.InputException;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.internal.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;

/** One folder or archive, with all that is nested in it: what was skipped, and how far it has expanded. */
public final class Bulk {
  final int depth;
  final Skipped skipped;
  private final AtomicBoolean coresTaken;
  private final AtomicLong allowed;

  /** What was passed over, in all of it. */
  record Skipped(Tally withoutPackets, Tally repeats, Tally noFiles, Tally lines) {
    void report(String name, PacketSink sink) {
      if (!withoutPackets.isEmpty()) {
        sink.note(name + ": skipped files that hold no packets: " + withoutPackets);
      }
      if (!repeats.isEmpty()) {
        sink.note(name + ": skipped files that repeat the packets of another: " + repeats
            + "; name such a file to read it");
      }
      if (!noFiles.isEmpty()) {
        sink.note(name + ": skipped links and special files: " + noFiles);
      }
      if (!lines.isEmpty()) {
        sink.note(name + ": skipped lines that hold no packets: " + lines);
      }
    }
  }

  /** Unlike damage, this ends the whole archive. */
  static final class OverLimit extends IOException {
    private static final long serialVersionUID = 1L;

    OverLimit() {
      super("over the limit for an archive: it expands to more than " + Limits.ARCHIVE_RATIO
          + " times its size");
    }
  }

  private Bulk(int depth, Skipped skipped, AtomicBoolean coresTaken, AtomicLong allowed) {
    this.depth = depth;
    this.skipped = skipped;
    this.coresTaken = coresTaken;
    this.allowed = allowed;
  }

  static Bulk start() {
    return new Bulk(
        0,
        new Skipped(new Tally(), new Tally(), new Tally(), new Tally()),
        new AtomicBoolean(),
        new AtomicLong());
  }

  /** Each outermost archive has a budget of its own, which those inside it share. */
  Bulk inArchive(String name) {
    if (depth == Limits.ARCHIVE_NESTING) {
      throw new InputException(
          name + ": over the limit of " + Limits.ARCHIVE_NESTING + " archives inside one another");
    }
    return new Bulk(
        depth + 1,
        skipped,
        coresTaken,
        depth == 0 ? new AtomicLong(Limits.ARCHIVE_ALLOWANCE) : allowed);
  }

  /** For a look ahead, which is held to the budget but does not use it up. */
  Bulk onCredit() {
    return new Bulk(depth, skipped, coresTaken, new AtomicLong(allowed.get()));
  }

  /** All cores go to the first that asks, and what is nested in that gets one. */
  int takeThreads() {
    return coresTaken.getAndSet(true) ? 1 : Runtime.getRuntime().availableProcessors();
  }

  boolean exhausted() {
    return allowed.get() < 0;
  }

  /** Packed bytes raise the budget, but only those of the outermost archive. */
  InputStream packed(InputStream in) {
    return depth > 1 ? in : counting(in, Limits.ARCHIVE_RATIO);
  }

  InputStream expanded(InputStream in) {
    return counting(in, -1);
  }

  private InputStream counting(InputStream source, int weight) {
    return new ProxyInputStream(source) {
      @Override
      protected void afterRead(int count) throws IOException {
        if (allowed.addAndGet((long) Math.max(count, 0) * weight) < 0) {
          throw new OverLimit();
        }
      }
    };
  }
}
