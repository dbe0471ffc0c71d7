package dev.wirelore.core;

/** A mistake in a {@code .wire} file. The message shows the line, with a caret and advice. */
public final class WireException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final String file;
  private final int line;
  private final int column;
  private final int length;
  private final String summary;
  private final String report;

  /** A mistake in the {@code length} characters at {@code offset} of a source. */
  public WireException(WireSource source, int offset, int length, String problem, String advice) {
    super(problem);
    String text = source.text();
    int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
    int lineEnd = text.indexOf('\n', offset) < 0 ? text.length() : text.indexOf('\n', offset);
    this.file = source.name();
    this.line =
        (int) text.substring(0, lineStart).chars().filter(c -> c == '\n').count() + 1;
    this.column = offset - lineStart + 1;
    this.length = Math.max(1, Math.min(length, lineEnd - offset));
    this.summary = advice.isEmpty() ? problem : problem + "; " + advice;
    int shownFrom = Math.max(lineStart, offset - 100);
    String shown = text.substring(shownFrom, Math.min(lineEnd, offset + 100))
        .replaceAll("\\p{Cc}", " ")
        .stripTrailing();
    String caret =
        " ".repeat(offset - shownFrom) + "^".repeat(Math.min(this.length, 100)) + " " + advice;
    this.report = "%s:%d:%d: %s\n%5d | %s\n      | %s"
        .formatted(file, line, column, problem, line, shown, caret.stripTrailing());
  }

  public String file() {
    return file;
  }
  /** From 1. */
  public int line() {
    return line;
  }
  /** From 1. */
  public int column() {
    return column;
  }
  /** How many characters are at fault. */
  public int length() {
    return length;
  }
  /** The problem and the advice on one line, without the place. */
  public String summary() {
    return summary;
  }

  @Override
  public String getMessage() {
    return report;
  }
}
