package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.limits.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Finds declared frames again by following a run of them from every place. A run is believed once it
 * has three signs: a frame that its layout fits exactly is one, and so is a frame that starts or ends
 * just where a segment does. A run in which no layout fits needs four, and must keep to the segments.
 */
public final class RunSeeker implements Seeker {
  private static final int SIGNS_NEEDED = 3;

  /** These bound a run that starts inside a segment, as there is one for each byte. */
  private static final int MOST_FRAMES = 16;

  private static final int MOST_BYTES = 1 << 16;
  private static final int MOST_RUNS = 256;
  private static final int LARGE_SEGMENT = 256;

  /** How many bytes may be read for each that comes, which keeps the search linear. */
  private static final int EFFORT = 512;

  private final FrameCutter cutter;
  private final Frames frames;
  private final List<Run> runs = new ArrayList<>(0);

  /** Places count from the start of the search. Each one before this has had its run. */
  private long examined = -1;

  /** Where the latest segment starts. */
  private long fresh;

  private long segments;
  private long credit;

  private static final class Run {
    final long start;
    final boolean startsSegment;
    long[] state;
    long next;

    /** The bytes must reach this far before it can go on. */
    long needed;

    /** The first boundary that a wrong start cannot have led to, or -1. */
    long sure = -1;

    int length;
    int signs;
    boolean anyFits;

    Run(long start, boolean startsSegment, long[] state) {
      this.start = start;
      this.startsSegment = startsSegment;
      this.state = state;
      next = start;
      signs = startsSegment ? 1 : 0;
    }
  }

  /** {@code base} is the index of place 0, which may lie before the array. */
  private static final class View {
    final byte[] bytes;
    final long base;
    final int end;
    final boolean endsSegment;

    View(byte[] bytes, long base, int end, boolean endsSegment) {
      this.bytes = bytes;
      this.base = base;
      this.end = end;
      this.endsSegment = endsSegment;
    }

    int index(long place) {
      return (int) (base + place);
    }
  }

  private enum Verdict {
    BELIEVED,
    UNDECIDED,
    REFUTED
  }

  public RunSeeker(FrameCutter cutter) {
    this.cutter = cutter;
    this.frames = cutter.variables().frames();
  }

  @Override
  public int next(byte[] bytes, int from, int end, long skipped) {
    return search(bytes, from, end, skipped, true);
  }

  private int search(byte[] bytes, int from, int end, long skipped, boolean segment) {
    segments++;
    fresh = Math.max(examined, skipped);
    examined = skipped + end - from;
    // Where each byte comes alone, the edges of segments show nothing.
    var view = new View(bytes, from - skipped, end, examined - fresh > 1);
    for (Iterator<Run> each = runs.iterator(); each.hasNext(); ) {
      Run run = each.next();
      Verdict verdict = run.needed > examined ? Verdict.UNDECIDED : follow(run, view);
      if (verdict == Verdict.BELIEVED) {
        return boundary(run, view);
      }
      if (verdict == Verdict.REFUTED) {
        each.remove();
      }
    }
    for (long place = fresh; place < examined; place++) {
      credit += EFFORT;
      var run = new Run(
          place,
          segment && place == fresh && view.endsSegment,
          cutter.variables().values());
      Verdict verdict = follow(run, view);
      if (verdict == Verdict.BELIEVED) {
        return boundary(run, view);
      }
      if (verdict == Verdict.UNDECIDED) {
        keep(run);
      }
    }
    return -1;
  }

  /** A search of its own, from a place that is not the start of a segment. */
  public int nextInside(byte[] bytes, int from, int end) {
    restart();
    return search(bytes, from, end, 0, false);
  }

  private void keep(Run run) {
    runs.add(run);
    if (runs.size() == 2 * MOST_RUNS) {
      runs.sort(
          Comparator.<Run>comparingInt(each -> -each.signs).thenComparingLong(each -> each.needed));
      runs.subList(MOST_RUNS, runs.size()).clear();
      runs.sort(Comparator.comparingLong(each -> each.start));
    }
  }

