package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.internal.stage.Chain;
import dev.wirelore.core.internal.stage.LengthSeeker;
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
  private final Side client;
  private final Side server;
  private boolean eraIsKnown;
  private byte @Nullable [] secretKey;

  HabboConversation(HabboTransport transport) {
    this.transport = transport;
    this.report = new StreamReport(transport.sink());
    Patch patch = transport.options().patch(transport.game());
    client = new Side(Sender.CLIENT);
    server = new Side(Sender.SERVER);
    if (patch != null) {
      setEra(FlashFraming.covers(patch));
    }
  }

  private void setEra(boolean flash) {
    eraIsKnown = true;
    client.setEra(flash);
    server.setEra(flash);
  }

  private Side side(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  @Override
  public void data(Sender sender, byte[] bytes, int from, int to, Origin origin) {
    if (!eraIsKnown) {
      setEra(bytes[from] != '@' && Bytes.indexOf(bytes, from, to, 0) >= 0);
    }
    side(sender).chain.feed(bytes, from, to, origin);
  }

  @Override
  public void gap(Sender sender, long missing) {
    side(sender).chain.gap(missing);
  }

  @Override
  public int held(Sender sender) {
    return side(sender).chain.held();
  }

  @Override
  public void close() {
    server.close();
    client.close();
  }

  private final class Side implements Chain.Driver {
    private final Sender sender;
    private final Chain chain;
    private HabboCutter cutter;
    private boolean deciphered;

    Side(Sender sender) {
      this.sender = sender;
      cutter = HabboCutter.of(transport.game(), false, sender);
      chain = new Chain(cutter, this);
    }

    void setEra(boolean flash) {
      cutter = HabboCutter.of(transport.game(), flash, sender);
      chain.cutWith(cutter);
      chain.seekWith(
          cutter.closes()
              ? new HabboSeeker(chain::startMissing)
              : new LengthSeeker(cutter, cutter::likeHeader, transport::fits));
    }

    /** Holds back bytes that could be cipher text until they show what they are. */
    @Override
    public boolean admits(boolean last) {
      Backlog waiting = chain.waiting();
      if (deciphered
          || cutter.flash()
          || !chain.atBoundary()
          || waiting.bytes()[waiting.start()] == '@'
          || secretKey == null && sender == Sender.SERVER
          || !mayBeCipherText()) {
        return true;
      }
      byte[] text = waiting.peek(LONGEST_DOUBT);
      if (secretKey != null && ClassicCipher.isCipherText(text) && opensToFrame(secretKey, text)) {
        deciphered = true;
        chain.decipher(new ClassicCipher(secretKey));
        return true;
      }
      if (text.length >= (sender == Sender.CLIENT ? 64 : LONGEST_DOUBT)) {
        giveUp();
      }
      return false;
    }

    private boolean mayBeCipherText() {
      return CIPHER_LETTERS
          .matcher(new String(chain.waiting().peek(LONGEST_DOUBT), ISO_8859_1))
          .matches();
    }

    private boolean opensToFrame(byte[] key, byte[] text) {
      byte[] plain = text.clone();
      int end = new ClassicCipher(key).open(plain, 0, plain.length);
      Cut cut = cutter.cut(plain, 0, end);
      return sender == Sender.SERVER
          ? cut instanceof Cut.Frame
          : end >= cutter.header() && plain[0] == '@' && !(cut instanceof Cut.Broken);
    }

    private String laterCipher() {
      return "the " + sender
          + "'s data is enciphered, and no key in the capture opens it: later clients agree on theirs by Diffie-Hellman. Turn the cipher off on your own server, or read a log from G-Earth";
    }

    private void giveUp() {
      report.problem(chain.origin(), laterCipher());
      chain.stop();
    }

    @Override
    public void packet(Packet packet) {
      if (cutter.closes() && packet.id() == ShockwaveFraming.SECRET_KEY) {
        byte[] body = packet.body();
        secretKey = body.length > 0 && body[body.length - 1] == 2
            ? Arrays.copyOf(body, body.length - 1)
            : body;
      }
      transport.sink().packet(packet);
    }

    @Override
    public void broken(String why) {
      report.problem(
          chain.origin(),
          cutter.flash()
              ? laterCipher()
              : "a " + sender + " message has a broken header; skipping to the next whole one");
    }

    @Override
    public void found(long skipped, boolean startMissing) {
      report.found(chain, sender, skipped, startMissing);
    }

    void close() {
      chain.finish();
      int unread = chain.unread();
      if (unread == 0) {
        return;
      }
      if (!deciphered
          && unread > 4
          && mayBeCipherText()
          && (sender == Sender.CLIENT || secretKey != null || !chain.atBoundary())) {
        giveUp();
      } else if (chain.atBoundary()) {
        report.cutOff(chain.origin(), sender, unread);
      } else {
        report.neverFound(chain, sender);
      }
    }
  }
}
