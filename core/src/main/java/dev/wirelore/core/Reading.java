package dev.wirelore.core;

import dev.wirelore.core.internal.choice.Doubt;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.secret.Masking;
import dev.wirelore.core.internal.secret.StateMask;
import dev.wirelore.core.layout.Layout;
import org.jspecify.annotations.Nullable;

/**
 * A packet together with the layout by which it is read.
 *
 * @param number its place in the input, from 1; 0 for a packet on its own
 * @param layout null if its id is unknown
 */
public record Reading(
    long number, Packet packet, Codec codec, @Nullable Layout layout) {
  /** Reports the fields. Damage to the framing outranks any error in the body that follows from it. */
  public Outcome decode(FieldVisitor visitor) {
    if (layout == null) {
      return new Outcome(packet.bodyStart(), packet.damage(), false);
    }
    var decoder = new Decoder(
        layout.body(),
        packet.bytes(),
        packet.bodyStart(),
        packet.bodyEnd(),
        Framed.context(packet, codec),
        visitor);
    Outcome outcome = decoder.decode(codec.origin());
    if (packet.damage() != null) {
      return new Outcome(outcome.restStart(), packet.damage(), false);
    }
    String doubt = outcome.error() == null && layout.known() && visitor != FieldVisitor.NONE
        ? Doubt.of(this, codec.declared(layout), decoder, outcome)
        : null;
    if (doubt != null) {
      visitor.doubt(doubt);
    }
    return outcome;
  }

  /**
   * Why its values may be wrong although it decoded, in one sentence, or null. The layout may be
   * borrowed from another patch, another variant may fit as well, or bytes may lie where the layout
   * expects none.
   */
  public @Nullable String doubt() {
    return tree().doubt();
  }

  public Tree tree() {
    return Tree.of(this);
  }

  /** The same packet with its secrets overwritten, so that it still decodes. */
  public Reading masked() {
    Reading inMaskedState = StateMask.apply(this);
    return mayHoldSecret() ? Masking.apply(inMaskedState, Masking.Guessed.NOTHING) : inMaskedState;
  }

  boolean mayHoldSecret() {
    return layout != null && layout.secrets() || codec.hasSecretInAnyPatch(packet.id());
  }

  /** Which packet this is, in words for an error message. */
  public String describe() {
    String place = packet.origin().place();
    return "packet " + number + (place.isEmpty() ? "" : " (" + place + ")") + ", "
        + packet.game().title() + (packet.sender() == null ? "" : " " + packet.sender())
        + (packet.id() == Packet.NO_ID
            ? " data"
            : " message " + codec.protocol().formatId(packet.id()));
  }
}
