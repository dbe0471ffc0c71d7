package dev.wirelore.raw.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Any protocol at all: each run of bytes is one message, with no header and the id 0. */
public final class RawGame implements Game, Framing {
  @Override
  public String name() {
    return "raw";
  }

  @Override
  public String title() {
    return "raw";
  }

  @Override
  public Game game() {
    return this;
  }

  @Override
  public boolean recognisable() {
    return false;
  }

  @Override
  public List<WireSource> definitions() {
    return Resources.wire(getClass(), path -> getClass().getModule().getResourceAsStream(path));
  }

  @Override
  public Framing framing(@Nullable Patch patch) {
    return this;
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    return new Packet(this, sender, 0, body, 0, body.length, Origin.NONE, null);
  }

  @Override
  public Framer framer(@Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    return new Framer(sink) {
      @Override
      protected int cut(byte[] bytes, int at, int end, boolean last) {
        if (end - at > Limits.PACKET_BYTES) {
          return giveUp(
              RawGame.this,
              sender,
              bytes,
              at,
              end,
              true,
              "over the limit of " + Limits.PACKET_BYTES + " bytes for one message");
        }
        return last
            ? emit(
                frame(0, sender, Map.of(), Arrays.copyOfRange(bytes, at, end)).withOrigin(origin()))
            : 0;
      }
    };
  }
}
