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
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Reads lines of bounded length, whatever their line ends. */
public final class LineReader {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

  private final InputStream in;
  private final String name;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int at;
  private int end;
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
    for (String text = next(); text != null; text = next()) {
      // Only a line that opens with a colour is a console's; elsewhere the code may be packet text.
      reader.line(text.startsWith("\u001b[") ? COLOUR.matcher(text).replaceAll("") : text, number);
    }
    reader.finish();
  }

  /** The next line, or null at the end. */
  private @Nullable String next() throws IOException {
    line.reset();
    while (at < end || fill()) {
      at += afterReturn && buffer[at] == '\n' ? 1 : 0;
      afterReturn = false;
      int start = at;
      while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      line.write(buffer, start, at - start);
      if (line.size() > Limits.LINE_BYTES) {
        throw new InputException(Origin.of(name, number + 1).place() + " is over the limit of "
            + Limits.LINE_BYTES + " bytes for one line");
      }
      if (at < end) {
        afterReturn = buffer[at++] == '\r';
        return text();
      }
    }
    return line.size() == 0 ? null : text();
  }

  private boolean fill() throws IOException {
    at = 0;
    end = Math.max(0, in.read(buffer));
    return end > 0;
  }

  /** In Habbo's logs each character is a byte of the packet, and loggers save them in either of these two ways. */
  private String text() {
    number++;
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(line.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      return line.toString(ISO_8859_1);
    }
  }
}
