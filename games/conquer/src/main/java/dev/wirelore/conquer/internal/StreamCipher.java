package dev.wirelore.conquer.internal;

import dev.wirelore.core.internal.stage.Decipher;

/** One direction's cipher, for opening or for sealing. It works in place and keeps its position. */
interface StreamCipher extends Decipher {
  StreamCipher NONE = new StreamCipher() {
    @Override
    public void apply(byte[] bytes, int from, int to) {}

    @Override
    public void skip(long missing) {}
  };

  void apply(byte[] bytes, int from, int to);

  @Override
  default int open(byte[] bytes, int from, int to) {
    apply(bytes, from, to);
    return to;
  }

  default byte[] applied(byte[] bytes) {
    byte[] copy = bytes.clone();
    apply(copy, 0, copy.length);
    return copy;
  }
}
