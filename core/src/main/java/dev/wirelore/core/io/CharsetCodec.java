package dev.wirelore.core.io;

import dev.wirelore.core.internal.text.Ascii;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;

record CharsetCodec(Charset charset, boolean keepsAscii) implements TextCodec {
  private static final String INVALID = "\uFFFD";

  CharsetCodec(Charset charset) {
    this(charset, Ascii.isKeptBy(charset));
  }

  @Override
  public String decode(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, charset);
  }

  /** In UTF-16 and UTF-32 most characters hold a zero byte, so it takes a whole unit of them. */
  @Override
  public int end(byte[] bytes, int from, int to) {
    int unit = keepsAscii
        ? 1
        : charset.name().contains("UTF-16") ? 2 : charset.name().contains("UTF-32") ? 4 : 1;
    if (unit == 1) {
      return TextCodec.super.end(bytes, from, to);
    }
    for (int at = from; at + unit <= to; at += unit) {
      if (Bytes.unsigned(bytes, at, unit, false) == 0) {
        return at;
      }
    }
    return to;
  }

  @Override
  public byte[] encode(String text) {
    // U+FFFD stands for an invalid byte. FF is one in every multi-byte set, so it reads back alike.
    var out = new ByteArrayOutputStream();
    String[] pieces = text.split(INVALID, -1);
    for (int i = 0; i < pieces.length; i++) {
      if (i > 0) {
        out.write(0xFF);
      }
      out.writeBytes(pieces[i].getBytes(charset));
    }
    byte[] bytes = out.toByteArray();
    if (!decode(bytes, 0, bytes.length).equals(text)) {
      throw new PacketException("the text cannot be written in " + charset.name());
    }
    return bytes;
  }
}
