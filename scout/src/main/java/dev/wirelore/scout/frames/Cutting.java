package dev.wirelore.scout.frames;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.Bytes;

/** One way to find the end of a frame. */
sealed interface Cutting {
  int NO_FRAME = -1;

  /** The size of the frame that starts here, which may reach past the bytes, or {@link #NO_FRAME}. */
  int size(byte[] bytes, int at);

  /** Roughly the bits that it takes to name it among all that are tried. Usual forms are cheaper. */
  double cost();

  /** The frame takes the field's value plus {@code added} bytes, and whatever a varint takes beyond one. */
  record ByLength(int offset, Coding coding, int added) implements Cutting {
    @Override
    public int size(byte[] bytes, int at) {
      long value = coding.read(bytes, at + offset);
      if (value == Coding.INVALID
          || value > Limits.PACKET_BYTES
          || value + added < offset + coding.width) {
        return NO_FRAME;
      }
      return (int) value + added + coding.widthAt(bytes, at + offset) - coding.width;
    }

    @Override
    public double cost() {
      int after = added - offset - coding.width;
      boolean usual = added == 0 || after == 0 || added == offset;
      boolean aligned =
          offset % coding.width == 0 || coding.width == 3 || offset == 1 && after == 0;
      return (usual ? 6 : after > 0 && Integer.bitCount(after) == 1 ? 8 : 11)
          + (aligned ? 0 : 1.5)
          + offset / 100.0
          + coding.ordinal() / 10.0;
    }
  }

  record ByTerminator(int closing) implements Cutting {
    @Override
    public int size(byte[] bytes, int at) {
      int found = Bytes.indexOf(bytes, at, bytes.length, closing);
      return found < 0 ? NO_FRAME : found + 1 - at;
    }

    @Override
    public double cost() {
      return closing <= ' ' ? 7.5 : 12;
    }
  }

  record Fixed(int length) implements Cutting {
    @Override
    public int size(byte[] bytes, int at) {
      return length;
    }

    @Override
    public double cost() {
      return 5;
    }
  }

  record WholeDatagram() implements Cutting {
    @Override
    public int size(byte[] bytes, int at) {
      return bytes.length - at;
    }

    @Override
    public double cost() {
      return 0;
    }
  }
}
