package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.Transport;
import org.jspecify.annotations.Nullable;

/**
 * The stages of one direction of a connection: {@link Decipher}, {@link Cutter}, and {@link Seeker}
 * once the frame boundary is lost. Its {@link Driver} may replace any of them between two frames.
 */
public final class Chain {
  private static final int LONGEST_FRAME = Limits.PACKET_BYTES + Limits.FRAME_OVERHEAD;

  /** What a capture, a live connection or a proxy does with the chain's results. */
  public interface Driver {
    /** The frame has left the chain, so a change of stage applies from the next one. */
    void packet(Packet packet);

    /** No frame starts at the front of {@link #waiting}. Unless this throws, the next is sought. */
    void broken(String why);

    /**
     * Asked before each search and each frame. A driver that must first guess the cipher looks at
     * {@link #waiting}, and says no until it has set the stages.
     *
     * @param last whether no more bytes will come
     */
    default boolean admits(boolean last) {
      return true;
    }

    /** The boundary has been found again, after so many bytes that were captured. */
    default void found(long skipped, boolean startMissing) {}

    /** Whether the peer may be waiting for an answer to the last byte that it sent. */
    default boolean live() {
      return false;
    }
  }

  private final Driver driver;
  private final Patience patience = new Patience();
  private final Backlog enciphered = new Backlog();
  private final Backlog waiting = new Backlog();
  private @Nullable Decipher cipher;
  private boolean frameByFrame;
  private Cutter cutter;
  private Seeker seeker = Seeker.NEVER;
  private boolean atBoundary = true;
  private boolean startMissing;
  private boolean stopped;
  private long skipped;
  private Origin origin = Origin.NONE;

  public Chain(Cutter cutter, Driver driver) {
    this.cutter = cutter;
    this.driver = driver;
  }

  public void cutWith(Cutter next) {
    cutter = next;
    patience.reset();
  }

  public void seekWith(Seeker next) {
    seeker = next;
  }

  /** Decrypts all that has not been decrypted yet, and all that follows, as it comes. */
  public void decipher(Decipher next) {
    change(next, false);
    open(enciphered.size());
  }

  /** Decrypts the bytes that are yet to come. Those that have come were sent before the key was known. */
  public void decipherFromNowOn(Decipher next) {
    open(enciphered.size());
    cipher = next;
    frameByFrame = false;
  }

  /** Decrypts no byte beyond the frame being cut, so that the cipher or its key may change there. */
  public void decipherFrameByFrame(Decipher next) {
    change(next, true);
  }

  /** Leaves the bytes that have not been decrypted as they are, in {@link #waiting}. */
  public void stopDeciphering() {
    change(null, false);
    open(enciphered.size());
  }

  private void change(@Nullable Decipher next, boolean lazily) {
    if (cipher == null) {
      enciphered.add(waiting.bytes(), waiting.start(), waiting.end());
      waiting.drop(waiting.size());
    }
    cipher = next;
    frameByFrame = lazily;
    patience.reset();
  }

  private void open(int length) {
    int from = enciphered.start();
    int to = from + Math.min(length, enciphered.size());
    byte[] bytes = enciphered.bytes();
    waiting.add(bytes, from, cipher == null ? to : cipher.open(bytes, from, to));
    enciphered.drop(to - from);
  }

  /** Takes the next bytes of the stream, and leaves them unchanged. */
  public void feed(byte[] bytes, int from, int to, Origin found) {
    origin = found;
    if (!stopped) {
      (cipher == null ? waiting : enciphered).add(bytes, from, to);
      run(false, driver.live());
    }
  }

  /** Bytes are missing: so many, or {@link Transport.Conversation#UNKNOWN} at the start. */
  public void gap(long missing) {
    if (patience.needed() > 0) {
      run(false, true);
    }
    startMissing |= missing == Transport.Conversation.UNKNOWN;
    if (cipher != null) {
      cipher.skip(enciphered.size() + Math.max(0, missing));
    }
    enciphered.drop(enciphered.size());
    waiting.drop(waiting.size());
    loseBoundary();
    seeker.distrust(skipped + (cipher == null ? 0 : cipher.garbled()));
  }

