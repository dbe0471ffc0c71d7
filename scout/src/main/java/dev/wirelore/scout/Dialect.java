package dev.wirelore.scout;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens that one side of a protocol uses, and the order in which its other messages put them. */
final class Dialect {
  private static final int[] RUN_LENGTHS = {0, 1, 2, 3, 4, 6, 8, 12};
  /** How many packets are drawn from each layout. */
  private static final int FORMS = 12;
  /** Each layout is counted in several forms, and arrays repeat within it. */
  private static final double CAUTION = 2.5 * FORMS;
  /** The share of belief that is kept for a message unlike all declared ones. */
  private static final double UNLIKE = 0.2;
  /** Reading the layouts of a patch takes time, and neighbours have mostly the same. */
  private static final int OTHER_PATCHES = 5;

  private static final Map<Codec, Map<Sender, Runs>> DECLARED = new WeakHashMap<>();

  private final List<Token> tokens;
  private final double[] shares = new double[Runs.END + 1];
  private final int terminator;
  private final Type.Text string;
  private Runs declared = new Runs();
  private Runs own = new Runs();

  /** The usual number and the string come first. The shares say in round figures how common each token is. */
  private Dialect(Type.Text string, List<Token> tokens, double... shares) {
    this.string = string;
    this.tokens = tokens;
    terminator = terminator(string);
    for (int i = 0; i < shares.length; i++) {
      this.shares[tokens.get(i).ordinal()] = shares[i];
    }
    this.shares[Runs.END] = 0.1;
  }

  /** Null for a protocol of binary records. The layouts of the given id, in any patch, teach it nothing. */
  static @Nullable Dialect of(Codec codec, Sender sender, int id) {
    Dialect dialect = codec.type(sender, "string") instanceof Type.Text string
        ? of(string, codec.type(sender, "int") instanceof Type.Int number ? number : null)
        : null;
    if (dialect != null) {
      synchronized (DECLARED) {
        dialect.declared = DECLARED
            .computeIfAbsent(codec, fresh -> new EnumMap<>(Sender.class))
            .computeIfAbsent(
                sender, fresh -> dialect.runs(codec, sender, each -> each.layouts(sender)));
      }
      dialect.own = dialect.runs(codec, sender, each -> each.layouts(sender, id));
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
        ? new Dialect(string, tokens, 0.56, 0.27, 0.07, 0.001, 0.001, 0.0002)
        : null;
  }

  private static int terminator(@Nullable Type string) {
    return string instanceof Type.Text text && text.extent() instanceof Extent.Until until
        ? until.terminator()
        : -1;
  }

  private Runs runs(Codec codec, Sender sender, Function<Codec, List<Layout>> layouts) {
    var runs = new Runs(RUN_LENGTHS);
    var seen = new HashSet<Map.Entry<Integer, List<List<Token>>>>();
    for (Codec teacher : teachers(codec)) {
      int stop = terminator(teacher.type(sender, "string"));
      for (Layout layout : layouts.apply(teacher)) {
        var random = new Random(Runs.mix(layout.id()));
        List<List<Token>> forms = Stream.generate(() -> LayoutTokens.of(layout, stop, random))
            .limit(FORMS)
            .map(form -> form.stream().map(this::translate).toList())
            .filter(form -> !form.isEmpty() && tokens.containsAll(form))
            .toList();
        if (layout.known() && seen.add(Map.entry(layout.id(), forms))) {
          forms.forEach(form -> runs.count(form, 1));
        }
      }
    }
    return runs;
  }

  /** Only the order of types can divide a run of zeros, so patches from all over the protocol's history teach that too. */
  private List<Codec> teachers(Codec codec) {
    var teachers = new ArrayList<Codec>(List.of(codec));
    List<Patch> patches = codec.protocol().patches();
    for (int i = 1; hasZeroRuns() && i <= OTHER_PATCHES; i++) {
      teachers.add(codec.protocol().codec(patches.get(patches.size() * i / (OTHER_PATCHES + 1))));
    }
    return teachers.stream().distinct().toList();
  }

  /** The token with which this dialect writes what another writes with the given one. */
  private Token translate(Token token) {
    return tokens.contains(token)
        ? token
        : switch (token) {
          case VL64, INT, BOOL -> tokens.get(0);
          case STRING, B64_STRING, SHORT_STRING -> tokens.get(1);
          case FLAG -> Token.BOOL;
          default -> token;
        };
  }

  /** Whether 0, false and an empty string are all written as zero bytes. */
  boolean hasZeroRuns() {
    return tokens.contains(Token.INT);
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
