package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.layout.Layout;

/**
 * How well one patch reads one packet.
 *
 * @param score from 0 for an unknown id to 4 for a flawless fit
 * @param borrowed whether it took a layout that no source confirms for the patch
 */
record PatchFit(double score, boolean borrowed) {
  static final double FLAWLESS = 4;
  private static final PatchFit UNKNOWN = new PatchFit(0, false);

  /** A bare name is worth no more than a layout that fails, so damage cannot drive the choice to a patch that knows less. */
  private static final PatchFit NAME_ONLY = new PatchFit(1, false);

  static PatchFit of(Codec codec, Packet packet) {
    Reading reading = codec.read(packet);
    Layout layout = reading.layout();
    if (layout == null || !layout.known()) {
      return layout == null ? UNKNOWN : NAME_ONLY;
    }
    Declared declared = CodecInternals.get().declared(codec, layout);
    var plausibility = new Plausibility(declared);
    var decoder = new Decoder(
        layout.body(),
        packet.bytes(),
        packet.bodyStart(),
        packet.bodyEnd(),
        Framed.context(packet, codec),
        plausibility);
    Outcome outcome = decoder.decode(0);
    if (outcome.error() != null) {
      return NAME_ONLY;
    }
    double left = (packet.bodyEnd() - outcome.restStart())
        / Math.max(1.0, packet.bodyEnd() - packet.bodyStart());
    double score = (left == 0 ? FLAWLESS : 3 - 2 * left)
        - (outcome.endedEarly() ? 0.75 : 0)
        - (plausibility.oddities > 0 ? 0.5 : 0)
        - (Doubt.inBytes(reading, declared, decoder, outcome) != null ? 1.5 : 0);
    return new PatchFit(Math.max(1, score), !declared.confirmed());
  }

  /** Whether it is bad enough that a flawless fit of another patch speaks against this one. */
  boolean poor() {
    return score <= FLAWLESS - 1.5;
  }
}
