package dev.wirelore.conquer.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.internal.stage.Chain;
import dev.wirelore.core.internal.stage.Seeker;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One direction of a captured connection. Nothing is shown until a guess at its cipher has produced a whole, valid record. */
final class ConquerStream implements Chain.Driver {
  private static final int GIVE_UP_AFTER = 64;
  private static final int GIVE_UP_BYTES = 1024;
  private static final String MENDED =
      "a gap left its length garbled by the cipher, so the length was restored from where its footer stands";
  private final ConquerConversation conversation;
  private final ConquerTransport transport;
  private final Sender sender;

  /** What waits in it is enciphered while {@code guess} is null. */
  private final Chain chain;

  private @Nullable Guess guess;
  private StreamCipher cipher = StreamCipher.NONE;

  /** Whether the next message is the first under the TQ cipher, after which its key may change. */
  private boolean mayChangeKey;

  /** The framing of the exchange record, once that has been read. */
  private @Nullable ConquerFraming exchanged;

  /** Where the waiting bytes start in the stream, while the cipher is unknown. */
  private long offset;

  private int attempts;
  private Seeker seeker = Seeker.NEVER;
  private boolean nextIsMended;

  ConquerStream(ConquerConversation conversation, Sender sender) {
    this.conversation = conversation;
    this.transport = conversation.transport;
    this.sender = sender;
    chain = new Chain(new MessageCutter(transport.tqGame(), sender, true), this);
  }

  void data(byte[] bytes, int from, int to, Origin found) {
    chain.feed(bytes, from, to, found);
  }

  void gap(long missing) {
    offset += chain.unread() + missing;
    chain.gap(missing);
    offset = chain.startMissing() ? Transport.Conversation.UNKNOWN : offset;
  }

  int held() {
    return chain.held();
  }

  @Override
  public boolean admits(boolean last) {
    if (guess == null) {
      identify(last);
    }
    return guess != null;
  }

  private void identify(boolean last) {
    boolean atBoundary = chain.atBoundary();
    List<Guess> session = exchanged == null
        ? List.of()
        : transport.afterExchange(
            sender,
            Objects.requireNonNullElse(conversation.relayed, exchanged),
            conversation.exchange);
    boolean undecided = !atBoundary;
    boolean footerMayFollow = false;
    for (Guess each : !atBoundary
        ? transport.anywhere(sender, offset, session)
        : exchanged == null ? transport.atStart(sender) : session) {
      StreamCipher tried = each.cipher().get();
      int garbled = tried.garbled();
      byte[] plain = tried.applied(chain.waiting().peek(Integer.MAX_VALUE));
      int length = atBoundary
          ? each.test(plain, sender, transport::knownId)
          : holdsMessage(each, plain, garbled, last) ? 0 : Guess.UNDECIDED;
      // A plain message may yet be followed by a footer.
      boolean wait = tried == StreamCipher.NONE
          && !each.footer()
          && footerMayFollow
          && atBoundary
          && !last
          && length > 0
          && !transport.lacksFooter(plain);
      undecided |= length == Guess.UNDECIDED;
      footerMayFollow |= length == Guess.UNDECIDED && !each.exchange();
      if (length >= 0 && !wait) {
        adopt(each, plain);
        return;
      }
    }
    if (!atBoundary) {
      forgetOldBytes();
    }
    if (!undecided || !atBoundary && ++attempts > GIVE_UP_AFTER && seen() > GIVE_UP_BYTES) {
      giveUp();
    }
  }

  private long seen() {
    return chain.skipped() + chain.unread();
  }

  private boolean holdsMessage(Guess tried, byte[] plain, int garbled, boolean last) {
    if (!tried.footer() && FooterSeeker.showsFooter(plain)) {
      return false;
    }
    Seeker trial = tried.seeker(sender, transport);
    trial.distrust(chain.skipped() + garbled);
    int start = last
        ? trial.last(plain, 0, plain.length, chain.skipped())
        : trial.next(plain, 0, plain.length, chain.skipped());
    // One bare message may yet be followed by a footer.
    return start >= 0
        && (tried.footer()
            || last
            || start + Header.claimedLength(plain, start) + Footer.LENGTH <= plain.length);
  }

