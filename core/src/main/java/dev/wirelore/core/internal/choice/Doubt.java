package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.catalogue.PatchRanges;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Bits;
import dev.wirelore.core.internal.engine.Decoder;
import org.jspecify.annotations.Nullable;

/** Words the first reason for which the values of a decoded packet may be wrong. */
public final class Doubt {
  /** Where padding is stale, so are the bytes that round a packet up to a whole word. */
  private static final int STALE_TAIL = 3;

  private Doubt() {}

  public static @Nullable String of(
      Reading reading, Declared declared, Decoder decoder, Outcome outcome) {
    Packet packet = reading.packet();
    if (packet.framing() instanceof Hinted hints && hints.suspicion() != null) {
      return hints.suspicion();
    }
    if (!declared.confirmed()) {
      return borrowed(reading.codec(), declared);
    }
    if (packet.framing() instanceof Hinted hints && hints.rival() != null) {
      return "the variant " + hints.rival()
          + " fits as well and gives other values; --variant picks one";
    }
    return inBytes(reading, declared, decoder, outcome);
  }

  /** The reasons that the packet's own bytes give. */
  static @Nullable String inBytes(
      Reading reading, Declared declared, Decoder decoder, Outcome outcome) {
    Packet packet = reading.packet();
    int shift = (packet.id() == Packet.NO_ID ? 0 : reading.codec().origin()) - packet.bodyStart();
    if (decoder.firstStray() >= 0 && !declared.stalePadding()) {
      return "the byte at offset " + (decoder.firstStray() + shift)
          + " is not zero, where the layout has padding";
    }
    int stray = Bits.firstSet(
        packet.bytes(),
        (outcome.restStart() + (declared.stalePadding() ? STALE_TAIL : 0)) * 8,
        packet.bodyEnd() * 8);
    if (stray >= 0) {
      return "bytes that are not zero follow the last field, from offset "
          + (outcome.restStart() + shift);
    }
    return decoder.garbled() == null
        ? null
        : decoder.garbled() + "; --patch or --charset may put that right";
  }

  private static String borrowed(Codec codec, Declared declared) {
    return "no source confirms this layout for patch " + codec.patch()
        + (declared.confirmedIn().isEmpty()
            ? ""
            : "; it is borrowed from " + PatchRanges.of(codec.protocol(), declared.confirmedIn()));
  }
}
