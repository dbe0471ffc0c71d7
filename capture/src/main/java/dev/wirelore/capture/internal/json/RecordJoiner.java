package dev.wirelore.capture.internal.json;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.LogFormat;
import java.util.function.BiConsumer;

/**
 * Finds the records in lines of JSON: one a line, or indented over many as jq writes them, alone or
 * in an array. It goes by lines and not by brackets, so that a cut-off record costs only itself.
 */
public final class RecordJoiner implements LogFormat.Lines {
  private final String file;
  private final BiConsumer<String, Origin> records;
  private final StringBuilder open = new StringBuilder();
  private long firstLine;
  private int indent;

  public RecordJoiner(String file, BiConsumer<String, Origin> records) {
    this.file = file;
    this.records = records;
  }

  @Override
  public void line(String text, long number) {
    if (open.isEmpty() && text.startsWith("{") && text.endsWith("}")) {
      records.accept(text, Origin.of(file, number));
      return;
    }
    String bare = text.strip();
    int depth = text.length() - text.stripLeading().length();
    if (depth <= indent && bare.startsWith("{")) {
      finish();
    }
    if (open.isEmpty()) {
      if (bare.isEmpty() || bare.equals("[") || bare.equals("]")) {
        return;
      }
      firstLine = number;
      indent = depth;
    }
    open.append(text);
    if (open.length() > Limits.LINE_BYTES) {
      throw new InputException(Origin.of(file, firstLine).place() + " is over the limit of "
          + Limits.LINE_BYTES + " bytes for one record");
    }
    if (number == firstLine ? !bare.equals("{") : depth <= indent && bare.startsWith("}")) {
      finish();
    }
  }

  @Override
  public void finish() {
    String record = open.toString().stripTrailing();
    open.setLength(0);
    if (!record.isEmpty()) {
      records.accept(
          record.endsWith("},") ? record.substring(0, record.length() - 1) : record,
          Origin.of(file, firstLine));
    }
  }
}
