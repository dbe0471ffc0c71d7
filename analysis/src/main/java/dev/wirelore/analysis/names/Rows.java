package dev.wirelore.analysis.names;

import dev.wirelore.core.InputException;
import dev.wirelore.core.internal.text.Printable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of one file, checked as a reader finds them. */
final class Rows {
  private static final int NAMES_OF_ONE_ID = 8;
  private static final String OR = " / ";

  /** A spreadsheet may add {@code .0}. Three zeros would be a German thousand. */
  private static final Pattern ID =
      Pattern.compile("(?:0[xX]|\\$)(\\p{XDigit}+)|([-+]?\\d+)(?:\\.00?)?");

  private final Path file;
  private final Budget budget;
  private final Map<Long, String> names = new HashMap<>();
  private long skipped;
  private String firstSkipped = "";
  private String whySkipped = "";

  /** What all files together may hold. */
  static final class Budget {
    static final int NAMES = 200_000;
    static final int CHARACTERS = 5_000_000;

    private int names;
    private int characters;

    private boolean takes(String name) {
      characters += name.length();
      return ++names <= NAMES && characters <= CHARACTERS;
    }
  }

  Rows(Path file, Budget budget) {
    this.file = file;
    this.budget = budget;
  }

  static boolean isId(String cell) {
    return ID.matcher(cell).matches();
  }

  /** An empty name is none. An id with several names shows them all, since any may be meant. */
  void add(long line, String id, String name) {
    long number = number(line, id);
    if (name.indexOf('\uFFFD') >= 0) {
      throw mistake(line, "the name is not UTF-8; save the file as UTF-8");
    }
    if (name.isBlank()) {
      return;
    }
    if (!budget.takes(name)) {
      throw mistake(
          line,
          "the files are over the limit of " + Budget.NAMES + " names or " + Budget.CHARACTERS
              + " characters");
    }
    String earlier = names.putIfAbsent(number, name);
    if (earlier != null && !earlier.equals(name)) {
      List<String> others = List.of(earlier.split(OR, -1));
      if (others.size() >= NAMES_OF_ONE_ID) {
        throw mistake(
            line, "id " + id + " has over " + NAMES_OF_ONE_ID + " names; is this the id's column?");
      }
      names.put(number, others.contains(name) ? earlier : earlier + OR + name);
    }
  }

  private long number(long line, String id) {
    Matcher parts = ID.matcher(id);
    if (!parts.matches()) {
      throw mistake(line, shown(id) + " is no id; write it as 4096 or 0x1000");
    }
    try {
      if (parts.group(1) != null) {
        return Long.parseUnsignedLong(parts.group(1), 16);
      }
      return id.startsWith("-")
          ? Long.parseLong(parts.group(2))
          : Long.parseUnsignedLong(parts.group(2));
    } catch (NumberFormatException e) {
      throw mistake(line, "the id " + shown(id) + " is over 64 bits");
    }
  }

  static String shown(String cell) {
    return Printable.quote(cell.length() > 40 ? cell.substring(0, 40) + "…" : cell);
  }

  void skip(long line, String why) {
    if (skipped++ == 0) {
      firstSkipped = place(line);
      whySkipped = why;
    }
  }

  void reportSkipped(Consumer<String> notes) {
    if (skipped > 0) {
      notes.accept(firstSkipped + ": skipped " + skipped + (skipped == 1 ? " line " : " lines ")
          + whySkipped);
    }
  }

  private String place(long line) {
    return file + ":" + line;
  }

  InputException mistake(long line, String message) {
    return new InputException(place(line) + ": " + message);
  }

  Map<Long, String> names() {
    return names;
  }
}
