package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Finds the patch of one connection or log from its first packets, and then keeps to it. */
public final class PatchChooser {
  private static final int SAMPLE = 400;
  private static final double TIE = 1e-9;

  /** The patches of one game, and how they have fitted over all the connections of one input. */
  public static final class Candidates {
    final Protocol protocol;
    final List<Codec> codecs;
    private final double[] scores;

    public Candidates(Protocol protocol, @Nullable String charset) {
      this.protocol = protocol;
      codecs = protocol.patches().stream()
          .map(patch -> protocol.codec(patch, charset))
          .toList();
      scores = new double[codecs.size()];
    }

    /** Whether the user has declared this id on top of a built-in game. */
    private boolean isCorrected(int id) {
      Declarations declarations = CodecInternals.get().declarations(codecs.get(0));
      return declarations.hasBothLayers()
          && declarations.messages(id).stream().anyMatch(Declarations.Layered::own);
    }

    private Codec builtIn(int index) {
      Codec own = codecs.get(index);
      return Definitions.builtIn().protocol(protocol.name()).codec(own.patch(), own.charset());
    }

    private BitSet allowedBy(Framing framing) {
      var allowed = new BitSet();
      for (int i = 0; i < codecs.size(); i++) {
        allowed.set(i, framing.allows(codecs.get(i).patch()));
      }
      return allowed;
    }
  }

  private final Candidates candidates;
  private final BitSet allowed;
  private final Novelty novelty = new Novelty();
  private final double[] scores;
  private final int[] borrowings;
  private Patch usual;
  private @Nullable Codec chosen;
  private int seen;

  /** What the first id that the usual patch does not know would give each of the others. */
  private double @Nullable [] strangerScores;

  private int strangerId;

  public PatchChooser(Candidates candidates, Framing framing) {
    this.candidates = candidates;
    allowed = candidates.allowedBy(framing);
    scores = new double[candidates.codecs.size()];
    borrowings = new int[scores.length];
    usual = usualFor(framing);
  }

  private Patch usualFor(Framing framing) {
    return framing.usualPatch() == null
        ? candidates.protocol.defaultPatch()
        : candidates.protocol.patch(framing.usualPatch());
  }

  /** Takes on packets of another framing, unless no patch could have produced both. */
  public boolean admits(Framing framing) {
    if (chosen != null) {
      return framing.allows(chosen.patch());
    }
    BitSet both = candidates.allowedBy(framing);
    both.and(allowed);
    if (!both.isEmpty() && !both.equals(allowed)) {
      allowed.and(both);
      usual = usualFor(framing);
    }
    return !both.isEmpty();
  }

  public boolean hasChoice() {
    return allowed.cardinality() > 1;
  }

  public boolean wantsMore() {
    return chosen == null && seen < SAMPLE && hasChoice();
  }

  public void sample(Packet packet) {
    seen++;
    if (packet.damage() != null || !novelty.isNew(packet)) {
      return;
    }
    double[] fits = new double[scores.length];
    boolean stranger = false;
    boolean corrected = candidates.isCorrected(packet.id());
    for (int i = allowed.nextSetBit(0); i >= 0; i = allowed.nextSetBit(i + 1)) {
      PatchFit fit = PatchFit.of(candidates.codecs.get(i), packet);
      // A correction for one patch must not drive the choice to another, where it would be ignored.
      PatchFit builtIn = corrected ? PatchFit.of(candidates.builtIn(i), packet) : fit;
      fits[i] = Math.max(fit.score(), builtIn.score());
      borrowings[i] += fit.borrowed() && builtIn.borrowed() ? 1 : 0;
      stranger |= builtIn.score() == 0 && candidates.codecs.get(i).patch().equals(usual);
    }
    if (stranger && strangerScores == null) {
      strangerScores = fits;
      strangerId = packet.id();
    } else if (!stranger || packet.id() != strangerId) {
      for (int i = 0; i < fits.length; i++) {
        scores[i] += fits[i];
        candidates.scores[i] += fits[i];
      }
    }
  }

  /** The first call settles the choice. */
  public Codec chosen() {
    if (chosen == null) {
      chosen = candidates.codecs.get(best());
    }
    return chosen;
  }

  private int best() {
    // Servers add messages of their own, so one unknown id among others does not speak for another
    // patch.
    double[] own = strangerScores != null && novelty.kinds() == 1 ? strangerScores : scores;
    int[] tied =
        greatest(greatest(allowed.stream().toArray(), i -> own[i]), i -> candidates.scores[i]);
    IntToDoubleFunction nearness =
        i -> -Math.abs(candidates.codecs.get(i).patch().rank() - usual.rank());
    int nearest = greatest(tied, nearness)[0];
    return nearness.applyAsDouble(nearest) == 0
        ? nearest
        : greatest(greatest(tied, i -> -borrowings[i]), nearness)[0];
  }

  private static int[] greatest(int[] among, IntToDoubleFunction measure) {
    double most = Double.NEGATIVE_INFINITY;
    for (int each : among) {
      most = Math.max(most, measure.applyAsDouble(each));
    }
    int count = 0;
    int[] kept = new int[among.length];
    for (int each : among) {
      if (measure.applyAsDouble(each) >= most - TIE) {
        kept[count++] = each;
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
