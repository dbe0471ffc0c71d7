package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The declared frame, whose body is padded to whole words when it is built. */
record FfxiFraming(Game game) implements Framing {
  static final int HEADER = 4;
  static final BuiltInFrames FRAMES = new BuiltInFrames("ffxi", "retail");
  private static final int MAX_SIZE = 127 * 4;

  /** A quick look at the size, for a log's reader that asks after each row of a table. */
  static int size(byte[] bytes, int at) {
    return (Bytes.u16le(bytes, at) >> 9) * 4;
  }

  /** The id of a packet whose header is whole, even if its body is not. */
  static int id(byte[] bytes, int at) {
    Cut cut = FRAMES.cut(null, bytes, at, bytes.length);
    return cut instanceof Cut.Frame frame
        ? frame.id()
        : cut instanceof Cut.Partial partial ? partial.id() : Packet.NO_ID;
  }

  static int sync(byte[] bytes, int at) {
    return Bytes.u16le(bytes, at + 2);
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    FRAMES.header(packet, fields);
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    int size = HEADER + body.length + 3 & ~3;
    long sync = header.getOrDefault("sync", 0L);
    if (id < 0 || id > 0x1FF) {
      throw new PacketException("an FFXI id is 0 to 511, not " + id);
    }
    if (size > MAX_SIZE) {
      throw new PacketException("an FFXI packet holds at most " + MAX_SIZE + " bytes, not " + size);
    }
    if (sync < 0 || sync > 0xFFFF) {
      throw new PacketException("'sync' is 0 to 65535, not " + sync);
    }
    return FRAMES.frame(this, id, sender, Map.of("sync", sync), Arrays.copyOf(body, size - HEADER));
  }
}
