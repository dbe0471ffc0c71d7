package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Both ways: a 4-byte length that counts header and body, a 2-byte header, the body. All big-endian. */
record FlashFraming(Game game) implements Framing {
  static final int HEADER = 6;

  static boolean covers(@Nullable Patch patch) {
    return patch != null && patch.name().equals("flash");
  }

  @Override
  public boolean allows(Patch patch) {
    return covers(patch);
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    fields.accept("length", Bytes.i32be(packet.bytes(), 0));
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    var out = new WireWriter();
    out.integer(body.length + 2L, 4, false, true);
    out.integer(id, 2, false, true);
    out.bytes(body);
    return new Packet(
        this, sender, id, out.toBytes(), HEADER, HEADER + body.length, Origin.NONE, null);
  }
}
