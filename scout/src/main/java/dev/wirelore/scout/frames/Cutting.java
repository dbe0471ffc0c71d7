package dev.wirelore.scout.frames;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.Bytes;
import java.util.ArrayList;
import java.util.List;

/** One way to find the end of a frame. */
sealed interface Cutting {
  int NO_FRAME = -1;

  /** The size of the frame that starts here, which may reach past the bytes, or {@link #NO_FRAME}. */
  int size(byte[] bytes, int at);

  /** Roughly the bits that it takes to name it among all that are tried. Usual forms are cheaper. */
  double cost();

  /** Whether it is plain or strict enough to be believed for its frames' likeness alone. */
  default boolean mayGoByHeaders() {
    return true;
  }

  /** The frame takes the field's value in units, plus {@code added} bytes, and whatever a varint takes beyond one. */
  record ByLength(Field field, int unit, int added) implements Cutting {
    private static final int LAST_OFFSET = 32;
    private static final int MOST_UNCOUNTED = 32;

    /** The same two limits for a length that shares its bytes or counts words. */
    private static final int UNUSUAL_REACH = 8;

    static List<ByLength> all() {
      var all = new ArrayList<ByLength>();
      for (Coding coding : Coding.values()) {
        int mostFlags = coding.isBinary() && coding.width <= 2 ? 2 + 2 * coding.width : 0;
        for (int offset = 0; offset <= LAST_OFFSET; offset++) {
          for (int flags = -mostFlags; flags <= mostFlags; flags++) {
            var field = new Field(offset, coding, Math.max(0, flags), Math.max(0, -flags));
            for (int unit : coding.isBinary() ? List.of(1, 2, 4) : List.of(1)) {
              boolean usual = flags == 0 && unit == 1;
              int most = field.end() + (usual ? MOST_UNCOUNTED : UNUSUAL_REACH);
              for (int added = 0;
                  added <= most && (usual || offset <= UNUSUAL_REACH);
                  added += unit) {
                all.add(new ByLength(field, unit, added));
              }
            }
          }
        }
      }
      return all;
    }

    @Override
    public int size(byte[] bytes, int at) {
      long value = field.read(bytes, at);
      long size = value * unit + added;
      if (value == Coding.INVALID) {
        return at + field.end() > bytes.length ? field.end() : NO_FRAME;
      }
      if (size < field.end() || size > Limits.PACKET_BYTES) {
        return size < field.end() && mayFallShort() ? field.end() : NO_FRAME;
      }
      return (int) size + field.coding().widthAt(bytes, at + field.offset()) - field.coding().width;
    }

    /** Digits that count themselves can use the smaller values as marks with no body. */
    boolean mayFallShort() {
      return field.coding().radix > 0 && added == 0;
    }

    @Override
    public boolean mayGoByHeaders() {
      return field.bits() > Byte.SIZE + 2
          || field.isWhole() && unit == 1 && added <= field.end() + UNUSUAL_REACH;
    }

    @Override
    public double cost() {
      int offset = field.offset();
      int width = field.coding().width;
      int after = added - field.end();
      boolean usual = added == 0 || after == 0 || added == offset;
      boolean aligned = width == 3 ? offset == 0 : offset % width == 0;
      // Of two that cut alike, the wider one will also cut a longer frame.
      return (usual ? 6 : after > 0 && Integer.bitCount(after) == 1 ? 8 : 9.5)
          + (aligned ? 0 : 1)
          + (width == 1 ? 1.7 : (4 - width) * 0.3)
          + (field.isWhole() ? 0 : 6 + (field.high() + field.low()) / 10.0)
          + (unit == 1 ? 0 : 4)
          + (field.coding().radix == 0 ? 0 : 2)
          + offset / 8.0
          + field.coding().ordinal() / 1000.0;
    }
  }

  record ByTerminator(int closing) implements Cutting {
    @Override
    public int size(byte[] bytes, int at) {
      int found = Bytes.indexOf(bytes, at, bytes.length, closing);
      return (found < 0 ? bytes.length : found) + 1 - at;
    }

    @Override
    public boolean mayGoByHeaders() {
      return closing < ' ';
    }

    @Override
    public double cost() {
      return closing <= ' ' ? 12 : 16;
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

  /** A datagram, or a segment. */
  record Whole() implements Cutting {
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
