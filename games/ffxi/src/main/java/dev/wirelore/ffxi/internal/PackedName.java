package dev.wirelore.ffxi.internal;

import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.text.LuaText;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.TextCodec;
import java.util.Arrays;

/** Names of six bits a character, taken from the highest end of each byte. Code 1 is the first letter. */
enum PackedName implements TextCodec, LuaText {
  LINKSHELL("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  SIGNATURE("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");

  private static final int BITS = 6;
  private static final int LONGEST_LINKSHELL = 20;
  private final String alphabet;

  PackedName(String alphabet) {
    this.alphabet = alphabet;
  }

  /** A zero byte can stand in the middle of a name. */
  @Override
  public int end(byte[] bytes, int from, int to) {
    return to;
  }

  @Override
  public String decode(byte[] bytes, int from, int to) {
    var name = new StringBuilder();
    for (int bit = from * 8; bit + BITS <= to * 8; bit += BITS) {
      int pair = (bytes[bit / 8] & 0xFF) << 8 | (bit / 8 + 1 < to ? bytes[bit / 8 + 1] & 0xFF : 0);
      int code = pair >> 16 - BITS - bit % 8 & 0x3F;
      if (code == 0 || code > alphabet.length() && code == endCode(name.length()) || code == 63) {
        break;
      }
      name.append(code <= alphabet.length() ? alphabet.charAt(code - 1) : '\uFFFD');
    }
    return name.toString();
  }

  /** The game never starts a new byte for the last two bits of the end code, which turns 63 into 60. */
  private static int endCode(int length) {
    return length % 4 == 2 ? 60 : 63;
  }

  @Override
  public String lua() {
    return "local alphabet = \"" + alphabet + "\"\n"
        + Resources.text(PackedName.class.getResourceAsStream("packed-name.lua"));
  }

  @Override
  public byte[] encode(String name) {
    int[] codes = name.chars().map(letter -> alphabet.indexOf(letter) + 1).toArray();
    if (Arrays.stream(codes).anyMatch(code -> code == 0)) {
      throw new PacketException("a packed name of this kind holds only "
          + (this == LINKSHELL ? "letters" : "letters and digits"));
    }
    boolean endMark = this == LINKSHELL && !name.isEmpty() && name.length() < LONGEST_LINKSHELL;
    int bits = codes.length * BITS;
    int endBits = !endMark ? 0 : bits % 8 == 4 ? 4 : BITS;
    byte[] bytes = new byte[(bits + endBits + 7) / 8];
    for (int bit = 0; bit < bits + endBits; bit++) {
      int value = bit >= bits ? 1 : codes[bit / BITS] >> BITS - 1 - bit % BITS & 1;
      bytes[bit / 8] |= (byte) (value << 7 - bit % 8);
    }
    return bytes;
  }
}
