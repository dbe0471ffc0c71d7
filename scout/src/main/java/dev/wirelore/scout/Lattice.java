package dev.wirelore.scout;

import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.Vl64;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Every token that can start at each place of one body, with its end and how surprising its value is. */
final class Lattice {
  /** No context makes up for more bits than these. */
  private static final double HOPELESS = 32;
  /** After this many characters, a text's bits no longer depend on where it began. */
  private static final int CONTEXT = 4;

  private static final long HASH_BASE = 0x100000001B3L;

  final byte[] body;
  private final Dialect dialect;
  private final double[] textBits;
  private final int[] nextTerminator;
  private final long[] hashes;
  private final long[] powers;
  /** The bits of the best split before and from each place, with each token taken by itself. */
  private final double[] before;

  private final double[] after;
  private final double[][] known = new double[Token.values().length][];

  Lattice(byte[] body, Dialect dialect) {
    this.body = body;
    this.dialect = dialect;
    textBits = new double[body.length + 1];
    nextTerminator = new int[body.length + 1];
    Arrays.fill(textBits, 1, textBits.length, Double.NaN);
    int terminator = dialect.terminator();
    nextTerminator[body.length] = -1;
    for (int at = body.length - 1; at >= 0; at--) {
      nextTerminator[at] = (body[at] & 0xFF) == terminator ? at : nextTerminator[at + 1];
    }
    hashes = new long[body.length + 1];
    powers = new long[body.length + 1];
    powers[0] = 1;
    for (int at = 0; at < body.length; at++) {
      hashes[at + 1] = hashes[at] * HASH_BASE + (body[at] & 0xFF) + 1;
      powers[at + 1] = powers[at] * HASH_BASE;
    }
    before = new double[body.length + 1];
    after = new double[body.length + 1];
    weighPlaces();
  }

  private void weighPlaces() {
    Arrays.fill(before, 1, before.length, Double.POSITIVE_INFINITY);
    Arrays.fill(after, 0, body.length, Double.POSITIVE_INFINITY);
    for (int at = 0; at < body.length; at++) {
      for (Token token : dialect.tokens()) {
        int end = Double.isFinite(before[at]) ? end(token, at) : -1;
        if (end >= 0) {
          before[end] = Math.min(before[end], before[at] + dialect.bits(token) + bits(token, at));
        }
      }
    }
    for (int at = body.length - 1; at >= 0; at--) {
      for (Token token : dialect.tokens()) {
        after[at] = Math.min(after[at], through(token, at));
      }
    }
  }

  private double through(Token token, int at) {
    int end = Double.isFinite(before[at]) ? end(token, at) : -1;
    return end < 0 ? Double.POSITIVE_INFINITY : dialect.bits(token) + bits(token, at) + after[end];
  }

  /** Whether a token can start here in a split that is not far worse than the best. */
  boolean plausible(Token token, int at) {
    // Text without a count can swallow a whole list that is cheap only once its entries recur.
    return dialect.tokens().contains(Token.TEXT)
        ? end(token, at) >= 0
        : before[at] + through(token, at) <= after[0] + HOPELESS;
  }

  /** The same for equal runs of bytes, in any body. */
  long hash(int from, int to) {
    return hashes[to] - hashes[from] * powers[to - from];
  }

  /** Where a token that starts here ends, or -1 if it cannot start here. */
  int end(Token token, int at) {
    int left = body.length - at;
    int length = left <= 0
        ? 0
        : switch (token) {
          case VL64 ->
            Vl64.length(body[at]) <= left && B64.isValid(body, at, Vl64.length(body[at]))
                ? Vl64.length(body[at])
                : 0;
          case STRING -> nextTerminator[at] < 0 ? 0 : nextTerminator[at] + 1 - at;
          case B64_STRING ->
            left >= 2 && B64.isValid(body, at, 2) ? 2 + B64.decode(body, at, 2) : 0;
          case B64 -> left >= 2 && B64.isValid(body, at, 2) ? 2 : 0;
          case FLAG -> body[at] == '@' || body[at] == 'A' ? 1 : 0;
          case TEXT -> nextTerminator[at] < 0 ? left : 0;
          case INT -> 4;
          case SHORT -> 2;
          case DOUBLE -> 8;
          case BYTE -> 1;
          case BOOL -> body[at] == 0 || body[at] == 1 ? 1 : 0;
          case SHORT_STRING -> left >= 2 ? 2 + Bytes.u16be(body, at) : 0;
        };
    return length == 0 || length > left ? -1 : at + length;
  }

  /** For a token of which {@link #end} is not -1. */
  double bits(Token token, int at) {
    if (known[token.ordinal()] == null) {
      known[token.ordinal()] = new double[body.length];
    }
    double[] cache = known[token.ordinal()];
    if (cache[at] == 0) {
      cache[at] = measure(token, at, end(token, at));
    }
    return cache[at];
  }

