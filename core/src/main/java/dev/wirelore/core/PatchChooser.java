package dev.wirelore.core;

import dev.wirelore.core.spi.Framing;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the patch that fits a run of packets best, from a sample of them. */
final class PatchChooser {
  static final int SAMPLE = 400;
  private static final int SAMPLE_PER_ID = 4;
  private final List<Codec> candidates;
  private final double[] scores;
  private final Map<String, Integer> sampled = new HashMap<>();
  private int seen;
  private int best;

  PatchChooser(Protocol protocol, Framing framing, @Nullable String charset) {
    Patch usual = framing.usualPatch() == null
        ? protocol.defaultPatch()
        : protocol.patch(framing.usualPatch());
    // Of patches that fit alike, the one nearest to the usual one wins.
    candidates = protocol.patches().stream()
        .filter(framing::allows)
        .sorted(Comparator.comparingInt(patch -> Math.abs(patch.rank() - usual.rank())))
        .map(patch -> protocol.codec(patch, charset))
        .toList();
    scores = new double[candidates.size()];
  }

  boolean hasChoice() {
    return candidates.size() > 1;
  }

  boolean settled() {
    return seen >= SAMPLE || !hasChoice();
  }

  Codec best() {
    return candidates.get(best);
  }

  void sample(Packet packet) {
    seen++;
    if (packet.damage() != null
        || sampled.merge(packet.sender() + " " + packet.id(), 1, Integer::sum) > SAMPLE_PER_ID) {
      return;
    }
    best = 0;
    for (int i = 0; i < scores.length; i++) {
      scores[i] += score(candidates.get(i).read(packet));
      best = scores[i] > scores[best] + 1e-9 ? i : best;
    }
  }

  /** A bare name is worth no more than a layout that fails, so damage cannot drive the choice to a patch that knows less. */
  private static double score(Reading reading) {
    if (reading.layout() == null) {
      return 0;
    }
    Fit fit = Fit.of(reading);
    if (!reading.layout().known() || fit.outcome().error() != null) {
      return 1;
    }
    double covered = 1
        - fit.unexplained()
            / Math.max(1.0, (reading.packet().bodyEnd() - reading.packet().bodyStart()) * 8);
    return (fit.unexplained() == 0 ? 4 : 1 + 2 * covered)
        - (fit.outcome().endedEarly() ? 0.75 : 0)
        - (fit.strayValues() > 0 ? 0.5 : 0);
  }
}
