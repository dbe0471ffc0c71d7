package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Decoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks one of several layouts for a packet: the pinned one, else the one that reads furthest, else
 * the one with the most plausible values, else the one that the connection has shown before.
 *
 * @param rival one that is as good and gives other values, or null
 * @param shown whether the packet itself ruled out all the others
 */
public record VariantChoice(Declared chosen, @Nullable Declared rival, boolean shown) {
  private record Trial(Declared declared, boolean fits, long reach, int oddities) {}

  private static final Comparator<Trial> BY_EVIDENCE = Comparator.comparing(Trial::fits)
      .thenComparingLong(Trial::reach)
      .thenComparingInt(trial -> -trial.oddities);

  public static VariantChoice among(List<Declared> variants, Packet packet, long @Nullable [] context) {
    Hinted hints = Hinted.of(packet);
    List<Declared> allowed = narrowed(variants, hints.pinned());
    var best = new ArrayList<Trial>();
    for (Declared variant : allowed) {
      Trial trial = trial(variant, packet, context);
      int order = best.isEmpty() ? 1 : BY_EVIDENCE.compare(trial, best.get(0));
      if (order > 0) {
        best.clear();
      }
      if (order >= 0) {
        best.add(trial);
      }
    }
    Trial first = best.get(0);
    if (best.size() == 1 || !first.fits) {
      return new VariantChoice(first.declared, null, first.fits && allowed.size() > 1);
    }
    List<Declared> tied = narrowed(best.stream().map(Trial::declared).toList(), hints.preferred());
    Object values = values(tied.get(0), packet, context);
    return new VariantChoice(
        tied.get(0),
        tied.stream()
            .skip(1)
            .filter(other -> !values(other, packet, context).equals(values))
            .findFirst()
            .orElse(null),
        false);
  }

  /** The packet, marked with the rival if there is one. */
  public Packet marked(Packet packet) {
    Hinted hints = Hinted.of(packet);
    return rival == null && hints.rival() == null
        ? packet
        : hints.rivalledBy(rival == null ? null : rival.variant()).on(packet);
  }

  /** Each wish in turn keeps those that answer to it, unless none does. */
  private static List<Declared> narrowed(List<Declared> variants, List<String> wishes) {
    List<Declared> left = variants;
    for (String wish : wishes) {
      List<Declared> answering =
          left.stream().filter(variant -> variant.answersTo(wish)).toList();
      left = answering.isEmpty() ? left : answering;
    }
    return left;
  }

  private static Trial trial(Declared variant, Packet packet, long @Nullable [] context) {
    var plausibility = new Plausibility(variant);
    var decoder = new Decoder(variant.layout().body(), packet.bytes(), packet.bodyStart(), packet.bodyEnd(), context, plausibility);
    Outcome outcome = decoder.decode(0);
    return new Trial(
        variant,
        outcome.error() == null,
        outcome.restStart() * 2L + (outcome.endedEarly() ? 0 : 1),
        plausibility.oddities + (variant.stalePadding() ? 0 : decoder.strayPaddings()));
  }

  private static Object values(Declared variant, Packet packet, long @Nullable [] context) {
    return CodecInternals.get().tree(variant.layout(), packet.bytes(), packet.bodyStart(), packet.bodyEnd(), context)
        .root()
        .value();
  }
}
