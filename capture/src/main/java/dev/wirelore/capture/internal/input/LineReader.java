package dev.wirelore.capture.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Reads lines of bounded length, whatever their line ends. */
public final class LineReader {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

  private final InputStream in;
  private final String name;
  private final byte[] buffer = new byte[1 << 16];

  /** The start of a line whose end has not been read yet. */
  private final ByteArrayOutputStream begun = new ByteArrayOutputStream();

  private long number;
  private boolean afterReturn;

  /** A byte order mark is obeyed: PowerShell's {@code >} writes UTF-16. */
  public LineReader(InputStream raw, String name) throws IOException {
    var marked = BOMInputStream.builder()
        .setInputStream(raw)
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
    String charset = marked.getBOMCharsetName();
    this.in = charset == null || charset.equals("UTF-8")
        ? marked
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(marked, charset))
            .setCharset(UTF_8)
            .get();
    this.name = name;
  }

  /** Hands over every line, and then the end. */
  public void feed(LogFormat.Lines reader) throws IOException {
    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
      split(count, reader);
    }
    if (begun.size() > 0) {
      line(0, 0, reader);
    }
    reader.finish();
  }

  private void split(int end, LogFormat.Lines reader) {
    // A string is searched many bytes at a time, and an array is not.
    String block = new String(buffer, 0, end, ISO_8859_1);
    int at = afterReturn && buffer[0] == '\n' ? 1 : 0;
    afterReturn = buffer[end - 1] == '\r';
    int newline = -1;
    int carriageReturn = -1;
    while (at < end) {
      newline = newline < at ? find(block, '\n', at) : newline;
      carriageReturn = carriageReturn < at ? find(block, '\r', at) : carriageReturn;
      int stop = Math.min(newline, carriageReturn);
      if (stop == end) {
        keep(at, end);
        return;
      }
      line(at, stop, reader);
      at = stop + (newline == stop + 1 ? 2 : 1);
    }
  }

  private static int find(String block, char wanted, int from) {
    int found = block.indexOf(wanted, from);
    return found < 0 ? block.length() : found;
  }

  private void keep(int from, int to) {
    begun.write(buffer, from, to - from);
    if (begun.size() > Limits.LINE_BYTES) {
      throw new InputException(Origin.of(name, number + 1).place() + " is over the limit of "
          + Limits.LINE_BYTES + " bytes for one line");
    }
  }

  private void line(int from, int to, LogFormat.Lines reader) {
    String text;
    if (begun.size() == 0) {
      text = text(buffer, from, to - from);
    } else {
      keep(from, to);
      text = text(begun.toByteArray(), 0, begun.size());
      begun.reset();
    }
    // Only a line that opens with a colour is a console's; elsewhere the code may be packet text.
    reader.line(text.startsWith("\u001b[") ? COLOUR.matcher(text).replaceAll("") : text, ++number);
  }

  /** In Habbo's logs each character is a byte of the packet, and loggers save them in either of these two ways. */
  private static String text(byte[] bytes, int from, int length) {
    String text = new String(bytes, from, length, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    // The replacement character may also have been in the file.
    byte[] again = text.getBytes(UTF_8);
    return Arrays.equals(again, 0, again.length, bytes, from, from + length)
        ? text
        : new String(bytes, from, length, ISO_8859_1);
  }
}