  private Verdict follow(Run run, View view) {
    long reach = run.start + (run.startsSegment ? Limits.PACKET_BYTES : MOST_BYTES);
    while (run.signs < SIGNS_NEEDED + (run.anyFits ? 0 : 1) || run.sure < 0) {
      int at = view.index(run.next);
      if (credit < -MOST_BYTES
          || run.next > reach
          || !run.startsSegment && run.length == MOST_FRAMES) {
        return Verdict.REFUTED;
      }
      if (at == view.end) {
        run.needed = run.next + 1;
        return Verdict.UNDECIDED;
      }
      Cut cut = frames.cut(cutter.sender(), run.state, view.bytes, at, view.end);
      if (cut instanceof Cut.Partial partial) {
        // A frame that cannot tell its length has been read to the end of the bytes.
        credit -= partial.atLeast() - (view.end - at) <= Long.BYTES ? view.end - at : 0;
        run.needed = run.next + partial.atLeast();
        return run.needed <= reach && mayLead(run, partial.id())
            ? Verdict.UNDECIDED
            : Verdict.REFUTED;
      }
      if (!(cut instanceof Cut.Frame frame
          && mayLead(run, frame.id())
          && extend(run, frame, view))) {
        return Verdict.REFUTED;
      }
    }
    return Verdict.BELIEVED;
  }

  /** Inside a segment, only a known message starts a run. */
  private boolean mayLead(Run run, int id) {
    return run.length > 0
        || run.startsSegment
        || id == Packet.NO_ID
        || !frames.codec().layouts(cutter.sender(), id).isEmpty();
  }

  private boolean extend(Run run, Cut.Frame frame, View view) {
    int at = view.index(run.next);
    Packet packet = cutter.peek(frame, view.bytes, at, Origin.NONE);
    credit -= packet.bytes().length;
    Fitness fitness = Fitness.of(frames.codec(), packet);
    // Zeros fill many a body, and would pass for any number of frames.
    boolean fits = fitness == Fitness.EXACT && !isZeros(view.bytes, at, at + frame.length());
    if (frame.length() == 0
        || fitness == Fitness.WRONG
        || run.length == 0 && !fits && !run.startsSegment) {
      return false;
    }
    // A long frame meets the end of some small segment by chance.
    boolean spans = run.next < fresh;
    boolean endsSegment = view.endsSegment
        && at + frame.length() == view.end
        && (fits || !spans || examined >= segments * LARGE_SEGMENT);
    run.anyFits |= fits;
    if (spans && !endsSegment && !run.anyFits) {
      return false;
    }
    run.next += frame.length();
    if (run.sure < 0 && (fits || endsSegment)) {
      run.sure = run.length == 0 || fits ? run.next - frame.length() : run.next;
    }
    run.length++;
    run.signs += (fits ? 1 : 0) + (endsSegment ? 1 : 0);
    run.state = frames.stateAfter(packet);
    return true;
  }

  private static boolean isZeros(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] == 0) {
      at++;
    }
    return at == to;
  }

  /** The tail of a frame may pass for a whole one, most of all where a closing byte ends it. */
  private int boundary(Run run, View view) {
    int start = view.index(run.sure);
    if (run.sure > run.start
        || !(cutter.cut(view.bytes, start, view.end) instanceof Cut.Frame first)) {
      return start;
    }
    int end = start + first.length();
    for (int at = start + 1; at < Math.min(end, start + EFFORT); at++) {
      if (cutter.cut(view.bytes, at, view.end) instanceof Cut.Frame inner
          && at + inner.length() == end
          && (!run.startsSegment && fitsExactly(inner, view.bytes, at)
              || endsAtMark(at, end, view))) {
        return end;
      }
    }
    return start;
  }

  /** Whether frames end at the same place wherever they start. */
  private boolean endsAtMark(int at, int end, View view) {
    return cutter.cut(view.bytes, at - 1, view.end) instanceof Cut.Frame before
        && at - 1 + before.length() == end;
  }

  private boolean fitsExactly(Cut.Frame frame, byte[] bytes, int at) {
    return Fitness.of(frames.codec(), cutter.peek(frame, bytes, at, Origin.NONE)) == Fitness.EXACT;
  }

  @Override
  public int window() {
    return runs.isEmpty() ? 0 : (int) (examined - runs.get(0).start);
  }

  @Override
  public void restart() {
    runs.clear();
    examined = -1;
    segments = 0;
    credit = 0;
  }
}
