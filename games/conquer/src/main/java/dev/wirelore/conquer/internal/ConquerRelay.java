package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Relay;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes two things, and passes every other byte on as it is: it runs its own key exchange with each
 * side, and it puts the proxy's address into the account server's hand-over.
 */
final class ConquerRelay implements Relay {

  private final Game game;
  private final ReadOptions options;
  private final Ends ends;
  private final BigInteger privateValue = Offer.privateValue(new SecureRandom());
  private final Map<Sender, Direction> directions =
      Map.of(Sender.CLIENT, new Direction(), Sender.SERVER, new Direction());
  private boolean clientSpoke;
  /** How many of the server's bytes have been passed on. */
  private int passed;

  private @Nullable Era era;
  private @Nullable Offer offer;

  /** Bytes are held while they are examined; after that they are opened and sealed again as they come. */
  private static final class Direction {
    final Backlog held = new Backlog();
    boolean examining = true;
    StreamCipher opening = StreamCipher.NONE;
    StreamCipher sealing = StreamCipher.NONE;
  }

  ConquerRelay(Game game, ReadOptions options, Ends ends) {
    this.game = game;
    this.options = options;
    this.ends = ends;
  }

  private Direction of(Sender sender) {
    return Objects.requireNonNull(directions.get(sender));
  }

  @Override
  public void data(Sender sender, byte[] bytes) {
    Direction direction = of(sender);
    direction.held.add(bytes, 0, bytes.length);
    if (sender == Sender.CLIENT && direction.examining) {
      clientSpoke = true;
      if (offer == null) {
        direction.examining = false;
      } else {
        examineAnswer(offer);
      }
    }
    // After an offer the server's bytes wait, since their key depends on the client's answer.
    for (boolean more = sender == Sender.SERVER; more && direction.examining && offer == null; ) {
      more = examineServer();
    }
    directions.forEach((side, each) -> {
      if (!each.examining) {
        pass(side);
      }
    });
  }

  private void pass(Sender sender) {
    Direction direction = of(sender);
    if (direction.held.size() > 0) {
      byte[] plain = direction.opening.applied(direction.held.take(direction.held.size()));
      ends.forward(sender, direction.sealing.applied(plain));
      ends.observe(sender, plain);
    }
  }

  @Override
  public void close() {
    directions.keySet().forEach(this::pass);
  }

  /** Returns whether it used up a record, so that there may be another. */
  private boolean examineServer() {
    Direction server = of(Sender.SERVER);
    byte[] held = server.held.peek(ExchangeRecord.MAX_LENGTH);
    if (held.length < ConquerFraming.HEADER) {
      return false;
    }
    // An offer starts with random bytes, which may pass for a header, so it is looked for first.
    boolean mayOffer = passed == 0 && !clientSpoke;
    if (mayOffer && examineOffer(held)) {
      return false;
    }
    boolean message = false;
    for (boolean enciphered : new boolean[] {false, true}) {
      byte[] plain = accountCipher(enciphered, TqCipher.opening(Sender.SERVER)).applied(held);
      int length = Bytes.u16le(plain, 0);
      int id = Bytes.u16le(plain, 2);
      if (ConquerFraming.isAccountMessage(id, plain)
          && length >= ConquerFraming.HEADER
          && length < ExchangeRecord.MAX_LENGTH) {
        if (plain.length >= length) {
          passAccountMessage(Arrays.copyOf(plain, length), enciphered);
        }
        return plain.length >= length;
      }
      message |= length <= plain.length
          && options.definitions().protocol(game.name()).hasId(id)
          && ConquerFraming.plausible(plain, 0, plain.length);
    }
    server.examining = mayOffer && !message && held.length < ExchangeRecord.head(Sender.SERVER);
    return false;
  }

  private StreamCipher accountCipher(boolean enciphered, TqCipher cipher) {
    cipher.skip(passed);
    return enciphered ? cipher : StreamCipher.NONE;
  }

  private void passAccountMessage(byte[] message, boolean enciphered) {
    byte[] original = of(Sender.SERVER).held.take(message.length);
    if (Bytes.u16le(message, 2) == ConquerFraming.CONNECT_EX) {
      HandOver.redirect(message, game, ends::handOver);
    }
    ends.forward(
        Sender.SERVER,
        accountCipher(enciphered, TqCipher.sealing(Sender.SERVER)).applied(message));
    ends.observe(Sender.SERVER, original);
    passed += message.length;
  }

  /** Returns whether the bytes are, or may yet be, an offer. */
  private boolean examineOffer(byte[] held) {
    Patch patch = options.patch(game);
    for (Era each : patch == null
        ? List.of(Era.values())
        : List.of(Era.of(patch), Era.BLOWFISH, Era.CAST5, Era.CAST5_MD5)) {
      byte[] plain = each.opening(options.openingKey(), false).applied(held);
      int length = ExchangeRecord.length(plain, 0, plain.length, Sender.SERVER);
      if (length > plain.length) {
        return true;
      }
      offer = length == 0 ? null : Offer.parse(plain);
      if (offer != null) {
        era = each;
        swapPublicValue(Sender.SERVER, Arrays.copyOf(plain, length), offer, offer.publicValue());
        return true;
      }
    }
    return false;
  }

  private void examineAnswer(Offer terms) {
    Direction client = of(Sender.CLIENT);
    byte[] plain = Objects.requireNonNull(era)
        .opening(options.openingKey(), false)
        .applied(client.held.peek(ExchangeRecord.MAX_LENGTH));
    int length = ExchangeRecord.length(plain, 0, plain.length, Sender.CLIENT);
    if (plain.length < Math.max(length, ExchangeRecord.head(Sender.CLIENT))) {
      return;
    }
    BigInteger answer = Offer.parseAnswer(plain);
    if (answer != null) {
      swapPublicValue(Sender.CLIENT, Arrays.copyOf(plain, length), terms, answer);
    }
    directions.values().forEach(direction -> direction.examining = false);
  }

  /** Sends a record on with the proxy's public value in it, and sets the keys that the proxy shares with its sender. */
  private void swapPublicValue(Sender sender, byte[] record, Offer terms, BigInteger theirValue) {
    Era known = Objects.requireNonNull(era);
    var blocks = new ArrayList<>(ExchangeRecord.blocks(record, 0, record.length, sender));
    blocks.set(
        blocks.size() - 1,
        ExchangeRecord.text(terms.generator().modPow(privateValue, terms.prime())));
    of(sender).held.drop(record.length);
    ends.forward(
        sender,
        known
            .opening(options.openingKey(), true)
            .applied(ExchangeRecord.write(
                Arrays.copyOf(record, ExchangeRecord.filler(sender)), blocks, sender)));
    ends.observe(sender, record);
    byte[] key = known.sessionKey(terms.secret(theirValue, privateValue));
    of(sender).opening = known.cipher.stream(key, terms.iv(sender), false);
    of(sender.other()).sealing = known.cipher.stream(key, terms.iv(sender.other()), true);
  }
}
