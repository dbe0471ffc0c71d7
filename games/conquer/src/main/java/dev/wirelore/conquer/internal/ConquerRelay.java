package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Relay;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes two things, and passes every other byte on as it is: it runs its own key exchange with each
 * side, and it puts the proxy's address into the account server's hand-over. Bytes wait only where
 * they may have to change.
 */
final class ConquerRelay implements Relay {
  private static final int MOST_HELD = 1 << 20;
  private final Game game;
  private final ReadOptions options;
  private final @Nullable Patch patch;
  private final Ends ends;
  private final MessageCutter accountMessages;
  private final KeyExchange exchange = new KeyExchange();
  private final BigInteger privateValue = KeyExchange.privateValue(new SecureRandom());
  private final Direction client = new Direction(Sender.CLIENT);
  private final Direction server = new Direction(Sender.SERVER);
  private Phase phase = Phase.GREETING;
  private boolean clientSpoke;

  /** How many bytes of account messages the server has sent. */
  private int passed;

  /** The eras that the offer leaves open, the likeliest first. */
  private List<Era> eras = List.of();

  private enum Phase {
    /** The server may yet send an offer or a hand-over. */
    GREETING,
    /** The server's bytes wait, since their key depends on the client's answer. */
    AWAITING_ANSWER,
    /** The first message will show how the session key is made. */
    AWAITING_MESSAGE,
    PASSING
  }

  private final class Direction {
    final Sender sender;
    final Backlog held = new Backlog();

    /** How many of the held bytes have gone on already. */
    int ahead;

    /** What the proxy shares with this sender. */
    byte[] secret = {};

    StreamCipher opening = StreamCipher.NONE;
    StreamCipher sealing = StreamCipher.NONE;

    Direction(Sender sender) {
      this.sender = sender;
    }

    /** Passes on the first bytes, which will not change whatever they turn out to be. */
    void sendAhead(int length) {
      byte[] first = held.peek(length);
      send(first, first);
      ahead = Math.max(ahead, first.length);
    }

    void replace(int length, byte[] replacement) {
      send(replacement, held.take(length));
      ahead = Math.max(0, ahead - length);
    }

    void pass() {
      byte[] plain = opening.applied(held.take(held.size()));
      send(sealing.applied(plain), plain);
      ahead = 0;
    }

    private void send(byte[] forwarded, byte[] observed) {
      if (ahead < observed.length) {
        ends.forward(sender, Arrays.copyOfRange(forwarded, ahead, forwarded.length));
        ends.observe(sender, Arrays.copyOfRange(observed, ahead, observed.length));
      }
    }
  }

  ConquerRelay(Game game, ReadOptions options, Ends ends) {
    this.game = game;
    this.options = options;
    this.patch = options.patch(game);
    this.ends = ends;
    accountMessages = new MessageCutter(ConquerFraming.unsure(game), Sender.SERVER, false);
  }

  @Override
  public void data(Sender sender, byte[] bytes) {
    Direction direction = sender == Sender.CLIENT ? client : server;
    direction.held.add(bytes, 0, bytes.length);
    if (phase == Phase.GREETING && sender == Sender.CLIENT) {
      clientSpoke = true;
      client.pass();
      return;
    }
    for (boolean more = true; more && phase == Phase.GREETING; ) {
      more = examineGreeting();
    }
    if (phase == Phase.AWAITING_ANSWER) {
      examineAnswer();
    }
    if (phase == Phase.AWAITING_MESSAGE) {
      examineFirstMessage(direction);
    }
    if (phase == Phase.PASSING) {
      client.pass();
      server.pass();
    } else if (direction.held.size() > MOST_HELD) {
      throw new PacketException("the server keeps sending, but the key exchange is not finished");
    }
  }

  @Override
  public void close() {
    if (phase == Phase.AWAITING_MESSAGE && client.held.size() + server.held.size() > 0) {
      startSession(eras.get(0));
    }
    // A client that has finished sending may still be owed a hand-over.
    if (phase != Phase.GREETING || server.held.size() > server.ahead) {
      client.pass();
      server.pass();
    }
  }

