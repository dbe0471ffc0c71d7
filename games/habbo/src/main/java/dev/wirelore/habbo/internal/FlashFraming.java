package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The frames of the Flash client, which are the same both ways. */
record FlashFraming(Game game) implements Framing {
  static final int HEADER = 6;
  static final BuiltInFrames FRAMES = new BuiltInFrames("habbo", "flash");

  static boolean covers(@Nullable Patch patch) {
    return patch != null && patch.name().equals("flash");
  }

  @Override
  public boolean allows(Patch patch) {
    return covers(patch);
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    FRAMES.header(packet, fields);
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    return FRAMES.frame(this, id, sender, header, body);
  }
}
