package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Game;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.declared.DeclaredTransport;
import dev.wirelore.core.internal.frame.PlainCapture;
import dev.wirelore.core.spi.Transport;
import java.util.Set;

/** The transport and the server's port that a game has in a plain capture. */
record PlainRoute(boolean tcp, int port) {
  static PlainRoute of(Game game, ReadOptions options) {
    Transport transport = game.transport(options, packet -> {});
    return new PlainRoute(
        transport == null || !transport.datagrams(),
        PlainCapture.port(game.name(), transport == null ? Set.of() : transport.ports()));
  }

  /** Whether a server on this port can be the game's, in any patch that the options leave. */
  static boolean leadsTo(Game game, ReadOptions options, int port) {
    return of(game, options).port == port
        || game.transport(options, packet -> {}) instanceof DeclaredTransport declared
            && declared.kinds().stream().anyMatch(kind -> kind.ports().contains(port));
  }
}
