package dev.wirelore.core.io;

import dev.wirelore.core.internal.engine.Bits;
import dev.wirelore.core.internal.engine.Texts;
import dev.wirelore.core.internal.engine.Zlib;
import dev.wirelore.core.internal.limits.Limits;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;

/**
 * A bounds-checked cursor over one body, shared by the engine and by generated code. Bit fields are
 * taken from the lowest end of each byte; any other read first moves on to a whole byte.
 */
public final class WireReader {
  private final byte[] bytes;
  private int end;
  /** The next whole byte. */
  private int at;
  /** How many bits of the byte before {@code at} are still unread. */
  private int spareBits;

  private boolean ended;
  private int oddities;
  private int inflated;
  private int counted;

  public WireReader(byte[] bytes, int from, int to) {
    Objects.checkFromToIndex(from, to, bytes.length);
    this.bytes = bytes;
    this.at = from;
    this.end = to;
  }

  /** The index of the next whole byte. */
  public int position() {
    return at;
  }

  /** The index of the next bit, from the start of the array. */
  public int bitPosition() {
    return at * 8 - spareBits;
  }

  /** How many whole bytes are left. */
  public int remaining() {
    return end - at;
  }

  /**
   * For a message that may end early: whether this many bits are left. After the first no, the
   * answer stays no, since a later and smaller field must not be read from the wrong place.
   */
  public boolean present(int bits) {
    ended |= bits > (end - at) * 8 + spareBits;
    return !ended;
  }

  /** Whether {@link #present} has said no. */
  public boolean ended() {
    return ended;
  }

  /** Steps over whole bytes and returns the index of the first. */
  public int take(long length) {
    if (length < 0 || length > end - at) {
      throw tooFew(length);
    }
    int start = at;
    at += (int) length;
    spareBits = 0;
    return start;
  }

  private PacketException tooFew(long length) {
    return new PacketException(
        "needs " + length + (length == 1 ? " byte" : " bytes") + ", but the body has " + (end - at)
            + " left",
        length >= 0);
  }

  /** Steps over padding. Padding that is cut short is no error, as it holds nothing. */
  public void skipBits(int count) {
    int target = (int) Math.min((long) bitPosition() + count, end * 8L);
    at = target + 7 >> 3;
    spareBits = -target & 7;
  }

  /** Steps over padding, and counts it as an oddity unless it is zero. */
  public void skipZeros(int count) {
    skipZeros(count, false);
  }

  /** If {@code fromTop} is set, each byte is taken from its highest bit. */
  public void skipZeros(int count, boolean fromTop) {
    int start = bitPosition();
    skipBits(count);
    oddities += Bits.firstSet(bytes, start, bitPosition(), fromTop) < 0 ? 0 : 1;
  }

  /** Returns the value, and counts it as an oddity if it lies outside the range. */
  public long likely(long value, long least, long most) {
    oddities += value < least || value > most ? 1 : 0;
    return value;
  }

  /** Returns the value, and counts it as an oddity if the sorted array lacks it. */
  public long likely(long value, long[] usual) {
    oddities += Arrays.binarySearch(usual, value) < 0 ? 1 : 0;
    return value;
  }

  /** Returns the text, and counts it as an oddity if it holds a control character, or is not the digits that it should be. */
  public String likelyText(String text, boolean digits) {
    oddities += Texts.isOdd(text, digits) ? 1 : 0;
    return text;
  }

  /** A text of up to six bytes as the number by which a layout's condition compares it; -1 for a longer one. */
  public static long key(byte[] text) {
    return Texts.key(text, 0, text.length);
  }

  /** How many implausible values were read. Of two variants that read as far, the one with fewer is taken. */
  int oddities() {
    return oddities;
  }

  public long unsigned(int width, boolean bigEndian) {
    return Bytes.unsigned(bytes, take(width), width, bigEndian);
  }

  public long bits(int width) {
    int start = bitPosition();
    if (width > end * 8 - start) {
      throw new PacketException(
          "needs " + width + " bits, but the body has " + (end * 8 - start) + " left", true);
    }
    skipBits(width);
    return Bytes.bits(bytes, 0, start, width);
  }

  /** A bit field in bytes that are filled from their highest bit. */
  public long bitsFromTop(int width) {
    int start = bitPosition();
    bits(width);
    return Bytes.bitsFromTop(bytes, 0, start, width);
  }

  /** A varint whose lowest bit is the sign, as in protobuf's sint64. */
  public long zigzag() {
    long folded = varint();
    return folded >>> 1 ^ -(folded & 1);
  }

  /** Reads one zlib stream, and returns its content. */
  public byte[] inflate() {
    Zlib.Inflated stream = Zlib.inflate(bytes, at, end, Limits.PACKET_BYTES - inflated);
    take(stream.whole() ? stream.length() : end - at + 1L);
    inflated += stream.content().length;
    return stream.content();
  }

  /** A reader of what {@link #inflate} gave. The limit on inflated bytes holds for both together. */
  public WireReader inside(byte[] content) {
    var inner = new WireReader(content, 0, content.length);
    inner.inflated = inflated;
    inner.counted = counted;
    return inner;
  }

