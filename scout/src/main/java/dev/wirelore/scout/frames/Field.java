package dev.wirelore.scout.frames;

/** A number in a frame's header. It may leave so many high and low bits of its bytes to others. */
record Field(int offset, Coding coding, int high, int low) {
  Field(int offset, Coding coding) {
    this(offset, coding, 0, 0);
  }

  int end() {
    return offset + coding.width;
  }

  int bits() {
    return 8 * coding.width - high - low;
  }

  boolean isWhole() {
    return high + low == 0;
  }

  long read(byte[] bytes, int frameStart) {
    long value = coding.read(bytes, frameStart + offset);
    return value == Coding.INVALID || isWhole() ? value : value >> low & (1L << bits()) - 1;
  }

  long read(Frame frame) {
    return read(frame.bytes(), 0);
  }

  @Override
  public String toString() {
    return "the " + (isWhole() ? coding.type : (low > 0 ? "high " : "low ") + bits() + " bits")
        + " at offset " + offset;
  }
}
