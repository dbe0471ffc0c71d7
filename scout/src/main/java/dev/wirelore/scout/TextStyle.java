package dev.wirelore.scout;

import dev.wirelore.core.internal.bundle.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/**
 * One way of writing, such as words or identifiers, as the cost of each character after those before it.
 *
 * <p>{@code text-styles.txt} has a paragraph for each: its name and its share of a thousand texts, then
 * entries such as {@code th→9e4a13}. After "th", "e" costs 4 quarters of a bit, "a" 13, and any other
 * character 9 more than after "h". Every text is read as {@code «·text»}, so that its start is also
 * the start of a word. {@link #symbol} and {@link #earlier} give the other stand-ins.
 */
final class TextStyle {
  /** After this many characters, a text's bits no longer depend on where it began. */
  static final int CONTEXT = 4;

  static final List<TextStyle> ALL = load();

  private static final String OPENING = "·«";
  private static final char CLOSING = '»';
  /** The cost of one of some ninety symbols, with nothing known. */
  private static final int ANY_SYMBOL = 26;

  /** The share of words that are typed with the caps lock on. */
  private static final double SHOUTED = 0.05;

  final double share;
  private final Context empty;
  private final boolean capsLock;

  private static final class Context {
    /** By the character that comes before this context. */
    final Map<Character, Context> longer = new HashMap<>(2);

    String followers = "";
    /** In quarters of a bit: first for backing off to the shorter context, then for each follower. */
    byte[] costs = {0};

    void add(String entry) {
      int arrow = entry.indexOf('→');
      Context context = this;
      for (int at = arrow - 1; at >= 0; at--) {
        context = context.longer.computeIfAbsent(entry.charAt(at), fresh -> new Context());
      }
      context.read(entry.substring(arrow + 1));
    }

    private void read(String entry) {
      var symbols = new StringBuilder();
      costs = new byte[entry.length()];
      for (int at = 0; at < entry.length(); at++) {
        char c = entry.charAt(at);
        if (Character.isDigit(c)) {
          costs[symbols.length()] = (byte) (costs[symbols.length()] * 10 + c - '0');
        } else {
          symbols.append(c);
        }
      }
      followers = symbols.toString();
    }
  }

  private TextStyle(double share, Context empty, boolean capsLock) {
    this.share = share;
    this.empty = empty;
    this.capsLock = capsLock;
  }

  private static List<TextStyle> load() {
    var styles = new ArrayList<TextStyle>();
    String file = Resources.text(TextStyle.class.getResourceAsStream("text-styles.txt"));
    for (String paragraph : file.split("\n\r?\n", -1)) {
      var words = new StringTokenizer(paragraph);
      boolean typed = words.nextToken().equals("words");
      double share = Integer.parseInt(words.nextToken()) / 1000.0;
      var empty = new Context();
      while (words.hasMoreTokens()) {
        empty.add(words.nextToken());
      }
      styles.add(new TextStyle(share, empty, false));
      if (typed) {
        styles.add(new TextStyle(share * SHOUTED, empty, true));
      }
    }
    return List.copyOf(styles);
  }

  /** The bits of the byte at {@code at} in a text that starts at {@code start}. */
  double next(byte[] bytes, int start, int at) {
    char symbol = symbol(bytes[at]);
    return bits(bytes, start, at, symbol) + withinSymbol(symbol);
  }

  /** The bits of the end, at {@code at}, of a text that starts at {@code start}. */
  double ends(byte[] bytes, int start, int at) {
    return bits(bytes, start, at, CLOSING);
  }

  private double bits(byte[] bytes, int start, int at, char symbol) {
    int quarters = ANY_SYMBOL;
    Context context = empty;
    for (int back = at - 1; context != null; back--) {
      int place = context.followers.indexOf(symbol);
      quarters = place < 0 ? quarters + context.costs[0] : context.costs[place + 1];
      context = back < start - OPENING.length()
          ? null
          : context.longer.get(earlier(bytes, start, back, at));
    }
    return quarters / 4.0;
  }

  /** Within a run of capitals only the last is told apart, so that all initials are alike. */
  private char earlier(byte[] bytes, int start, int back, int at) {
    if (back < start) {
      return OPENING.charAt(start - 1 - back);
    }
    char symbol = symbol(bytes[back]);
    return back + 1 < at
            && Character.isUpperCase(symbol)
            && Character.isUpperCase(symbol(bytes[back + 1]))
        ? 'Â'
        : symbol;
  }

  /** Digits, separators, other control codes, and the first and later bytes of UTF-8 each count as one. */
  private char symbol(byte value) {
    int c = value & 0xFF;
    if (c >= 0x7F) {
      return c == 0x7F || c > 0xFC ? '¤' : c < 0xC0 ? 'ç' : 'é';
    }
    if (c <= ' ') {
      return c == ' ' ? '·' : c == '\t' || c == '\n' || c == '\r' || c == 0x1E ? '¬' : '¤';
    }
    return Character.isDigit(c) ? '°' : (char) (capsLock && Character.isLetter(c) ? c ^ ' ' : c);
  }

  /** The bits that say which byte a stand-in stands for. */
  private static double withinSymbol(char symbol) {
    return switch (symbol) {
      case '°' -> 3.3;
      case '¬' -> 1.5;
      case 'é' -> 3;
      case 'ç', '¤' -> 5;
      default -> 0;
    };
  }
}
