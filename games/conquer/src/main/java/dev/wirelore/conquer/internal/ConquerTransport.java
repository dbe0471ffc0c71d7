package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Fitness;
import dev.wirelore.core.spi.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.bouncycastle.crypto.BlockCipher;
import org.jspecify.annotations.Nullable;

/** Knows every cipher that a connection of one capture might be under. */
final class ConquerTransport implements Transport {
  /** So many bare headers in a row show the game. */
  private static final int TELLING_RUN = 3;

  private static final int LONGEST_USUAL_MESSAGE = 2048;
  final PacketSink sink;
  private final Game game;
  private final ReadOptions options;
  private final Guess plainWithFooter;
  private final Guess plainWithoutFooter;
  private final ConquerFraming tqGame;
  private final List<Guess> withoutExchange = new ArrayList<>();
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
          && (fromTheStart ? showsAtStart(sender, bytes) : showsAnywhere(sender, bytes))) {
        return true;
      }
    }
    return false;
  }

  private boolean showsAtStart(Sender sender, byte[] bytes) {
    for (Guess guess : atStart(sender)) {
      int length = guess.testSent(bytes, sender, this::knownId);
      if (length > 0 && (guess.footer() || isBorneOut(guess, sender, bytes, length))) {
        return true;
      }
    }
    return false;
  }

  /** A bare header proves little: that of a TLS record claims 791 bytes, and now and then a known id. */
  private boolean isBorneOut(Guess guess, Sender sender, byte[] sent, int length) {
    byte[] plain = guess.cipher().get().applied(sent);
    boolean isShort = length <= Guess.USUAL_FIRST_MESSAGE;
    if (length == plain.length) {
      var cutter = new MessageCutter(guess.framing(), sender, false);
      return isShort
          || ConquerFraming.isAccountMessage(plain)
          || cutter.cut(plain, 0, length) instanceof Cut.Frame frame
              && fits(cutter.take(frame, plain, 0, Origin.NONE));
    }
    // The client's key changes after MsgConnect, so what follows that shows nothing.
    boolean connects =
        Header.claimedId(plain, 0) == ConquerFraming.CONNECT && !FooterSeeker.showsFooter(plain);
    return likeHeader(plain, length, plain.length)
        || isShort && (connects || Header.plausible(plain, length, plain.length));
  }

  private boolean showsAnywhere(Sender sender, byte[] bytes) {
    for (Guess guess : anywhere(sender, Conversation.UNKNOWN, List.of())) {
      byte[] plain = guess.cipher().get().applied(bytes);
      if (guess.footer()
          ? guess.seeker(sender, this).next(plain, 0, plain.length, 0) >= 0
          : !FooterSeeker.showsFooter(plain) && holdsBareRun(plain)) {
        return true;
      }
    }
    return false;
  }

  private boolean holdsBareRun(byte[] plain) {
    for (int start = 0; start < plain.length; start++) {
      int run = 0;
      for (int at = start;
          likeHeader(plain, at, plain.length);
          at += Header.claimedLength(plain, at)) {
        if (++run == TELLING_RUN) {
          return true;
        }
      }
    }
    return false;
  }

  boolean knownId(int id) {
    return options.definitions().protocol(game.name()).hasId(id);
  }

  boolean likeHeader(byte[] bytes, int at, int end) {
    return Header.plausible(bytes, at, end)
        && Header.claimedLength(bytes, at) <= LONGEST_USUAL_MESSAGE
        && knownId(Header.claimedId(bytes, at));
  }

  boolean fits(Packet packet) {
    return Fitness.exactInSomePatch(options, game, packet);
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
        guesses.add(new Guess(
            () -> exchange.session(era, secret, sender, false),
            era.shownBy(exchange.offered() ? framing : era.framing(game), secret),
            false,
            era));
      }
    }
    return guesses;
  }

  /** The guesses after a gap, {@code offset} bytes into the stream if that is known. */
  List<Guess> anywhere(Sender sender, long offset, List<Guess> sessionGuesses) {
    var guesses = new ArrayList<>(List.of(plainWithFooter));
    for (Guess keyed : sessionGuesses.isEmpty() ? withoutExchange() : sessionGuesses) {
      for (int phase = 0; keyed.era() != null && phase < BlockKind.BLOCK; phase++) {
        guesses.add(skipping(keyed, phase));
      }
    }
    if (!sessionGuesses.isEmpty()) {
      // Footers always follow an exchange.
      return guesses;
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

  /** The user's keys as session keys or secrets. Each is scheduled once, as every connection is tried. */
  private List<Guess> withoutExchange() {
    if (withoutExchange.isEmpty()) {
      for (byte[] secret : options.keys()) {
        for (Era era : Era.values()) {
          BlockCipher engine = era.cipher.keyed(era.sessionKey(secret));
          withoutExchange.add(new Guess(
              () -> BlockKind.stream(engine, new byte[BlockKind.BLOCK], false),
              era.shownBy(era.framing(game), secret),
              false,
              era));
        }
      }
    }
    return withoutExchange;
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
