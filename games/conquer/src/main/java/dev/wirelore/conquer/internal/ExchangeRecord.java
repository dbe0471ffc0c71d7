package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The two key exchange records. They have no header: filler, a length, then blocks that each carry their size. */
final class ExchangeRecord {
  static final int MAX_LENGTH = 2048;

  /** No record is longer, with its filler. */
  static final int LONGEST = MAX_LENGTH + filler(Sender.SERVER);

  private ExchangeRecord() {}

  /** How much filler stands before the length. */
  static int filler(Sender sender) {
    return sender == Sender.SERVER ? 11 : 7;
  }

  /** Where the length field ends. */
  static int lengthEnd(Sender sender) {
    return filler(sender) + 4;
  }

  /** Whether the bytes show the length of a record, and more of it must come. */
  static boolean isUnfinished(byte[] bytes, Sender sender) {
    return bytes.length < head(sender)
        ? bytes.length >= lengthEnd(sender) && isPossible(Bytes.i32le(bytes, filler(sender)))
        : length(bytes, 0, bytes.length, sender) > bytes.length;
  }

  private static boolean isPossible(int remaining) {
    return remaining > 24 && remaining < MAX_LENGTH;
  }

  /** How many bytes {@link #length} needs to see. */
  static int head(Sender sender) {
    return filler(sender) + 8;
  }

  /** The whole length, footer included, that the first bytes announce; 0 if they are no such record. */
  static int length(byte[] bytes, int at, int end, Sender sender) {
    if (end - at < head(sender)) {
      return 0;
    }
    int field = at + filler(sender);
    int remaining = Bytes.i32le(bytes, field);
    int junk = Bytes.i32le(bytes, field + 4);
    return isPossible(remaining) && junk >= 0 && junk < remaining ? remaining + filler(sender) : 0;
  }

  /** The blocks of a record whose footer may be missing; none if they do not add up. */
  static List<byte[]> blocks(byte[] bytes, int at, int end, Sender sender) {
    int bodyEnd = at + length(bytes, at, end, sender) - Footer.LENGTH;
    if (bodyEnd < at || bodyEnd > end) {
      return List.of();
    }
    var in = new WireReader(bytes, at + filler(sender) + 4, bodyEnd);
    var blocks = new ArrayList<byte[]>();
    try {
      while (blocks.size() < (sender == Sender.SERVER ? 6 : 2)) {
        blocks.add(in.bytes(in.unsigned(4, false)));
      }
    } catch (PacketException e) {
      return List.of();
    }
    // A public value is hex text, which an ordinary message is unlikely to hold at this very place.
    return new String(blocks.get(blocks.size() - 1), US_ASCII).matches("\\p{XDigit}{16,}")
        ? blocks
        : List.of();
  }

  /** A whole record, with its length and footer. */
  static byte[] write(byte[] filler, List<byte[]> blocks, Sender sender) {
    var out = new WireWriter();
    out.bytes(filler);
    out.integer(
        4L + blocks.stream().mapToInt(block -> 4 + block.length).sum() + Footer.LENGTH,
        4,
        false,
        false);
    for (byte[] block : blocks) {
      out.integer(block.length, 4, false, false);
      out.bytes(block);
    }
    return Footer.append(out.toBytes(), sender);
  }

  /** A number as the records hold it: upper-case hex of whole bytes. */
  static byte[] text(BigInteger number) {
    String digits = number.toString(16).toUpperCase(Locale.ROOT);
    return ("0".repeat(digits.length() % 2) + digits).getBytes(US_ASCII);
  }
}