  private double measure(Token token, int at, int end) {
    return switch (token) {
      case VL64, INT, SHORT, B64 -> numberBits(number(token, at));
      case STRING -> text(at, end - 1);
      case B64_STRING -> text(at + 2, end);
      // Zeros can be empty strings or numbers in any order. Strings tend to stand together.
      case SHORT_STRING -> end > at + 2 ? text(at + 2, end) - 3 : followsText(at) ? 1.5 : 2.5;
      case TEXT -> text(at, end);
      case FLAG, BOOL -> 1;
      case BYTE -> 8;
      case DOUBLE -> {
        double size = Math.abs(Double.longBitsToDouble(Bytes.unsigned(body, at, 8, true)));
        yield size > 1e-6 && size < 1e9
            ? 8 + (64 - Long.numberOfTrailingZeros(Bytes.unsigned(body, at, 8, true))) / 2.0
            : 90;
      }
    };
  }

  /** Bits against a token that no repetition takes away, or the bytes that many values share would be split off. */
  double suspicion(Token token, int at) {
    int end = end(token, at);
    return switch (token) {
      case VL64 -> textInDisguise(at, end);
      // Raw text seldom follows other fields.
      case TEXT -> at > 0 ? 8 : 0;
      // These bytes are also the start of a small number of the wider kind.
      case FLAG -> end < body.length ? 2 : 0;
      case BOOL -> at > 0 && body[at - 1] == 0 ? 0.5 : 0;
      case SHORT_STRING -> end == at + 2 && !followsText(at) ? 1 : 0;
      default -> 0;
    };
  }

  private double textInDisguise(int at, int end) {
    // No encoder writes a number longer than it must, so such bytes are nearly always text.
    return (Vl64.shortestLength(number(Token.VL64, at)) < end - at || body[at] == 'L' ? 20 : 0)
        + (startsSmallWord(at, end) ? 24 : 0)
        + (startsName(at, end) ? 3 : 0);
  }

  /** How many bits a whole number has, negative for one below zero; 0 for other tokens. */
  int magnitude(Token token, int at) {
    long number = token.canCount() ? number(token, at) : 0;
    return Long.signum(number) * (Long.SIZE - Long.numberOfLeadingZeros(Math.abs(number)));
  }

  /** The word list lacks most names and all other languages, so their shape must speak for them. */
  private boolean startsName(int at, int end) {
    return end < body.length
        && body[at] <= 'Z'
        && IntStream.rangeClosed(at + 1, end).allMatch(i -> body[i] >= 'a' && body[i] <= 'z');
  }

  /** Names such as "hh_room" are no English, yet far commoner than a number of small letters that runs into more of them. */
  private boolean startsSmallWord(int at, int end) {
    return end < body.length
        && IntStream.rangeClosed(at, end)
            .allMatch(i -> body[i] >= 'a' && body[i] <= 'z' || body[i] == '_');
  }

  private boolean followsText(int at) {
    return at > 1 && body[at - 1] >= ' ' && body[at - 2] >= ' ';
  }

  /** Small numbers are the commonest, and every order of magnitude above them is about as common as the next. */
  private static double numberBits(long value) {
    if (value < 0) {
      return value == -1 ? 6.5 : 5 + numberBits(-value);
    }
    double magnitude = -TextModel.bits((double) value + 1);
    return value < 2
        ? 2.5
        : value < 4
            ? 4.2
            : value < 32 ? 3 + magnitude : value < 1 << 28 ? 4.5 + magnitude : 7 + magnitude;
  }

  private double text(int from, int to) {
    if (body.length > 0 && Double.isNaN(textBits[1])) {
      for (int at = 0; at < body.length; at++) {
        textBits[at + 1] = textBits[at] + TextModel.next(body, 0, at, false);
      }
    }
    int settled = Math.min(to, from + CONTEXT);
    double bits = textBits[to] - textBits[settled] + TextModel.next(body, from, to, true);
    for (int at = from; at < settled; at++) {
      bits += TextModel.next(body, from, at, false);
    }
    return bits;
  }

  long number(Token token, int at) {
    return switch (token) {
      case VL64 -> Vl64.decode(body, at, body.length);
      case B64 -> B64.decode(body, at, 2);
      case INT -> Bytes.i32be(body, at);
      case SHORT -> (short) Bytes.u16be(body, at);
      default -> body[at] & (token == Token.FLAG ? 1 : 0xFF);
    };
  }

  Piece piece(Token token, int at) {
    int end = end(token, at);
    Object value = switch (token) {
      case STRING -> dialect.string().codec().decode(body, at, end - 1);
      case B64_STRING, SHORT_STRING -> dialect.string().codec().decode(body, at + 2, end);
      case TEXT -> dialect.string().codec().decode(body, at, end);
      case FLAG, BOOL -> number(token, at) == 1;
      case DOUBLE -> Double.longBitsToDouble(Bytes.unsigned(body, at, 8, true));
      default -> number(token, at);
    };
    return new Piece(token.label, at, end - at, value);
  }
}
