package dev.wirelore.conquer.internal;

import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Cutter;
import dev.wirelore.core.internal.stage.LengthSeeker;
import dev.wirelore.core.internal.stage.Seeker;
import java.util.Arrays;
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
  private static final int GLANCE = 32;
  static final int USUAL_FIRST_MESSAGE = 64;
  private static final int LONGEST_FIRST_MESSAGE = 8192;

  boolean footer() {
    return framing.footing() == ConquerFraming.Footing.PRESENT;
  }

  /** For plain bytes from the start of a record: its whole length, or why there is none. */
  int test(byte[] plain, Sender sender, IntPredicate knownId) {
    if (!exchange && plain.length >= Header.LENGTH && isNoise(plain, knownId)) {
      return WRONG;
    }
    Cutter cutter =
        exchange ? new ExchangeCutter(framing, sender) : new MessageCutter(framing, sender, false);
    Cut cut = cutter.cut(plain, 0, plain.length);
    return cut instanceof Cut.Frame frame
        ? frame.length()
        : cut instanceof Cut.Partial ? UNDECIDED : WRONG;
  }

  /** As {@link #test}, for bytes as they were sent. Their start rules out nearly every wrong guess. */
  int testSent(byte[] sent, Sender sender, IntPredicate knownId) {
    return sent.length > GLANCE
            && test(cipher.get().applied(Arrays.copyOf(sent, GLANCE)), sender, knownId) == WRONG
        ? WRONG
        : test(cipher.get().applied(sent), sender, knownId);
  }

  private boolean isNoise(byte[] plain, IntPredicate knownId) {
    int length = Header.claimedLength(plain, 0);
    if (footer()) {
      return length > LONGEST_FIRST_MESSAGE && !Header.plausible(plain, 0, plain.length);
    }
    // Noise that passes for a known id mostly claims a long message, and no message follows it.
    return length > LONGEST_FIRST_MESSAGE / 4
        || !knownId.test(Header.claimedId(plain, 0))
        || length > USUAL_FIRST_MESSAGE
            && plain.length >= length + Header.LENGTH
            && Header.claimedLength(plain, length) > LONGEST_FIRST_MESSAGE / 4;
  }

  /** Finds messages in plain bytes from anywhere in a stream. */
  Seeker seeker(Sender sender, ConquerTransport transport) {
    var cutter = new MessageCutter(framing, sender, false);
    return footer()
        ? new FooterSeeker(cutter, transport)
        : new LengthSeeker(cutter, transport::likeHeader, transport::fits);
  }
}
