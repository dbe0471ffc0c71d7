package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows every cipher that a connection of one capture might be under. */
final class ConquerTransport implements Transport {
  final PacketSink sink;
  private final Game game;
  private final ReadOptions options;
  private final Guess plainWithFooter;
  private final Guess plainWithoutFooter;
  private final ConquerFraming tqGame;
  /** The latest MsgConnectEx, which holds the key of a game stream whose MsgConnect was not captured. */
  byte @Nullable [] handOver;

  ConquerTransport(Game game, ReadOptions options, PacketSink sink) {
    this.game = game;
    this.options = options;
    this.sink = sink;
    plainWithFooter =
        new Guess(() -> StreamCipher.NONE, ConquerFraming.withFooter(game), false, null);
    plainWithoutFooter = new Guess(
        () -> StreamCipher.NONE,
        new ConquerFraming(game, ConquerFraming.Footing.ABSENT, 0, Integer.MAX_VALUE, "5017"),
        false,
        null);
    tqGame =
        new ConquerFraming(game, ConquerFraming.Footing.ABSENT, 0, Footer.FIRST_PATCH - 1, "5017");
  }

  /** As in {@code protocol.wire}, which is not read for them: every capture asks every game. */
  @Override
  public Set<Integer> ports() {
    return Set.of(5816, 9958, 9959, 9960);
  }

  @Override
  public Conversation converse() {
    return new ConquerConversation(this);
  }

  @Override
  public boolean recognises(byte[] fromClient, byte[] fromServer, boolean fromTheStart) {
    for (Sender sender : Sender.values()) {
      byte[] bytes = sender == Sender.CLIENT ? fromClient : fromServer;
      if (bytes.length >= Header.LENGTH
          && (fromTheStart
              ? atStart(sender).stream()
                  .anyMatch(guess ->
                      guess.test(guess.cipher().get().applied(bytes), sender, this::knownId) > 0)
              : shownByFooter(sender, bytes))) {
        return true;
      }
    }
    return false;
  }

  private boolean shownByFooter(Sender sender, byte[] bytes) {
    return anywhere(sender, Conversation.UNKNOWN, List.of()).stream()
        .anyMatch(guess -> guess.footer()
            && guess.seek(
                    guess.cipher().get().applied(bytes), 0, bytes.length, sender, this::knownId)
                >= 0);
  }

  boolean knownId(int id) {
    return options.definitions().protocol(game.name()).hasId(id);
  }

  /** Whether a plain message with nothing after it yet can be taken to have no footer coming. */
  boolean lacksFooter(byte[] message) {
    Patch patch = options.patch(game);
    return patch != null && patch.rank() < Footer.FIRST_PATCH
        || ConquerFraming.isAccountMessage(message);
  }

  ConquerFraming tqGame() {
    return tqGame;
  }

  /** The guesses for the first record of a direction, those that a footer proves first: random filler may pass for a bare header. */
  List<Guess> atStart(Sender sender) {
    var guesses = new ArrayList<>(List.of(
        plainWithFooter,
        new Guess(() -> StreamCipher.NONE, plainWithFooter.framing(), true, null)));
    for (Era era : Era.values()) {
      guesses.add(new Guess(() -> era.opening(null, false), era.framing(game), true, era));
      if (options.openingKey() != null) {
        guesses.add(new Guess(
            () -> era.opening(options.openingKey(), false), era.framing(game), true, era));
      }
    }
    guesses.add(plainWithoutFooter);
    guesses.add(tqOpening(sender));
    return guesses;
  }

  /** The guesses after an exchange whose records had this framing. */
  List<Guess> afterExchange(Sender sender, ConquerFraming framing, KeyExchange exchange) {
    var guesses =
        new ArrayList<>(List.of(new Guess(() -> StreamCipher.NONE, framing, false, null)));
    for (byte[] secret : exchange.possibleSecrets(options.keys())) {
      for (Era era : Era.values()) {
        ConquerFraming shown = exchange.offered() ? framing : era.framing(game);
        // Two eras share their opening key, and only the session key tells them apart.
        boolean hashed = era.hashes() || Era.isDigest(secret);
        guesses.add(new Guess(
            () -> exchange.session(era, secret, sender, false),
            hashed && shown.equals(Era.CAST5.framing(game))
                ? Era.CAST5_HASHED.framing(game)
                : shown,
            false,
            era));
      }
    }
    return guesses;
  }

  /** The guesses after a gap, {@code offset} bytes into the stream if that is known. */
  List<Guess> anywhere(Sender sender, long offset, List<Guess> sessionGuesses) {
    var guesses = new ArrayList<>(List.of(plainWithFooter));
    for (Guess keyed : sessionGuesses.isEmpty()
        ? afterExchange(sender, plainWithFooter.framing(), new KeyExchange())
        : sessionGuesses) {
      for (int phase = 0; keyed.era() != null && phase < BlockKind.BLOCK; phase++) {
        guesses.add(skipping(keyed, phase));
      }
    }
    guesses.add(plainWithoutFooter);
    byte[] key = handOver;
    if (offset != Conversation.UNKNOWN) {
      guesses.add(skipping(tqOpening(sender), offset));
      if (key != null && sender == Sender.CLIENT) {
        guesses.add(skipping(
            new Guess(() -> TqCipher.opening(sender).switchKey(key), tqGame, false, null), offset));
      }
    }
    return guesses;
  }

  private Guess tqOpening(Sender sender) {
    return new Guess(() -> TqCipher.opening(sender), plainWithoutFooter.framing(), false, null);
  }

  private static Guess skipping(Guess guess, long bytes) {
    return new Guess(
        () -> {
          StreamCipher cipher = guess.cipher().get();
          cipher.skip(bytes);
          return cipher;
        },
        guess.framing(),
        false,
        guess.era());
  }
}
