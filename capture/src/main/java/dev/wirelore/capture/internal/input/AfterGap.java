package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.LogContext;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds back the bytes that follow a gap in a dump until a packet is seen to start among them. */
final class AfterGap {
  /** Each place is tried with this many bytes from it on. */
  private static final int WINDOW = 2048;

  private final LogContext context;
  private final @Nullable Sender sender;
  private final Origin gap;
  private final Patience patience;
  private final List<Piece> pieces = new ArrayList<>();
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private boolean found;

  /** How many of the held bytes are known to start no packet. */
  private int tried;

  private long dropped;

  private record Piece(byte[] bytes, Origin origin) {}

  /**
   * Trying a place is costly, so one dump may only try so many in vain. After that a packet is only
   * sought right behind each gap, until one is found.
   */
  static final class Patience {
    private static final int PLACES = 4096;

    private int left = PLACES;
  }

  AfterGap(LogContext context, @Nullable Sender sender, Origin gap, Patience patience) {
    this.patience = patience;
    this.context = context;
    this.sender = sender;
    this.gap = gap;
    found = !context.game().recognisable();
  }

  void feed(byte[] bytes, Origin origin) {
    if (found) {
      context.framer(sender).feed(bytes, origin);
      return;
    }
    pieces.add(new Piece(bytes, origin));
    held.writeBytes(bytes);
    if (held.size() - tried >= 2 * WINDOW) {
      seek(false);
    }
  }

  /** The caller finishes the framer. */
  void finish() {
    if (!found) {
      seek(true);
    }
  }

  private void seek(boolean last) {
    byte[] bytes = held.toByteArray();
    Sender side = sender == null ? context.options().sender() : sender;
    for (; tried < bytes.length - (last ? 0 : WINDOW); tried++) {
      if (patience.left == 0 && dropped + tried > 0) {
        continue;
      }
      patience.left = Math.max(0, patience.left - 1);
      byte[] window = Arrays.copyOfRange(bytes, tried, Math.min(bytes.length, tried + WINDOW));
      boolean whole = last && tried + WINDOW >= bytes.length;
      if (Trial.framing(context.game(), context.options(), side, window, whole)
          .startsSurely(context.options())) {
        found = true;
        patience.left = Patience.PLACES;
        break;
      }
    }
    if ((found || last) && dropped + tried > 0) {
      context
          .sink()
          .problem(
              gap,
              "skipped " + (dropped + tried)
                  + " bytes after the gap, in which no packet was found");
    }
    passOn();
  }

  /** Drops the pieces that were tried, and hands the rest to the framer if a start was found. */
  private void passOn() {
    List<Piece> all = List.copyOf(pieces);
    int skip = tried;
    dropped += tried;
    tried = 0;
    pieces.clear();
    held.reset();
    for (Piece piece : all) {
      int from = Math.min(skip, piece.bytes.length);
      skip -= from;
      if (from < piece.bytes.length) {
        feed(Arrays.copyOfRange(piece.bytes, from, piece.bytes.length), piece.origin);
      }
    }
  }
}
