package dev.wirelore.scout;

import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.Vl64;
import java.util.Arrays;

/** Every token that can start at each place of one body, with its end and how surprising its value is. */
final class Lattice {
  /** No context makes up for more bits than these. */
  private static final double HOPELESS = 32;

  private static final long HASH_BASE = 0x100000001B3L;

  final byte[] body;
  private final Dialect dialect;
  private final TextModel text;
  private final int[] nextTerminator;
  private final long[] hashes;
  private final long[] powers;
  /** The bits of the best split before and from each place, with each token taken by itself. */
  private final double[] before;

  private final double[] after;
  private final Value[][] values = new Value[Token.values().length][];

  Lattice(byte[] body, Dialect dialect) {
    this.body = body;
    this.dialect = dialect;
    text = new TextModel(body);
    nextTerminator = new int[body.length + 1];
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
          before[end] = Math.min(
              before[end], before[at] + dialect.bits(token) + value(token, at).bits());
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
    return end < 0
        ? Double.POSITIVE_INFINITY
        : dialect.bits(token) + value(token, at).bits() + after[end];
  }

  /** Whether a token can start here in a split that is not far worse than the best. */
  boolean plausible(Token token, int at) {
    // Text without a count can swallow a whole list that is cheap only once its entries recur.
    return dialect.tokens().contains(Token.TEXT)
        ? end(token, at) >= 0
        : before[at] + through(token, at) <= after[0] + HOPELESS;
  }

  /** The bits of a token's value, less those that it takes off the best split of the rest. */
  double loss(Token token, int at) {
    return value(token, at).bits() + after[end(token, at)] - after[at];
  }

  /** The same for equal runs of bytes, in any body. */
  private long hash(int from, int to) {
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
  Value value(Token token, int at) {
    if (values[token.ordinal()] == null) {
      values[token.ordinal()] = new Value[body.length];
    }
    Value[] known = values[token.ordinal()];
    if (known[at] == null) {
      known[at] = measure(token, at, end(token, at));
    }
    return known[at];
  }

  private Value measure(Token token, int at, int end) {
    long hash = hash(at, end);
    return switch (token) {
      case VL64, INT, SHORT, B64 -> Value.ofNumber(hash, number(token, at));
      case STRING -> text(hash, at, end - 1);
      case B64_STRING, SHORT_STRING -> text(hash, at + 2, end);
      case TEXT -> text(hash, at, end);
      case FLAG, BOOL -> Value.plain(hash, 1);
      case BYTE -> Value.plain(hash, 8);
      case DOUBLE -> {
        long raw = Bytes.unsigned(body, at, 8, true);
        double size = Math.abs(Double.longBitsToDouble(raw));
        yield Value.plain(
            hash,
            size > 1e-6 && size < 1e9 ? 8 + (64 - Long.numberOfTrailingZeros(raw)) / 2.0 : 90);
      }
    };
  }

  private Value text(long hash, int from, int to) {
    return from == to
        ? Value.ofEmptyText(hash)
        : Value.ofText(hash, body[from], text.bits(from, to));
  }

  /** Bits against a token that no repetition takes away, or the bytes that many values share would be split off. */
  double suspicion(Token token, int at) {
    int end = end(token, at);
    return switch (token) {
      // No encoder writes a number longer than it must, so such bytes are nearly always text.
      case VL64 -> Vl64.shortestLength(number(token, at)) < end - at || body[at] == 'L' ? 20 : 0;
      // Raw text seldom follows other fields.
      case TEXT -> at > 0 ? 8 : 0;
      // These bytes are also the start of a small number of the wider kind.
      case FLAG -> end < body.length ? 2 : 0;
      case BOOL -> at > 0 && body[at - 1] == 0 ? 0.5 : 0;
      // Strings tend to stand together.
      case SHORT_STRING -> end == at + 2 && !followsText(at) ? 0.7 : 0;
      default -> 0;
    };
  }

  private boolean followsText(int at) {
    return at > 1 && body[at - 1] >= ' ' && body[at - 2] >= ' ';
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
