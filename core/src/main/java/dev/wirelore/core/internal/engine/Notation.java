package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.TextCodec;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values of a fixed size that people write as text. Empty text encodes as zeros. */
public enum Notation implements TextCodec {
  IPV4(4),
  IPV4LE(4),
  IPV6(16),
  UUID(16);

  private static final Pattern DOTTED =
      Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(?:\\.(?!$)|$)){4}");
  private static final Pattern GROUPED =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final int bytes;

  Notation(int bytes) {
    this.bytes = bytes;
  }

  /** By its name as a type, or null. */
  public static @Nullable Notation named(String name) {
    return switch (name) {
      case "ipv4" -> IPV4;
      case "ipv4le" -> IPV4LE;
      case "ipv6" -> IPV6;
      case "uuid" -> UUID;
      default -> null;
    };
  }

  public int bytes() {
    return bytes;
  }

  @Override
  public String decode(byte[] source, int from, int to) {
    if (this == UUID) {
      return new java.util.UUID(
              Bytes.unsigned(source, from, 8, true), Bytes.unsigned(source, from + 8, 8, true))
          .toString();
    }
    var text = new StringJoiner(this == IPV6 ? ":" : ".");
    for (int i = 0; i < bytes; i += this == IPV6 ? 2 : 1) {
      text.add(
          this == IPV6
              ? Integer.toHexString(Bytes.u16be(source, from + i))
              : Integer.toString(source[this == IPV4 ? from + i : to - 1 - i] & 0xFF));
    }
    return this == IPV6 ? shortened(text.toString()) : text.toString();
  }

  /** RFC 5952: the first of the longest runs of two or more zero groups is left out. */
  private static String shortened(String groups) {
    for (int zeros = 8; zeros >= 2; zeros--) {
      String closed = ":" + groups + ":";
      int at = closed.indexOf(":" + "0:".repeat(zeros));
      if (at >= 0) {
        return groups.substring(0, Math.max(0, at - 1)) + "::"
            + groups.substring(Math.min(groups.length(), at + zeros * 2));
      }
    }
    return groups;
  }

  @Override
  public byte[] encode(String text) {
    byte[] value = text.isEmpty()
        ? new byte[bytes]
        : this == UUID ? uuid(text) : this == IPV6 ? v6(text) : v4(text);
    if (value == null) {
      throw new PacketException("needs "
          + (this == UUID ? "a UUID" : this == IPV6 ? "an IPv6 address" : "an IPv4 address")
          + ", not " + Printable.quote(text));
    }
    return value;
  }

  private static byte @Nullable [] uuid(String text) {
    return GROUPED.matcher(text).matches() ? HexFormat.of().parseHex(text.replace("-", "")) : null;
  }

  private byte @Nullable [] v4(String text) {
    if (!DOTTED.matcher(text).matches()) {
      return null;
    }
    byte[] value = new byte[4];
    String[] parts = text.split("\\.");
    for (int i = 0; i < 4; i++) {
      value[this == IPV4 ? i : 3 - i] = (byte) Integer.parseInt(parts[i]);
    }
    return value;
  }

  private static byte @Nullable [] v6(String text) {
    try {
      // In brackets, it is never looked up as a host's name.
      byte[] value = text.matches("[\\p{XDigit}.]*:[\\p{XDigit}:.]+")
          ? InetAddress.getByName("[" + text + "]").getAddress()
          : null;
      return value == null || value.length == 16
          ? value
          : ByteBuffer.allocate(16).putShort(10, (short) -1).put(12, value).array();
    } catch (UnknownHostException e) {
      return null;
    }
  }
}