  /** Returns whether it used up a message, so that there may be another. */
  private boolean examineGreeting() {
    byte[] held = server.held.peek(ExchangeRecord.LONGEST);
    // An offer starts with random bytes, which may pass for a header, so it is looked for first.
    boolean mayOffer = passed == 0 && !clientSpoke;
    if (mayOffer && examineOffer(held)) {
      return false;
    }
    for (boolean enciphered : new boolean[] {false, true}) {
      byte[] plain = accountCipher(enciphered, TqCipher.opening(Sender.SERVER)).applied(held);
      if (plain.length < Header.LENGTH
          || !ConquerFraming.isAccountMessage(plain)
          || Header.claimedLength(plain, 0) >= ExchangeRecord.MAX_LENGTH) {
        continue;
      }
      Cut cut = accountMessages.cut(plain, 0, plain.length);
      if (cut instanceof Cut.Frame frame) {
        passAccountMessage(accountMessages.take(frame, plain, 0, Origin.NONE), enciphered);
        return true;
      }
      if (cut instanceof Cut.Partial partial) {
        server.sendAhead(
            partial.id() == ConquerFraming.CONNECT_EX ? partial.bodyStart() : plain.length);
        return false;
      }
    }
    if (held.length < (mayOffer ? ExchangeRecord.lengthEnd(Sender.SERVER) : Header.LENGTH)) {
      server.sendAhead(held.length);
    } else {
      phase = Phase.PASSING;
    }
    return false;
  }

  private StreamCipher accountCipher(boolean enciphered, TqCipher cipher) {
    cipher.skip(passed);
    return enciphered ? cipher : StreamCipher.NONE;
  }

  private void passAccountMessage(Packet packet, boolean enciphered) {
    if (packet.id() == ConquerFraming.CONNECT_EX) {
      HandOver.redirect(packet, ends::handOver);
    }
    byte[] message = packet.bytes();
    server.replace(
        message.length,
        accountCipher(enciphered, TqCipher.sealing(Sender.SERVER)).applied(message));
    passed += message.length;
  }

  /** Returns whether the bytes are, or are very likely to become, an offer. */
  private boolean examineOffer(byte[] held) {
    var tried = new ArrayList<>(List.of(Era.BLOWFISH, Era.CAST5, Era.CAST5_MD5));
    if (patch != null) {
      tried.add(0, Era.of(patch));
    }
    for (Era era : tried) {
      byte[] plain = era.opening(options.openingKey(), false).applied(held);
      if (ExchangeRecord.isUnfinished(plain, Sender.SERVER)) {
        return true;
      }
      if (swapPublicValue(server, era, plain)) {
        eras = patch != null && era == Era.of(patch) ? List.of(era) : era.alike();
        phase = Phase.AWAITING_ANSWER;
        return true;
      }
    }
    return false;
  }

  private void examineAnswer() {
    Era era = eras.get(0);
    byte[] held = client.held.peek(ExchangeRecord.LONGEST);
    byte[] plain = era.opening(options.openingKey(), false).applied(held);
    if (plain.length >= ExchangeRecord.lengthEnd(Sender.CLIENT)
        && !ExchangeRecord.isUnfinished(plain, Sender.CLIENT)) {
      phase = swapPublicValue(client, era, plain) ? Phase.AWAITING_MESSAGE : Phase.PASSING;
    }
  }

  /** Sends a record on with the proxy's public value in it. Returns false if no valid record starts the bytes. */
  private boolean swapPublicValue(Direction direction, Era era, byte[] plain) {
    Sender sender = direction.sender;
    byte[] record = Arrays.copyOf(plain, ExchangeRecord.length(plain, 0, plain.length, sender));
    if (!exchange.read(sender, record)) {
      return false;
    }
    boolean lengthSent = direction.ahead > ExchangeRecord.filler(sender);
    direction.replace(
        record.length,
        era.opening(options.openingKey(), true)
            .applied(exchange.rewrite(sender, record, privateValue, lengthSent)));
    direction.secret = exchange.secret(sender, privateValue);
    return true;
  }

  /** Eras that share an opening key differ in the session key, and only the right one yields a footer. */
  private void examineFirstMessage(Direction direction) {
    byte[] held = direction.held.peek(Integer.MAX_VALUE);
    var open = new ArrayList<Era>();
    for (Era era : eras) {
      var guess = new Guess(
          () -> exchange.session(era, direction.secret, direction.sender, false),
          era.framing(game),
          false,
          era);
      int length = guess.test(guess.cipher().get().applied(held), direction.sender, id -> true);
      if (length > 0) {
        startSession(era);
        return;
      }
      if (length == Guess.UNDECIDED) {
        open.add(era);
      }
    }
    if (open.size() < 2) {
      startSession((open.isEmpty() ? eras : open).get(0));
    }
  }

  private void startSession(Era era) {
    for (Direction each : List.of(client, server)) {
      Direction other = each == client ? server : client;
      each.opening = exchange.session(era, each.secret, each.sender, false);
      each.sealing = exchange.session(era, other.secret, each.sender, true);
    }
    ends.framedAs(era.framing(game));
    phase = Phase.PASSING;
  }
}
