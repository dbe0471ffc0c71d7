package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The framing of bytes that cannot be cut until the user says who sent them. It asks only once they are
 * to be read, since a framer is also tried on other games' bytes.
 */
record UnknownSender(Framing framing) implements Framing {
  String question() {
    return "these bytes are one " + game().title()
        + " frame from the client and another from the server; say which with --from client or --from server";
  }

  @Override
  public Game game() {
    return framing.game();
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    return framing.frame(id, sender, header, body);
  }

  @Override
  public Packet complete(Packet packet, Patch patch) {
    String place = packet.origin().place();
    throw new InputException((place.isEmpty() ? "" : place + ": ") + question());
  }
}
