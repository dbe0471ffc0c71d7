package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.internal.stage.StreamReport;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Transport;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A captured connection. It follows the classic cipher, and recognises the later ones. */
final class HabboConversation implements Transport.Conversation {

  private static final Pattern CIPHER_LETTERS = Pattern.compile("[A-Za-z0-9+/]++");
  /** A plain server message this long has a byte that is no cipher letter. */
  private static final int LONGEST_DOUBT = 2048;

  private final HabboTransport transport;
  private final StreamReport report;
  private final Side client = new Side(Sender.CLIENT);
  private final Side server = new Side(Sender.SERVER);
  private @Nullable Boolean flash;
  private byte @Nullable [] secretKey;

  HabboConversation(HabboTransport transport) {
    this.transport = transport;
    this.report = new StreamReport(transport.sink());
    Patch patch = transport.options().patch(transport.game());
    flash = patch == null ? null : FlashFraming.covers(patch);
  }

  private Side side(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  @Override
  public void data(Sender sender, byte[] bytes, int from, int to, Origin origin) {
    if (flash == null) {
      flash = bytes[from] != '@' && Bytes.indexOf(bytes, from, to, 0) >= 0;
    }
    side(sender).data(Arrays.copyOfRange(bytes, from, to), origin);
  }

  @Override
  public void gap(Sender sender, long missing) {
    side(sender).gap(missing);
  }

  @Override
  public int held(Sender sender) {
    return side(sender).waiting.bytes().length;
  }

  @Override
  public void close() {
    server.close();
    client.close();
  }

  private final class Side {
    private final Sender sender;
    private final Backlog waiting = new Backlog();
    private @Nullable ClassicCipher cipher;
    private boolean atBoundary = true;
    private boolean startMissing;
    private boolean closed;
    private long skipped;
    private Origin origin = Origin.NONE;

    Side(Sender sender) {
      this.sender = sender;
    }

    private HabboFrames frames() {
      return new HabboFrames(Boolean.TRUE.equals(flash), sender);
    }

    void data(byte[] bytes, Origin found) {
      origin = found;
      byte[] plain = cipher == null ? bytes : cipher.open(bytes);
      waiting.add(plain, 0, closed ? 0 : plain.length);
      while (waiting.size() > 0 && (atBoundary || seek()) && !mayBeEnciphered()) {
        int length = frames().length(waiting.bytes(), waiting.start(), waiting.end());
        if (length == 0) {
          return;
        }
        if (length > 0) {
          emit(waiting.take(length));
        } else {
          report.problem(
              origin,
              Boolean.TRUE.equals(flash)
                  ? laterCipher()
                  : "a " + sender + " message has a broken header; skipping to the next whole one");
          atBoundary = false;
          waiting.drop(1);
        }
      }
    }

    /** Holds back bytes that could be cipher text until they show what they are. */
    private boolean mayBeEnciphered() {
      if (cipher != null
          || Boolean.TRUE.equals(flash)
          || waiting.bytes()[waiting.start()] == '@'
          || secretKey == null && sender == Sender.SERVER) {
        return false;
      }
      byte[] text = waiting.peek(LONGEST_DOUBT);
      if (!CIPHER_LETTERS.matcher(new String(text, ISO_8859_1)).matches()) {
        return false;
      }
      if (secretKey != null
          && ClassicCipher.isCipherText(text)
          && frames().startsPlausibly(new ClassicCipher(secretKey).open(text))) {
        cipher = new ClassicCipher(secretKey);
        byte[] plain = cipher.open(waiting.take(waiting.size()));
        waiting.add(plain, 0, plain.length);
        return false;
      }
      if (text.length >= (sender == Sender.CLIENT ? 64 : LONGEST_DOUBT)) {
        giveUp();
      }
      return true;
    }

    private String laterCipher() {
      return "the " + sender
          + "'s data is enciphered, and no key in the capture opens it: later clients agree on theirs by Diffie-Hellman. Turn the cipher off on your own server, or read a log from G-Earth";
    }

    private void giveUp() {
      report.problem(origin, laterCipher());
      waiting.drop(waiting.size());
      closed = true;
    }

    private boolean seek() {
      int start = frames()
          .next(waiting.bytes(), waiting.start(), waiting.end(), startMissing && skipped == 0);
      int dropped =
          start >= 0 ? start - waiting.start() : Math.max(0, waiting.size() - LONGEST_DOUBT);
      waiting.drop(dropped);
      skipped += dropped;
      atBoundary = start >= 0;
      if (atBoundary && startMissing) {
        report.midStream(origin, skipped);
      }
      startMissing &= !atBoundary;
      return atBoundary && waiting.size() > 0;
    }

    private void emit(byte[] frame) {
      Packet packet = frames().packet(transport.game(), frame, origin);
      if (sender == Sender.SERVER
          && packet.id() == ShockwaveFraming.SECRET_KEY
          && packet.framing() instanceof ShockwaveFraming) {
        byte[] body = packet.body();
        secretKey = body.length > 0 && body[body.length - 1] == 2
            ? Arrays.copyOf(body, body.length - 1)
            : body;
      }
      transport.sink().packet(packet);
    }

    void gap(long missing) {
      startMissing |= missing == UNKNOWN;
      atBoundary = false;
      waiting.drop(waiting.size());
      if (cipher != null) {
        cipher.skip(missing);
      }
    }

    void close() {
      if (waiting.size() == 0) {
        return;
      }
      boolean cipherText = cipher == null
          && waiting.size() > 4
          && CIPHER_LETTERS
              .matcher(new String(waiting.peek(LONGEST_DOUBT), ISO_8859_1))
              .matches();
      if (cipherText && (sender == Sender.CLIENT || secretKey != null || !atBoundary)) {
        giveUp();
      } else if (atBoundary) {
        report.cutOff(origin, sender, waiting.size());
      } else if (startMissing) {
        report.midStream(origin, waiting.size());
      }
    }
  }
}
