package dev.wirelore.scout;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The tokens that one side of a protocol uses, and the order in which its other messages put them. */
final class Dialect {
  private static final int[] RUN_LENGTHS = {0, 1, 2, 3, 5, 8};
  /** Each layout is counted in two forms, and arrays repeat within it. */
  private static final double CAUTION = 6;
  /** The share of belief that is kept for a message unlike all declared ones. */
  private static final double UNLIKE = 0.25;

  private static final Map<Codec, Map<Sender, Runs>> DECLARED = new WeakHashMap<>();

  private final List<Token> tokens;
  private final double[] shares = new double[Runs.END + 1];
  private final int terminator;
  private final Type.Text string;
  private Runs declared = new Runs();
  private Runs own = new Runs();

  /** The shares say in round figures how common each token is. */
  private Dialect(Type.Text string, List<Token> tokens, double... shares) {
    this.string = string;
    this.tokens = tokens;
    terminator = string.extent() instanceof Extent.Until until ? until.terminator() : -1;
    for (int i = 0; i < shares.length; i++) {
      this.shares[tokens.get(i).ordinal()] = shares[i];
    }
    this.shares[Runs.END] = 0.1;
  }

  /** Null for a protocol of binary records. The layouts of the given id teach it nothing. */
  static @Nullable Dialect of(Codec codec, Sender sender, int id) {
    Dialect dialect = codec.type(sender, "string") instanceof Type.Text string
        ? of(string, codec.type(sender, "int") instanceof Type.Int number ? number : null)
        : null;
    if (dialect != null) {
      synchronized (DECLARED) {
        dialect.declared = DECLARED
            .computeIfAbsent(codec, fresh -> new EnumMap<>(Sender.class))
            .computeIfAbsent(sender, fresh -> dialect.runs(codec.layouts(sender)));
      }
      dialect.own = dialect.runs(codec.layouts(sender, id));
    }
    return dialect;
  }

  /** Most protocols have strings. Only one whose numbers go with them is made of tokens. */
  private static @Nullable Dialect of(Type.Text string, Type.@Nullable Int number) {
    if (string.extent() instanceof Extent.Until) {
      return number != null && number.coding() == Type.Coding.VL64
          ? new Dialect(string, List.of(Token.VL64, Token.STRING, Token.TEXT), 0.5, 0.4, 0.1)
          : null;
    }
    if (!(string.extent() instanceof Extent.Prefixed prefixed)
        || prefixed.prefix().width() != 2) {
      return null;
    }
    if (prefixed.prefix().coding() == Type.Coding.B64) {
      List<Token> tokens = List.of(Token.VL64, Token.B64_STRING, Token.B64, Token.FLAG, Token.TEXT);
      return new Dialect(string, tokens, 0.4, 0.3, 0.04, 0.01, 0.25);
    }
    List<Token> tokens =
        List.of(Token.INT, Token.SHORT_STRING, Token.BOOL, Token.SHORT, Token.DOUBLE, Token.BYTE);
    return prefixed.prefix().bigEndian()
            && number != null
            && number.bits() == 32
            && number.bigEndian()
        ? new Dialect(string, tokens, 0.5, 0.42, 0.07, 0.002, 0.002, 0.0005)
        : null;
  }

  private Runs runs(List<Layout> layouts) {
    var runs = new Runs(RUN_LENGTHS);
    for (Layout layout : layouts) {
      for (boolean full : new boolean[] {true, false}) {
        List<Token> typical = LayoutTokens.of(layout, terminator, full);
        if (layout.known() && !typical.isEmpty() && tokens.containsAll(typical)) {
          runs.count(typical, 1);
        }
      }
    }
    return runs;
  }

  List<Token> tokens() {
    return tokens;
  }

  Type.Text string() {
    return string;
  }

  /** The byte that ends a string, or -1. */
  int terminator() {
    return terminator;
  }

  /** The bits of a token whose neighbours are not known. */
  double bits(Token token) {
    return TextModel.bits(shares[token.ordinal()]);
  }

  /** How likely each token is to come next, by ordinal, and then the end. */
  double[] odds(Runs.Past past) {
    double[] odds = shares.clone();
    declared.refine(odds, past, own, CAUTION);
    for (int next = 0; next < odds.length; next++) {
      odds[next] += UNLIKE * (shares[next] - odds[next]);
    }
    return odds;
  }
}
