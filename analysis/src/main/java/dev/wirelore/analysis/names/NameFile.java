package dev.wirelore.analysis.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Turns one file into text, and chooses its reader. */
final class NameFile {
  static final int BYTES = 16 << 20;

  private NameFile() {}

  static String extension(Path file) {
    return FilenameUtils.getExtension(String.valueOf(file.getFileName())).toLowerCase(Locale.ROOT);
  }

  static Map<Long, String> read(Path file, Rows.Budget budget, Consumer<String> notes)
      throws IOException {
    var rows = new Rows(file, budget);
    String text = text(file);
    if (text.chars().limit(4096).anyMatch(c -> c < '\t' || c > '\r' && c < 0x1A)) {
      throw new InputException(file + " is not text; "
          + (extension(file).equals("dat")
              ? "a client's .dat is encrypted or binary, so decrypt it to plain text first"
              : "save it as CSV in UTF-8"));
    }
    if (extension(file).equals("lua")) {
      LuaTable.read(text, rows);
    } else if (ClientTable.recognises(text)) {
      ClientTable.read(text, rows);
    } else {
      DelimitedTable.read(text, extension(file).equals("txt"), rows);
    }
    rows.reportSkipped(notes);
    Map<Long, String> names = rows.names();
    if (names.isEmpty()) {
      notes.accept("warning: " + file + " holds no names");
    } else if (names.values().stream().filter(NameFile::isNumbers).count() * 2 > names.size()) {
      throw new InputException(file + ": the column of names holds numbers; save the file as CSV,"
          + " with the headings id and name over the right columns");
    }
    return names;
  }

  private static boolean isNumbers(String name) {
    return Rows.isId(name) || name.chars().allMatch(c -> "0123456789.,-/ ".indexOf(c) >= 0);
  }

  private static String text(Path file) throws IOException {
    try (var in = BOMInputStream.builder()
        .setInputStream(Files.newInputStream(file))
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get()) {
      String marked = in.getBOMCharsetName();
      byte[] bytes = in.readNBytes(BYTES + 1);
      if (bytes.length > BYTES) {
        throw new InputException(
            file + " is over the limit of " + (BYTES >> 20) + " MiB for a table of names");
      }
      // A client's own table is GBK, unless an editor has saved it again.
      boolean gbk = marked == null
          && ClientTable.recognises(new String(bytes, 0, Math.min(bytes.length, 4096), UTF_8))
          && UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), true)
              .isError();
      return new String(
          bytes, Charset.forName(gbk ? "GBK" : Objects.requireNonNullElse(marked, "UTF-8")));
    }
  }
}
