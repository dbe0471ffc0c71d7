package dev.wirelore.conquer.internal;

import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a direction might be enciphered and framed.
 *
 * @param era null for the TQ cipher and for plain streams
 */
record Guess(
    Supplier<StreamCipher> cipher,
    ConquerFraming framing,
    boolean exchange,
    @Nullable Era era) {
  /** What {@link #test} gives if the guess is wrong, and if it cannot tell yet. */
  static final int WRONG = -2;

  static final int UNDECIDED = -1;
  private static final int HEADER = ConquerFraming.HEADER;
  private static final int USUAL_FIRST_MESSAGE = 64;
  private static final int LONGEST_FIRST_MESSAGE = 8192;

  boolean footer() {
    return framing.footing() == ConquerFraming.Footing.PRESENT;
  }

  /** For plain bytes from the start of a record: its whole length, or why there is none. */
  int test(byte[] plain, Sender sender, IntPredicate knownId) {
    if (plain.length < (exchange ? ExchangeRecord.head(sender) : HEADER)) {
      return UNDECIDED;
    }
    int length = exchange
        ? ExchangeRecord.length(plain, 0, plain.length, sender) - Footer.LENGTH
        : Bytes.u16le(plain, 0);
    if (length < HEADER
        || !exchange
            && (footer()
                ? length > LONGEST_FIRST_MESSAGE
                    && !ConquerFraming.plausible(plain, 0, plain.length)
                : length > LONGEST_FIRST_MESSAGE / 4 || !knownId.test(Bytes.u16le(plain, 2)))) {
      return WRONG;
    }
    // Noise that passes for a known id mostly claims a long message, and no message follows it.
    if (!exchange
        && !footer()
        && length > USUAL_FIRST_MESSAGE
        && plain.length >= length + HEADER
        && Bytes.u16le(plain, length) > LONGEST_FIRST_MESSAGE / 4) {
      return WRONG;
    }
    int whole = length + (footer() ? Footer.LENGTH : 0);
    return plain.length < whole
        ? UNDECIDED
        : !footer() || Footer.at(plain, length, whole) == sender ? whole : WRONG;
  }

  /** For plain bytes from anywhere in a stream: where a message starts, or -1. */
  int seek(byte[] plain, int from, int to, Sender sender, IntPredicate knownId) {
    if (footer()) {
      int next = ConquerFraming.nextWithFooter(plain, from, to, to);
      return next >= 0 && Footer.at(plain, next + Bytes.u16le(plain, next), to) == sender
          ? next
          : -1;
    }
    // With no footer, only a chain of known messages that is long, or ends just where the data
    // does, is believed.
    for (int start = from; start < to; start++) {
      int at = start;
      int chain = 0;
      for (;
          chain < 3
              && to - at >= HEADER
              && Bytes.u16le(plain, at) >= HEADER
              && Bytes.u16le(plain, at) <= to - at
              && knownId.test(Bytes.u16le(plain, at + 2));
          chain++) {
        at += Bytes.u16le(plain, at);
      }
      if (at == to || chain == 3) {
        return start;
      }
    }
    return -1;
  }
}
