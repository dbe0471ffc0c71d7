package dev.wirelore.conquer.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One direction of a captured connection. Nothing is shown until a guess at its cipher has produced a whole, valid record. */
final class ConquerStream {
  private static final int HEADER = ConquerFraming.HEADER;
  /** How much is kept while looking for the start of a message. */
  private static final int SEARCH_WINDOW = 4096;

  private static final int GIVE_UP_AFTER = 64;
  private final ConquerConversation conversation;
  private final ConquerTransport transport;
  private final Sender sender;
  /** Enciphered while {@code guess} is null, and plain after that. */
  private final Backlog waiting = new Backlog();

  private @Nullable Guess guess;
  private StreamCipher cipher = StreamCipher.NONE;
  /** The framing of the exchange record, once that has been read. */
  private @Nullable ConquerFraming exchanged;

  private boolean atBoundary = true;
  private boolean startMissing;
  /** Where {@code waiting} starts in the stream, while the cipher is unknown. */
  private long offset;

  private long skipped;
  private int attempts;
  private Origin origin = Origin.NONE;

  ConquerStream(ConquerConversation conversation, Sender sender) {
    this.conversation = conversation;
    this.transport = conversation.transport;
    this.sender = sender;
  }

  void data(byte[] bytes, int from, int to, Origin found) {
    origin = found;
    if (attempts > GIVE_UP_AFTER) {
      return;
    }
    waiting.add(bytes, from, to);
    if (guess == null) {
      identify(false);
    } else {
      cipher.apply(waiting.bytes(), waiting.end() - (to - from), waiting.end());
    }
    cut();
  }

  void gap(long missing) {
    startMissing |= missing == Transport.Conversation.UNKNOWN;
    offset = startMissing ? Transport.Conversation.UNKNOWN : offset + waiting.size() + missing;
    waiting.drop(waiting.size());
    cipher.skip(Math.max(0, missing));
    atBoundary = false;
  }

  int held() {
    return waiting.bytes().length;
  }

  private void identify(boolean last) {
    List<Guess> session = exchanged == null
        ? List.of()
        : transport.afterExchange(
            sender, Objects.requireNonNullElse(conversation.relayed, exchanged), conversation.exchange);
    boolean undecided = !atBoundary;
    boolean footerMayFollow = false;
    for (Guess each : !atBoundary
        ? transport.anywhere(sender, offset, session)
        : exchanged == null ? transport.atStart(sender) : session) {
      StreamCipher tried = each.cipher().get();
      byte[] plain = tried.applied(waiting.peek(Integer.MAX_VALUE));
      int length = atBoundary
          ? each.test(plain, sender, transport::knownId)
          : each.seek(plain, 0, plain.length, sender, transport::knownId) < 0 ? Guess.UNDECIDED : 0;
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
        adopt(each, length, last);
        return;
      }
    }
    if (!atBoundary) {
      forgetOldBytes();
    }
    if (!undecided || !atBoundary && ++attempts > GIVE_UP_AFTER) {
      giveUp();
    }
  }

  /** {@code length} is that of the first record, or 0 in mid-stream. */
  private void adopt(Guess right, int length, boolean last) {
    cipher = right.cipher().get();
    byte[] first = cipher.applied(waiting.take(length));
    if (right.exchange()) {
      exchanged = right.framing();
      conversation.exchange.read(sender, first);
      transport.sink.packet(new Packet(
          exchanged, sender, Packet.NO_ID, first, 0, length - Footer.LENGTH, origin, null));
      cipher = StreamCipher.NONE;
      if (waiting.size() > 0) {
        identify(last);
      }
      return;
    }
    guess = right;
    if (cipher instanceof TqCipher tq
        && length > 0
        && !ConquerFraming.isAccountMessage(Bytes.u16le(first, 2), first)) {
      guess = new Guess(right.cipher(), transport.tqGame(), false, null);
      if (sender == Sender.CLIENT
          && length >= 12
          && Bytes.u16le(first, 2) == ConquerFraming.CONNECT) {
        tq.switchKey(first);
        if (conversation.stream(Sender.SERVER).cipher instanceof TqCipher servers) {
          servers.restart();
        }
      }
    }
    cipher.apply(waiting.bytes(), waiting.start(), waiting.end());
    if (length > 0) {
      emit(guess.framing(), first);
    }
  }

  private void cut() {
    Guess known = guess;
    while (known != null && (atBoundary || seek(known)) && waiting.size() >= HEADER) {
      int length = Bytes.u16le(waiting.bytes(), waiting.start());
      int whole = length + (known.footer() ? Footer.LENGTH : 0);
      if (length >= HEADER && waiting.size() < whole) {
        return;
      }
      atBoundary = length >= HEADER
          && (!known.footer()
              || Footer.at(waiting.bytes(), waiting.start() + length, waiting.end()) != null);
      if (atBoundary) {
        emit(known.framing(), waiting.take(whole));
      } else {
        transport.sink.problem(
            origin,
            "a " + sender + " message has "
                + (length < HEADER
                    ? "the impossible length " + length
                    : "no footer after its " + length + " bytes")
                + "; skipping to the next whole one");
        waiting.drop(1);
      }
    }
  }

  private boolean seek(Guess known) {
    int start =
        known.seek(waiting.bytes(), waiting.start(), waiting.end(), sender, transport::knownId);
    atBoundary = start >= 0;
    if (!atBoundary) {
      forgetOldBytes();
      return false;
    }
    if (startMissing) {
      conversation.report.midStream(origin, skipped + start - waiting.start());
    }
    startMissing = false;
    waiting.drop(start - waiting.start());
    return true;
  }

  private void forgetOldBytes() {
    int old = Math.max(0, waiting.size() - SEARCH_WINDOW);
    waiting.drop(old);
    skipped += old;
    offset += startMissing ? 0 : old;
  }

  private void emit(ConquerFraming framing, byte[] message) {
    Packet packet = framing.packet(sender, message, origin);
    if (packet.id() == ConquerFraming.CONNECT_EX && message.length >= 12) {
      transport.handOver = message;
    }
    transport.sink.packet(packet);
  }

  private void giveUp() {
    attempts = GIVE_UP_AFTER + 1;
    waiting.drop(waiting.size());
    String ownServer =
        "have your own server log its session key, shared secret or private value, and give that with --key";
    conversation.report.problem(
        origin,
        exchanged != null
            ? "what follows the key exchange is under a session key that is not in the capture; "
                + ownServer
            : !atBoundary
                ? "this Conquer connection is enciphered and its start is missing. Capture it from its first byte; from patch 5018 on, "
                    + ownServer
                : "no known cipher opens this Conquer connection. If the server has its own opening key (16 characters, beside its Diffie-Hellman code), give it with --opening-key");
  }

  void close() {
    if (guess == null && waiting.size() > 0) {
      identify(true);
      cut();
    }
    if (waiting.size() == 0) {
      return;
    }
    boolean plainStart = atBoundary
        && exchanged == null
        && ConquerFraming.plausible(waiting.bytes(), waiting.start(), waiting.end());
    if (guess == null && !plainStart) {
      giveUp();
    } else if (atBoundary) {
      conversation.report.cutOff(origin, sender, waiting.size());
    }
  }
}
