package dev.wirelore.conquer.internal;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;

/** TQ's own cipher: a nibble swap, and a pad from two tables and a 16-bit count of bytes. */
final class TqCipher implements StreamCipher {
  private static final byte[] A = table(157, 250, 15, 19);
  private static final byte[] B = table(98, 164, 121, 109);
  private final boolean serverSide;
  private int maskA;
  private int maskB;
  private int count;

  /** A server seals and opens with one transform, and a client with its inverse. */
  private TqCipher(Sender side) {
    serverSide = side == Sender.SERVER;
  }

  static TqCipher sealing(Sender sender) {
    return new TqCipher(sender);
  }

  static TqCipher opening(Sender sender) {
    return new TqCipher(sender.other());
  }

  private static byte[] table(int first, int square, int linear, int constant) {
    byte[] table = new byte[256];
    for (int i = 0, value = first;
        i < table.length;
        i++, value = (square * value * value + linear * value + constant) & 0xFF) {
      table[i] = (byte) value;
    }
    return table;
  }

  /** Whether this is the MsgConnect that the keys change after, if it is a client's first. */
  static boolean changesKey(Packet packet) {
    return packet.sender() == Sender.CLIENT
        && packet.id() == ConquerFraming.CONNECT
        && holdsKey(packet);
  }

  static boolean holdsKey(Packet packet) {
    return packet.bytes().length >= 12;
  }

  /** The client's stream changes tables after MsgConnect. Takes that message, or MsgConnectEx. */
  TqCipher switchKey(byte[] message) {
    int token = Bytes.i32le(message, 8);
    maskA = (Bytes.i32le(message, 4) + token) ^ token ^ 0x4321;
    maskB = maskA * maskA;
    return this;
  }

  /** The server's stream counts from 0 again after MsgConnect. */
  void restart() {
    count = 0;
  }

  @Override
  public void apply(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++, count++) {
      int pad = A[count & 0xFF]
          ^ maskA >> (count & 3) * 8
          ^ B[count >> 8 & 0xFF]
          ^ maskB >> (count >> 8 & 3) * 8;
      int mixed = (bytes[i] ^ (serverSide ? 0xAB : pad)) & 0xFF;
      bytes[i] = (byte) ((mixed << 4 | mixed >> 4) ^ (serverSide ? pad : 0xAB));
    }
  }

  @Override
  public void skip(long missing) {
    count += (int) missing;
  }
}
