package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.layout.Layout;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches for packets that the patch in use reads badly and another reads well. */
public final class PatchWatch {
  /** So many kinds of message do not all differ by chance. */
  private static final int DECISIVE_KINDS = 3;

  private final Codec codec;
  private final PatchChooser.Candidates candidates;
  private final Novelty novelty = new Novelty();

  /** For each other patch, the kinds that speak for it. */
  private final Map<Patch, Set<Integer>> forOther = new HashMap<>();

  private @Nullable Patch likelier;

  public PatchWatch(Codec codec, PatchChooser.Candidates candidates) {
    this.codec = codec;
    this.candidates = candidates;
  }

  /** The nearest patch that fits this packet where the one in use does not, or null. */
  public @Nullable Patch contradiction(Packet packet) {
    if (likelier != null
        || packet.damage() != null
        || !novelty.isNew(packet)
        || !PatchFit.of(codec, packet).poor()) {
      return null;
    }
    List<Patch> fitting = candidates.codecs.stream()
        .filter(other -> packet.framing().allows(other.patch()))
        .filter(other -> PatchFit.of(other, packet).equals(new PatchFit(PatchFit.FLAWLESS, false)))
        .map(Codec::patch)
        .sorted(Comparator.comparingInt(
            patch -> Math.abs(patch.rank() - codec.patch().rank())))
        .toList();
    // An id with no layout gives no values, so it casts no doubt on those of other packets.
    Layout layout = codec.read(packet).layout();
    for (Patch patch : layout != null && layout.known() ? fitting : List.<Patch>of()) {
      Set<Integer> kinds = forOther.computeIfAbsent(patch, fresh -> new HashSet<>());
      kinds.add(packet.id());
      if (kinds.size() >= DECISIVE_KINDS) {
        likelier = patch;
        return patch;
      }
    }
    return fitting.isEmpty() ? null : fitting.get(0);
  }

  /** The patch that several kinds of message speak for, or null. */
  public @Nullable Patch likelier() {
    return likelier;
  }

  /** The packet, in doubt if the patch in use is. */
  public Packet marked(Packet packet) {
    return likelier == null
        ? packet
        : Hinted.of(packet)
            .suspecting("patch " + codec.patch()
                + " is a guess, and other packets of this connection or log fit " + likelier
                + " better")
            .on(packet);
  }
}
