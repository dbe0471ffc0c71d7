package dev.wirelore.netty;

import io.netty.channel.Channel;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.socket.DatagramChannel;

/** Netty reads datagrams into 2,048 bytes, and drops what does not fit without a word. */
final class WholeDatagrams {
  private static final int NETTYS_SIZE = 2048;
  private static final int LARGEST = 65_535;

  private WholeDatagrams() {}

  /** Must come before the channel's first read. A size that the user has chosen stays. */
  @SuppressWarnings("deprecation") // Netty has no other type for an allocator's handle.
  static void receiveOn(Channel channel) {
    RecvByteBufAllocator present = channel.config().getRecvByteBufAllocator();
    if (channel instanceof DatagramChannel
        && present instanceof FixedRecvByteBufAllocator fixed
        && fixed.newHandle().guess() == NETTYS_SIZE) {
      channel
          .config()
          .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(LARGEST)
              .maxMessagesPerRead(fixed.maxMessagesPerRead()));
    }
  }
}
