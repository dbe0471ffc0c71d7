package dev.wirelore.core.internal.choice;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Decoder;
import java.util.ArrayList;
import java.util.Arrays;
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
  /** Outweighs any reach. */
  private static final long FITS = 1L << 40;

  public static VariantChoice among(
      List<Declared> variants, Packet packet, long @Nullable [] context) {
    Hinted hints = Hinted.of(packet);
    List<Declared> allowed = narrowed(variants, hints.pinned());
    var best = new ArrayList<Declared>(2);
    long furthest = -1;
    for (Declared variant : allowed) {
      Outcome outcome = decoder(variant, packet, context, FieldVisitor.NONE).decode(0);
      long reach = (outcome.error() == null ? FITS : 0)
          + outcome.restStart() * 2L
          + (outcome.endedEarly() ? 0 : 1);
      if (reach > furthest) {
        best.clear();
        furthest = reach;
      }
      if (reach == furthest) {
        best.add(variant);
      }
    }
    if (best.size() > 1) {
      int[] oddities =
          best.stream().mapToInt(variant -> oddities(variant, packet, context)).toArray();
      int fewest = Arrays.stream(oddities).min().orElseThrow();
      for (int i = oddities.length - 1; i >= 0; i--) {
        if (oddities[i] > fewest) {
          best.remove(i);
        }
      }
    }
    if (best.size() == 1 || furthest < FITS) {
      return new VariantChoice(best.get(0), null, furthest >= FITS && allowed.size() > 1);
    }
    List<Declared> tied = narrowed(best, hints.preferred());
    if (tied.size() == 1) {
      return new VariantChoice(tied.get(0), null, false);
    }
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

  private static Decoder decoder(
      Declared variant, Packet packet, long @Nullable [] context, FieldVisitor visitor) {
    return new Decoder(
        variant.layout().body(),
        packet.bytes(),
        packet.bodyStart(),
        packet.bodyEnd(),
        context,
        visitor);
  }

  private static int oddities(Declared variant, Packet packet, long @Nullable [] context) {
    var plausibility = new Plausibility(variant);
    Decoder decoder = decoder(variant, packet, context, plausibility);
    decoder.decode(0);
    return plausibility.oddities + (variant.stalePadding() ? 0 : decoder.strayPaddings());
  }

  private static Object values(Declared variant, Packet packet, long @Nullable [] context) {
    return CodecInternals.get()
        .tree(variant.layout(), packet.bytes(), packet.bodyStart(), packet.bodyEnd(), context)
        .root()
        .value();
  }
}
