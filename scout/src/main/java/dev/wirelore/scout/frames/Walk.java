package dev.wirelore.scout.frames;

import dev.wirelore.core.io.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Follows one way of cutting through all that a side sent. A run of frames counts once it ends where a segment
 * does. After one that fails, it goes on at the next segment.
 */
final class Walk {
  /** In segments. */
  private static final int LONGEST_GREETING = 4;

  private static final int MOST_TURNS_IN_A_RUN = 3;

  /** A run that the end of the capture cuts off is believed from so many frames on. */
  private static final int LONG_RUN = 8;

  /** Faults beyond those that good runs make up for, after which the walk is given up. */
  private static final int PATIENCE = 16;

  final Cutting cutting;

  /** For each stretch, the segments before its first frame. */
  final int[] leads;

  /** A run of frames from {@code from} to {@code to}. */
  record Run(Stretch stretch, int from, int to) {}

  final List<Run> runs = new ArrayList<>();

  /** Repeats are no new evidence, so these hold sizes of segments: those that end good runs, those at fault, and those in leads. */
  final Set<Integer> landings = new HashSet<>();

  final Set<Integer> faults = new HashSet<>();
  final Set<Integer> leading = new HashSet<>();

  int landed;
  int faulted;
  int frames;
  int covered;
  int segments;

  /** The bytes in runs that ended with a segment. */
  int confirmed;

  /** The bytes that frames should have covered. */
  int passed;

  private int stepsLeft;

  /** It stops after trying so many frames. */
  Walk(List<Stretch> stretches, Cutting cutting, int steps) {
    stepsLeft = steps;
    this.cutting = cutting;
    leads = new int[stretches.size()];
    for (int i = 0; i < leads.length && goesOn(); i++) {
      leads[i] = follow(stretches.get(i));
    }
  }

  boolean isGivenUp() {
    return faulted > PATIENCE + landed / 4;
  }

  boolean isPartial() {
    return stepsLeft <= 0;
  }

  private boolean goesOn() {
    return !isGivenUp() && !isPartial();
  }

  private int follow(Stretch stretch) {
    int count = stretch.ends().length;
    int lead = 0;
    boolean inStep = false;
    // After a gap, the rest of a frame may go on until the other side answers.
    boolean adrift = !stretch.opens();
    for (int segment = 0; segment < count && goesOn(); ) {
      int next = run(stretch, segment, inStep);
      inStep = next > segment;
      if (!inStep && segment == lead && (lead < LONGEST_GREETING || adrift)) {
        leading.add(stretch.size(lead++));
        passed += adrift ? 0 : stretch.size(segment);
        adrift &= !stretch.isTurn(segment);
      } else if (!inStep) {
        fault(stretch, segment);
        passed += stretch.size(segment);
      }
      segment = Math.max(next, segment + 1);
    }
    return lead;
  }

  private void fault(Stretch stretch, int segment) {
    faults.add(stretch.size(segment));
    faulted++;
  }

  /** Returns the segment after the run that starts with this one, or this one if there is no such run. */
  private int run(Stretch stretch, int first, boolean inStep) {
    byte[] bytes = stretch.bytes();
    int[] ends = stretch.ends();
    int from = stretch.start(first);
    int at = from;
    int segment = first;
    int count = 0;
    int turns = 0;
    boolean cutOff = false;
    while (at != ends[segment] && !cutOff) {
      int size = cutting.size(bytes, at);
      if (size <= 0 || splitsZeros(bytes, at, size, ends[segment])) {
        return first;
      }
      cutOff = size > bytes.length - at || --stepsLeft <= 0;
      while (segment < ends.length - 1 && ends[segment] < at + size) {
        if (stretch.isTurn(segment++) && ++turns > (inStep ? MOST_TURNS_IN_A_RUN : 0)) {
          return first;
        }
      }
      at += cutOff ? 0 : size;
      count += cutOff ? 0 : 1;
    }
    if (cutOff && (turns > 0 || !inStep && count < LONG_RUN)) {
      return first;
    }
    passed += isPartial() ? at - from : ends[segment] - from;
    for (int i = first; i <= segment && !isPartial(); i++) {
      if (ends[i] != at && stretch.isTurn(i)) {
        fault(stretch, i);
      }
    }
    if (!cutOff) {
      landings.add(stretch.size(segment));
      landed++;
      confirmed += at - from;
    }
    runs.add(new Run(stretch, from, at));
    frames += count;
    covered += at - from;
    segments += segment + 1 - first;
    return segment + 1;
  }

  /** The zeros at the top of a wide number pass for short, empty frames. */
  private static boolean splitsZeros(byte[] bytes, int at, int size, int segmentEnd) {
    return size < Integer.BYTES
        && at + size < segmentEnd
        && Bytes.unsigned(bytes, at, size + 1, true) == 0;
  }

  List<Frame> frames() {
    var found = new ArrayList<Frame>();
    for (Run run : runs) {
      Stretch stretch = run.stretch;
      for (int at = run.from, end; at < run.to; at = end) {
        end = at + cutting.size(stretch.bytes(), at);
        int segment = Arrays.binarySearch(stretch.ends(), end);
        // After a gap, the rest of a frame may have passed for a whole one.
        if (at > 0 || stretch.opens() || stretch.ends().length < LONG_RUN) {
          found.add(new Frame(
              stretch.connection(),
              stretch.arrivals()[segment < 0 ? -segment - 1 : segment],
              Arrays.copyOfRange(stretch.bytes(), at, end)));
        }
      }
    }
    return found;
  }
}