  private void adopt(Guess right, byte[] plain) {
    guess = right;
    cipher = right.cipher().get();
    mayChangeKey =
        cipher instanceof TqCipher && chain.atBoundary() && !ConquerFraming.isAccountMessage(plain);
    ConquerFraming framing = mayChangeKey ? transport.tqGame() : right.framing();
    chain.cutWith(
        right.exchange()
            ? new ExchangeCutter(framing, sender)
            : new MessageCutter(framing, sender, true));
    seeker = right.seeker(sender, transport);
    seeker.distrust(chain.skipped() + cipher.garbled());
    chain.seekWith(seeker);
    if (right.exchange() || mayChangeKey) {
      chain.decipherFrameByFrame(cipher);
    } else if (cipher != StreamCipher.NONE) {
      chain.decipher(cipher);
    }
  }

  @Override
  public void packet(Packet packet) {
    if (packet.id() == Packet.NO_ID) {
      exchanged = Objects.requireNonNull(guess).framing();
      conversation.exchange.read(sender, packet.bytes());
      guess = null;
      cipher = StreamCipher.NONE;
      chain.stopDeciphering();
    } else if (mayChangeKey) {
      mayChangeKey = false;
      followConnect(packet);
      chain.decipher(cipher);
    }
    if (packet.id() == ConquerFraming.CONNECT_EX && TqCipher.holdsKey(packet)) {
      transport.handOver = packet.bytes();
    }
    transport.sink.packet(nextIsMended ? Hinted.of(packet).suspecting(MENDED).on(packet) : packet);
    nextIsMended = false;
  }

  private void followConnect(Packet first) {
    if (TqCipher.changesKey(first)) {
      ((TqCipher) cipher).switchKey(first.bytes());
      if (conversation.stream(Sender.SERVER).cipher instanceof TqCipher servers) {
        servers.restart();
      }
    }
  }

  @Override
  public void broken(String why) {
    int length = Header.claimedLength(chain.waiting().bytes(), chain.waiting().start());
    transport.sink.problem(
        chain.origin(),
        "a " + sender + " message has "
            + (length < Header.LENGTH
                ? "the impossible length " + length
                : "no footer after its " + length + " bytes")
            + "; skipping to the next whole one");
  }

  @Override
  public void found(long skipped, boolean startMissing) {
    nextIsMended = seeker instanceof FooterSeeker footers && footers.mendedLength();
    conversation.report.found(chain, sender, skipped, startMissing);
  }

  private void forgetOldBytes() {
    int old = Math.max(0, chain.unread() - Seeker.NEVER.window());
    chain.skip(old);
    offset += chain.startMissing() ? 0 : old;
  }

  private void giveUp() {
    chain.stop();
    String ownServer =
        "have your own server log its session key, shared secret or private value, and give that with --key";
    conversation.report.problem(
        chain.origin(),
        exchanged != null
            ? "what follows the key exchange is under a session key that is not in the capture; "
                + ownServer
            : !chain.atBoundary()
                ? "this Conquer connection is enciphered and its start is missing. Capture it from its first byte; from patch 5018 on, "
                    + ownServer
                : "no known cipher opens this Conquer connection. If the server has its own opening key (16 characters, beside its Diffie-Hellman code), give it with --opening-key");
  }

  void close() {
    chain.finish();
    Backlog waiting = chain.waiting();
    if (waiting.size() == 0) {
      return;
    }
    boolean plainStart = chain.atBoundary()
        && exchanged == null
        && Header.plausible(waiting.bytes(), waiting.start(), waiting.end());
    if (guess == null && !plainStart && !FooterSeeker.showsFooter(waiting.peek(waiting.size()))) {
      giveUp();
    } else if (chain.atBoundary()) {
      conversation.report.cutOff(chain.origin(), sender, waiting.size());
    } else {
      conversation.report.neverFound(chain, sender);
    }
  }
}
