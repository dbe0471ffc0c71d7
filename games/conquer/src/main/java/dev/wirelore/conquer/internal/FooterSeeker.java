package dev.wirelore.conquer.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Seeker;
import dev.wirelore.core.io.Bytes;
import java.util.Arrays;

/**
 * Finds the next message of a stream with footers. A length that leads to a footer proves little, as any
 * small number in a body may. So a message must also follow a footer, or as much of one as is there.
 */
final class FooterSeeker implements Seeker {
  private static final int LENGTH_FIELD = 2;
  private final MessageCutter cutter;
  private final ConquerTransport transport;

  /** How many bytes at the start of the search the cipher has garbled. */
  private long garbled;

  private boolean mended;

  FooterSeeker(MessageCutter cutter, ConquerTransport transport) {
    this.cutter = cutter;
    this.transport = transport;
  }

  @Override
  public void restart() {
    garbled = 0;
    mended = false;
  }

  @Override
  public void distrust(long bytes) {
    garbled = bytes;
  }

  @Override
  public int next(byte[] bytes, int from, int end, long skipped) {
    boolean atEdge = skipped <= garbled;
    int sound = from + (int) Math.max(0, garbled - skipped);
    int first = nextFooter(bytes, sound, end);
    if (first < 0) {
      return -1;
    }
    for (int at = sound; atEdge && at < Math.min(sound + Footer.LENGTH, first); at++) {
      if (endsFooter(bytes, sound, at)
          && Header.claimedLength(bytes, at) == first - at
          && (at - sound >= Header.LENGTH || transport.knownId(Header.claimedId(bytes, at)))
          && isWhole(bytes, at, end)) {
        return at;
      }
    }
    for (int at = sound - 1; at >= Math.max(from, sound - LENGTH_FIELD); at--) {
      if (mendsLength(bytes, at, sound, first)) {
        return at;
      }
    }
    for (int footer = first; footer >= 0; footer = nextFooter(bytes, footer + 1, end)) {
      if (isWhole(bytes, footer + Footer.LENGTH, end)) {
        return footer + Footer.LENGTH;
      }
    }
    return -1;
  }

  static int nextFooter(byte[] bytes, int from, int end) {
    for (int at = from; at <= end - Footer.LENGTH; at++) {
      if (Footer.at(bytes, at, end) != null) {
        return at;
      }
    }
    return -1;
  }

  private boolean endsFooter(byte[] bytes, int from, int to) {
    byte[] footer = Footer.append(new byte[0], cutter.sender());
    return Arrays.equals(bytes, from, to, footer, Footer.LENGTH - (to - from), Footer.LENGTH);
  }

  private boolean isWhole(byte[] bytes, int at, int end) {
    return cutter.cut(bytes, at, end) instanceof Cut.Frame;
  }

  /** Where only its length is garbled, the footer gives that back, if the layout then fits exactly. */
  private boolean mendsLength(byte[] bytes, int at, int sound, int footer) {
    if (footer - at < Header.LENGTH || !transport.knownId(Header.claimedId(bytes, at))) {
      return false;
    }
    byte[] message = Arrays.copyOfRange(bytes, at, footer + Footer.LENGTH);
    Bytes.put(message, 0, LENGTH_FIELD, false, footer - at);
    boolean fits = Arrays.equals(message, sound - at, LENGTH_FIELD, bytes, sound, at + LENGTH_FIELD)
        && cutter.cut(message, 0, message.length) instanceof Cut.Frame frame
        && transport.fits(cutter.take(frame, message, 0, Origin.NONE));
    if (fits) {
      System.arraycopy(message, 0, bytes, at, LENGTH_FIELD);
      mended = true;
    }
    return fits;
  }

  /** Whether the message that was found last has had its length written anew. */
  boolean mendedLength() {
    return mended;
  }

  static boolean showsFooter(byte[] bytes) {
    return nextFooter(bytes, 0, bytes.length) >= 0;
  }
}
