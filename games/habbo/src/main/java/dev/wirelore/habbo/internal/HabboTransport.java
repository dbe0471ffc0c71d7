package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Transport;
import java.util.Set;

/** Habbo has no usual port, so its connections are known by their content alone. */
record HabboTransport(Game game, ReadOptions options, PacketSink sink) implements Transport {
  private static final byte[] HELLO = {'@', '@', ShockwaveFraming.END};
  private static final int FLASH_HELLO = 4000;

  @Override
  public Set<Integer> ports() {
    return Set.of();
  }

  @Override
  public Conversation converse() {
    return new HabboConversation(this);
  }

  @Override
  public boolean recognises(byte[] fromClient, byte[] fromServer, boolean fromTheStart) {
    if (Bytes.startsWith(fromServer, 0, fromServer.length, HELLO)) {
      return true;
    }
    if (fromClient.length >= FlashFraming.HEADER && fromClient[0] == 0) {
      return Bytes.i32be(fromClient, 0) < 1024 && Bytes.u16be(fromClient, 4) == FLASH_HELLO;
    }
    boolean clientFrames = fromClient.length > 4
        && fromClient[0] == '@'
        && fromClient[1] == '@'
        && ShockwaveFraming.holdsClientFrames(fromClient, 0, fromClient.length, true);
    return clientFrames || serverFrames(fromServer);
  }

  /** Three whole messages with known headers, and no zero byte, which Shockwave never sends. */
  private boolean serverFrames(byte[] bytes) {
    int found = 0;
    int start = 0;
    for (int end = Bytes.indexOf(bytes, 0, bytes.length, ShockwaveFraming.END);
        end >= 0;
        start = end + 1, end = Bytes.indexOf(bytes, start, bytes.length, ShockwaveFraming.END)) {
      found += end - start >= ShockwaveFraming.ID
              && B64.isValid(bytes, start, ShockwaveFraming.ID)
              && bytes[start] < 'H'
          ? 1
          : start == 0 ? 0 : -3;
    }
    return found >= 3 && Bytes.indexOf(bytes, 0, bytes.length, 0) < 0;
  }
}
