package dev.wirelore.core;

import dev.wirelore.core.io.ByteString;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One side of a live connection. Start from {@link #server} or {@link #client}.
 *
 * @param enciphered false for a server whose cipher is turned off
 * @param accountServer for Conquer: the connection is to the account server, not the game server
 * @param sessionKey for FFXI; null for the emulators' default
 * @param openingKey for Conquer: a private server's own; null for the patch's usual one
 * @param random the source of key exchange values
 */
public record Endpoint(
    Game game,
    Patch patch,
    Sender side,
    boolean enciphered,
    boolean accountServer,
    @Nullable ByteString sessionKey,
    @Nullable String openingKey,
    RandomGenerator random) {
  public static Endpoint server(String game, String patch) {
    return server(Definitions.builtIn(), game, patch);
  }

  public static Endpoint client(String game, String patch) {
    return client(Definitions.builtIn(), game, patch);
  }

  /** The server of any game of these definitions, such as a protocol that declares its frames. */
  public static Endpoint server(Definitions definitions, String game, String patch) {
    return of(definitions, game, patch, Sender.SERVER);
  }

  /** The same in the protocol's default patch. */
  public static Endpoint server(Definitions definitions, String game) {
    return of(definitions, game, null, Sender.SERVER);
  }

  /** The client of any game of these definitions, such as a protocol that declares its frames. */
  public static Endpoint client(Definitions definitions, String game, String patch) {
    return of(definitions, game, patch, Sender.CLIENT);
  }

  /** The same in the protocol's default patch. */
  public static Endpoint client(Definitions definitions, String game) {
    return of(definitions, game, null, Sender.CLIENT);
  }

  private static Endpoint of(
      Definitions definitions, String name, @Nullable String patch, Sender side) {
    Game game = definitions.game(name);
    Protocol protocol = definitions.protocol(game.name());
    return new Endpoint(
        game,
        patch == null ? protocol.defaultPatch() : protocol.patch(patch),
        side,
        true,
        false,
        null,
        null,
        new SecureRandom());
  }

  public Endpoint plain() {
    return new Endpoint(game, patch, side, false, accountServer, sessionKey, openingKey, random);
  }

  public Endpoint account() {
    return new Endpoint(game, patch, side, enciphered, true, sessionKey, openingKey, random);
  }

  public Endpoint withSessionKey(byte[] key) {
    return new Endpoint(
        game, patch, side, enciphered, accountServer, ByteString.of(key), openingKey, random);
  }

  public Endpoint withOpeningKey(String key) {
    return new Endpoint(game, patch, side, enciphered, accountServer, sessionKey, key, random);
  }

  /** For tests that must give the same bytes each time. */
  public Endpoint withRandom(RandomGenerator source) {
    return new Endpoint(
        game, patch, side, enciphered, accountServer, sessionKey, openingKey, source);
  }
}
