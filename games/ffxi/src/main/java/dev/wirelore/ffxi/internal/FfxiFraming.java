package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The header: nine bits of id, seven of size in 4-byte words, and a 16-bit sync. */
record FfxiFraming(Game game) implements Framing {
  static final int HEADER = 4;
  private static final int MAX_SIZE = 127 * 4;

  static int id(byte[] bytes, int at) {
    return Bytes.u16le(bytes, at) & 0x1FF;
  }

  static int size(byte[] bytes, int at) {
    return (Bytes.u16le(bytes, at) >> 9) * 4;
  }

  static int sync(byte[] bytes, int at) {
    return Bytes.u16le(bytes, at + 2);
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    fields.accept("size", size(packet.bytes(), 0));
    fields.accept("sync", sync(packet.bytes(), 0));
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
    byte[] bytes = new byte[size];
    Bytes.put(bytes, 0, HEADER, false, id | size / 4 << 9 | sync << 16);
    System.arraycopy(body, 0, bytes, HEADER, body.length);
    return new Packet(this, sender, id, bytes, HEADER, size, Origin.NONE, null);
  }
}
