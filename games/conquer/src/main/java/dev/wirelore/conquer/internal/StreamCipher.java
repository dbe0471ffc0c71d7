package dev.wirelore.conquer.internal;

/** One direction's cipher, for opening or for sealing. It works in place and keeps its position. */
interface StreamCipher {
  StreamCipher NONE = new StreamCipher() {
    @Override
    public void apply(byte[] bytes, int from, int to) {}

    @Override
    public void skip(long missing) {}
  };

  void apply(byte[] bytes, int from, int to);

  /** Moves on past bytes that were not captured. */
  void skip(long missing);

  default byte[] applied(byte[] bytes) {
    byte[] copy = bytes.clone();
    apply(copy, 0, copy.length);
    return copy;
  }
}
