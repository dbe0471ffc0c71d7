package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Fitness;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Transport;
import java.util.Set;

/** Habbo has no usual port, so its connections are known by their content alone. */
record HabboTransport(Game game, ReadOptions options, PacketSink sink) implements Transport {
  private static final byte[] HELLO = {'@', '@', ShockwaveFraming.END};
  private static final int FLASH_HELLO = 4000;
  private static final int TELLING_RUN = 3;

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
    if (fromClient.length >= FlashFraming.HEADER
        && Bytes.u16be(fromClient, 0) == 0
        && Bytes.u16be(fromClient, 2) < 1024
        && Bytes.u16be(fromClient, 4) == FLASH_HELLO) {
      return true;
    }
    // Many protocols are framed as Flash is, and its ids change with each build.
    if (options.game() != null && (holdsRun(true, fromClient) || holdsRun(true, fromServer))) {
      return true;
    }
    boolean clientFrames = fromClient.length > 4
        && fromClient[0] == '@'
        && fromClient[1] == '@'
        && ShockwaveFraming.holdsClientFrames(fromClient, 0, fromClient.length, true);
    return clientFrames || serverFrames(fromServer) || holdsRun(false, fromClient);
  }

  boolean fits(Packet packet) {
    return Fitness.exactInSomePatch(options, game, packet);
  }

  /** Whether frames with a length follow one another, from anywhere. */
  private boolean holdsRun(boolean flash, byte[] bytes) {
    var cutter = HabboCutter.of(game, flash, Sender.CLIENT);
    for (int start = 0; start < bytes.length; start++) {
      int at = start;
      int run = 0;
      while (cutter.likeHeader(bytes, at, bytes.length)
          && cutter.cut(bytes, at, bytes.length) instanceof Cut.Frame frame) {
        at += frame.length();
        if (++run == TELLING_RUN) {
          // A Shockwave server's bodies hold such runs too, but no client sends its closing byte.
          return flash || Bytes.indexOf(bytes, 0, bytes.length, ShockwaveFraming.END) < 0;
        }
      }
    }
    return false;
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