  /** Takes over the counts of a reader from {@link #inside}, which must have read everything. */
  public void leave(WireReader inner) {
    require(inner.remaining() == 0, inner.remaining() + " bytes of the zlib block are left over");
    inflated = inner.inflated;
    counted = inner.counted;
    oddities += inner.oddities;
  }

  public long vl64() {
    spareBits = 0;
    // Most numbers are one of H, I, J and K.
    if (at < end && (bytes[at] & 0xFC) == 0x48) {
      return bytes[at++] & 3;
    }
    long value = Vl64.decode(bytes, at, end);
    at += bytes[at] >> 3 & 7;
    return value;
  }

  /** A VL64 as the game itself holds it. Six bytes can hold more, which is refused. */
  public int vl64Int() {
    long value = vl64();
    if (value != (int) value) {
      throw new PacketException(value + " does not fit an int");
    }
    return (int) value;
  }

  /** Checks a count of entries against what is left, before room is made for them. */
  public int count(long entries) {
    if (entries < 0 || entries > Math.min(Limits.PACKET_VALUES, (end - at) * 8L + spareBits)) {
      throw new PacketException(
          "a count of " + entries + " is more than the body can hold", entries > 0);
    }
    return countOfEmpty(entries);
  }

  /** Checks a count of entries that may take no bytes. One limit holds for all the counts of a body. */
  public int countOfEmpty(long entries) {
    if (entries < 0 || entries > Limits.PACKET_VALUES - counted) {
      throw new PacketException(
          entries < 0
              ? "the count is " + entries
              : "over the limit of " + Limits.PACKET_VALUES + " array entries in one packet");
    }
    counted += (int) entries;
    return (int) entries;
  }

  /** Whether this byte comes next. */
  public boolean nextIs(int next) {
    return at < end && bytes[at] == (byte) next;
  }

  /** Refuses bytes that do not fit their layout. */
  public static void require(boolean condition, String problem) {
    if (!condition) {
      throw new PacketException(problem);
    }
  }

  public long b64(int width) {
    return B64.decode(bytes, take(width), width);
  }

  /** Protobuf's base-128 number. */
  public long varint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[take(1)];
      if (shift == 63 && (next & 0xFE) != 0) {
        break;
      }
      value |= (long) (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new PacketException("a varint runs past 64 bits");
  }

  public byte[] bytes(long length) {
    int start = take(length);
    return Arrays.copyOfRange(bytes, start, at);
  }

  /** Text of a known length. Padded text ends at its first zero byte. */
  public String text(long length, TextCodec codec, boolean padded) {
    int start = take(length);
    return codec.decode(bytes, start, padded ? codec.end(bytes, start, at) : at);
  }

  /** How many bytes stand before a terminator. Unless it is required, the end counts as one. */
  public int lengthBefore(int terminator, boolean required) {
    int found = Bytes.indexOf(bytes, at, end, terminator);
    if (found < 0 && required) {
      throw new PacketException(
          "the body ends before the closing byte "
              + HexFormat.of().withUpperCase().toHexDigits((byte) terminator),
          true);
    }
    return (found < 0 ? end : found) - at;
  }

  /** Text up to a terminator, which is read too. */
  public String textUntil(int terminator, boolean required, TextCodec codec) {
    String text = text(lengthBefore(terminator, required), codec, false);
    accept(terminator);
    return text;
  }

  /** Bytes up to a terminator, which is read too. */
  public byte[] bytesUntil(int terminator, boolean required) {
    byte[] content = bytes(lengthBefore(terminator, required));
    accept(terminator);
    return content;
  }

  /** Steps over this byte if it comes next. */
  public boolean accept(int next) {
    boolean found = nextIs(next);
    take(found ? 1 : 0);
    return found;
  }

  /** Steps over these bytes if they come next. */
  public boolean accept(byte[] next) {
    boolean found = Bytes.startsWith(bytes, at, end, next);
    take(found ? next.length : 0);
    return found;
  }

  public void expect(byte[] next) {
    if (!accept(next)) {
      throw new PacketException(
          "expected the bytes " + HexFormat.of().formatHex(next), next.length > end - at);
    }
  }

  /** Confines reading to the next bytes. Returns what {@link #widen} takes. */
  public int narrow(long length) {
    int outer = end;
    int start = take(length);
    end = at;
    at = start;
    return outer;
  }

  /** Steps over what is left of the confined part, and lifts the limit. */
  public void widen(int outer) {
    take(end - at);
    end = outer;
  }

  /** Reads one whole protobuf entry, key included. */
  public byte[] protobufEntry() {
    int start = at;
    long key = varint();
    switch (key >>> 3 == 0 ? -1 : (int) key & 7) {
      case 0 -> varint();
      case 1 -> take(8);
      case 2 -> take(varint());
      case 5 -> take(4);
      default -> throw new PacketException(key + " is not a protobuf key");
    }
    return Arrays.copyOfRange(bytes, start, at);
  }
}