  /** No more bytes will come. Those that make no frame stay, for the driver to report. */
  public void finish() {
    run(true, true);
    open(enciphered.size());
  }

  /** Drops what is held, and all that follows. */
  public void stop() {
    stopped = true;
    enciphered.drop(enciphered.size());
    waiting.drop(waiting.size());
  }

  private void run(boolean last, boolean urgent) {
    boolean moved = true;
    while (moved && unread() > 0) {
      if (!frameByFrame || !atBoundary) {
        open(enciphered.size());
      }
      moved = driver.admits(last) && !stopped && (atBoundary ? cut(urgent) : seek(last));
    }
  }

  /** Returns whether there may be more to do. */
  private boolean cut(boolean urgent) {
    open(Math.max(0, Math.max(1, patience.needed()) - waiting.size()));
    int present = waiting.size();
    if (present == 0 || !patience.worthTrying(present, urgent)) {
      boolean more = enciphered.size() > 0;
      open(more && present >= patience.needed() ? 1 : 0);
      return more;
    }
    Cut cut = cutter.cut(waiting.bytes(), waiting.start(), waiting.end());
    if (cut instanceof Cut.Frame frame && frame.length() > 0) {
      Packet packet = cutter.take(frame, waiting.bytes(), waiting.start(), origin);
      waiting.drop(frame.length());
      patience.reset();
      driver.packet(packet);
    } else if (cut instanceof Cut.Partial partial && worthWaitingFor(partial)) {
      patience.waitFor(partial, present);
      return enciphered.size() > 0;
    } else {
      driver.broken(why(cut));
      waiting.drop(Math.min(1, waiting.size()));
      loseBoundary();
    }
    return true;
  }

  public static boolean worthWaitingFor(Cut.Partial partial) {
    return partial.atLeast() <= LONGEST_FRAME;
  }

  /** What is wrong with a cut that gives no packet and is not worth waiting for. */
  public static String why(Cut cut) {
    return cut instanceof Cut.Broken broken
        ? broken.why()
        : cut instanceof Cut.Partial
            ? "the frame is over the limit of " + Limits.PACKET_BYTES + " bytes"
            : "the frame takes no bytes";
  }

  private void loseBoundary() {
    atBoundary = false;
    patience.reset();
    seeker.restart();
    skipped = startMissing ? skipped : 0;
  }

  private boolean seek(boolean last) {
    int start = last
        ? seeker.last(waiting.bytes(), waiting.start(), waiting.end(), skipped)
        : seeker.next(waiting.bytes(), waiting.start(), waiting.end(), skipped);
    skip(start >= 0 ? start - waiting.start() : Math.max(0, waiting.size() - seeker.window()));
    if (start < 0) {
      return false;
    }
    boolean first = startMissing;
    atBoundary = true;
    startMissing = false;
    driver.found(skipped, first);
    return true;
  }

  /** Gives up the first bytes of {@link #waiting} while the boundary is lost. */
  public void skip(int length) {
    waiting.drop(length);
    skipped += length;
  }

  /** The bytes that are next to be cut: decrypted ones, or with no cipher set, those that came. */
  public Backlog waiting() {
    return waiting;
  }

  /** How many bytes have come that are in no packet yet. */
  public int unread() {
    return waiting.size() + enciphered.size();
  }

  /** The memory that they take. */
  public int held() {
    return waiting.bytes().length + enciphered.bytes().length;
  }

  /** Whether a frame starts at the front of {@link #waiting}. */
  public boolean atBoundary() {
    return atBoundary;
  }

  /** Whether the capture starts mid-stream, and no frame has been found in it yet. */
  public boolean startMissing() {
    return startMissing;
  }

  /** How many bytes the current search has given up. */
  public long skipped() {
    return skipped;
  }

  /** Where the latest bytes came from. */
  public Origin origin() {
    return origin;
  }
}
