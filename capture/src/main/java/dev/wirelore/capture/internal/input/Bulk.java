package dev.wirelore.capture.internal.input;

import dev.wirelore.core.InputException;
import dev.wirelore.core.internal.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;

/** One folder or archive, with all that is nested in it: what was skipped, and how far it has expanded. */
public final class Bulk {
  final int depth;
  final AtomicLong withoutPackets;
  final AtomicLong repeats;
  private final AtomicLong allowed;

  private Bulk(int depth, AtomicLong withoutPackets, AtomicLong repeats, AtomicLong allowed) {
    this.depth = depth;
    this.withoutPackets = withoutPackets;
    this.repeats = repeats;
    this.allowed = allowed;
  }

  static Bulk start() {
    return new Bulk(0, new AtomicLong(), new AtomicLong(), new AtomicLong());
  }

  /** Each outermost archive has a budget of its own, which those inside it share. */
  Bulk inArchive(String name) {
    if (depth == Limits.ARCHIVE_NESTING) {
      throw new InputException(
          name + ": over the limit of " + Limits.ARCHIVE_NESTING + " archives inside one another");
    }
    return new Bulk(
        depth + 1,
        withoutPackets,
        repeats,
        depth == 0 ? new AtomicLong(Limits.ARCHIVE_ALLOWANCE) : allowed);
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
          throw new IOException("over the limit for an archive: it expands to more than "
              + Limits.ARCHIVE_RATIO + " times its size");
        }
      }
    };
  }
}
