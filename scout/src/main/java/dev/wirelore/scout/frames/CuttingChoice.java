package dev.wirelore.scout.frames;

import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tries every length field near the start of a frame, likely terminators and sizes. The right one ends frames
 * where segments end, and makes their first bytes alike.
 */
final class CuttingChoice {
  /** What segments must show, in bits, beyond what a way of cutting costs to name. */
  private static final double LEAST_PROOF = 6;

  /** Below this, it is taken with a warning. */
  private static final double AMPLE_PROOF = 20;

  private static final int SEGMENTS_FOR_CANDIDATES = 16;

  private final Map<Sender, Side> sides;
  private final boolean datagrams;
  private final Map<Sender, Option> chosen = new EnumMap<>(Sender.class);

  /** One way of cutting, for one side or for both. */
  record Option(Cutting cutting, Map<Sender, Side.Fit> fits) {
    double gain() {
      return fits.values().stream().mapToDouble(Side.Fit::bits).sum() - cutting.cost();
    }

    double proof() {
      return fits.values().stream().mapToDouble(fit -> fit.bySegments).sum() - cutting.cost();
    }

    boolean hasAlikeHeaders() {
      return fits.values().stream().anyMatch(Side.Fit::hasAlikeHeaders);
    }

    /** Short frames end too often to prove much, but little else ends every turn with one control byte. */
    boolean closesEveryTurn() {
      return cutting instanceof Cutting.ByTerminator
          && cutting.mayGoByHeaders()
          && fits.values().stream()
              .allMatch(fit -> fit.walk.faulted == 0
                  && fit.walk.leading.isEmpty()
                  && fit.walk.landings.size() > 2);
    }

    /** Any byte that ends every turn fits the segments, and in fewer cuts, but a length that never fails says more. */
    boolean rulesOut(Option other) {
      return cutting instanceof Cutting.ByLength
          && other.cutting instanceof Cutting.ByTerminator
          && other.fits.keySet().containsAll(fits.keySet())
          && isAmplyProven()
          && fits.values().stream().allMatch(fit -> fit.walk.faulted == 0);
    }

    boolean isAmplyProven() {
      return (proof() >= AMPLE_PROOF || proof() >= LEAST_PROOF && hasAlikeHeaders())
          && fits.values().stream().allMatch(fit -> 2 * fit.walk.confirmed >= fit.walk.covered);
    }
  }

  private CuttingChoice(Map<Sender, Side> sides, boolean datagrams) {
    this.sides = sides;
    this.datagrams = datagrams;
  }

  /** It leaves out a side that nothing fits. */
  static Map<Sender, Option> of(Map<Sender, Side> sides, boolean datagrams) {
    var choice = new CuttingChoice(sides, datagrams);
    choice.choose(sides);
    if (!datagrams && choice.chosen.size() < sides.size()) {
      // Both sides may talk at once, in segments that are cut anywhere.
      var rest = new EnumMap<Sender, Side>(Sender.class);
      sides.forEach((sender, side) -> rest.put(sender, side.withoutTurns()));
      rest.keySet().removeAll(choice.chosen.keySet());
      choice.choose(rest);
    }
    if (!datagrams) {
      sides.forEach(choice::preferPeriod);
    }
    return choice.chosen;
  }

  /** Among frames of one size, any constant passes for a length, and a wrong length drifts until it meets one. */
  private void preferPeriod(Sender sender, Side side) {
    Option rival = chosen.get(sender);
    Stretch first = side.stretches.get(0);
    if (first.opens() && (rival == null || rival.fits.size() == 1 && rival.proof() < LEAST_PROOF)) {
      Period.of(first.bytes()).ifPresent(size -> {
        var fixed = new Cutting.Fixed(size);
        Side.Fit fit = side.fit(fixed);
        if (fit != null) {
          chosen.put(sender, new Option(fixed, Map.of(sender, fit)));
        }
      });
    }
  }

  private Set<Cutting> candidates() {
    var all = new LinkedHashSet<Cutting>(Cutting.ByLength.all());
    for (Side side : datagrams ? List.<Side>of() : sides.values()) {
      side.stretches.stream().limit(SEGMENTS_FOR_CANDIDATES).forEach(stretch -> {
        for (int i = 0; i < Math.min(SEGMENTS_FOR_CANDIDATES, stretch.ends().length); i++) {
          all.add(new Cutting.ByTerminator(stretch.bytes()[stretch.ends()[i] - 1] & 0xFF));
          if (stretch.size(i) > 1 && stretch.size(i) < Stretch.FULL_SEGMENT) {
            all.add(new Cutting.Fixed(stretch.size(i)));
          }
        }
      });
      IntStream.of(0, '\n').forEach(closing -> all.add(new Cutting.ByTerminator(closing)));
    }
    return all;
  }

  private void choose(Map<Sender, Side> open) {
    var best = new ArrayList<Option>();
    for (Cutting cutting : candidates()) {
      var fits = new EnumMap<Sender, Side.Fit>(Sender.class);
      open.forEach((sender, side) -> {
        Side.Fit fit = side.fit(cutting);
        if (fit != null && (!datagrams || fillsDatagrams(fit.walk))) {
          fits.put(sender, fit);
          offer(new Option(cutting, Map.of(sender, fit)), open == sides, best);
        }
      });
      if (fits.size() > 1) {
        offer(new Option(cutting, fits), open == sides, best);
      }
    }
    double apart = best.stream()
        .filter(option -> option.fits.size() == 1)
        .mapToDouble(Option::gain)
        .sum();
    best.stream()
        .filter(option -> option.fits.size() == 1 || option.gain() >= apart)
        .sorted(Comparator.comparingInt(option -> option.fits.size()))
        .forEach(option -> option.fits.keySet().forEach(sender -> chosen.put(sender, option)));
  }

  /** A datagram needs no length, so one counts only if it ends every datagram. */
  private static boolean fillsDatagrams(Walk walk) {
    return walk.faulted == 0 && walk.leading.isEmpty() && walk.landed == walk.segments;
  }

  /** Keeps the best for each side, and the best for both. */
  private void offer(Option option, boolean heedsTurns, List<Option> best) {
    boolean believable = heedsTurns
            && (option.proof() >= (datagrams ? AMPLE_PROOF : LEAST_PROOF)
                || option.closesEveryTurn())
        || !datagrams && option.hasAlikeHeaders();
    // Lengths are offered first.
    if (believable && best.stream().noneMatch(rival -> rival.rulesOut(option))) {
      best.removeIf(rival ->
          rival.fits.keySet().equals(option.fits.keySet()) && rival.gain() < option.gain());
      if (best.stream().noneMatch(rival -> rival.fits.keySet().equals(option.fits.keySet()))) {
        best.add(option);
      }
    }
  }
}
