package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Identifiers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns {@code .wire} names into C# names that clash with nothing, and users' text into inert text. */
final class CSharpNames implements Identifiers {
  private static final Set<String> KEYWORDS = Set.of(
      "abstract as await base bool break byte case catch char checked class const continue decimal default delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock long namespace new null object operator out override params private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while and not or with"
          .split(" "));

  /** What every record has, and the classes whose static members the printed code calls. */
  private static final String INHERITED =
      "Equals GetHashCode GetType ToString Finalize MemberwiseClone ReferenceEquals Clone EqualityContract PrintMembers Deconstruct Wire WireBytes WireWriter Constants MethodImplOptions";

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> clashes = new HashMap<>();

  private CSharpNames(String reserved) {
    Arrays.stream(reserved.split(" ")).forEach(this::claimExactly);
  }

  /** The fixed types, those that the printed code uses, and names that Windows allows no file. */
  static CSharpNames forTypes() {
    return new CSharpNames(INHERITED
        + " Read Write Follow Decode MessageId BodyLength Has Reaches View Runtime Context Frame IMessage IClientMessage IServerMessage UnknownMessage MessageEncoding WireException WireReader WireList TextCode ClientMessages ServerMessages ClientFrames ServerFrames ClientConnection ServerConnection MethodImpl MethodImplAttribute NotNullWhen NotNullWhenAttribute TryRead Build Cut Con Prn Aux Nul "
        + IntStream.range(0, 10)
            .mapToObj(port -> "Com" + port + " Lpt" + port)
            .collect(Collectors.joining(" ")));
  }

  static CSharpNames forMembers() {
    return new CSharpNames(INHERITED
        + " Read Write Follow Decode Encode ToBody After MessageId BodyLength Has Reaches View");
  }

  static CSharpNames forContext() {
    return new CSharpNames(INHERITED + " Context WithoutHeader WithZeroHeader WithHeaderOf");
  }

  static CSharpNames none() {
    return new CSharpNames("");
  }

  /** Takes this name, or else the first free one of Name_, Name_2 and so on. Case does not count, as in Windows's file names. */
  String claim(String wanted) {
    String name = wanted;
    while (!claimExactly(name)) {
      int clash = clashes.merge(wanted, 1, Integer::sum);
      name = wanted + "_" + (clash == 1 ? "" : clash);
    }
    return name;
  }

  @Override
  public boolean claimExactly(String name) {
    return taken.add(name.toLowerCase(Locale.ROOT));
  }

  @Override
  public String variable(String wanted) {
    String name = pascal(wanted);
    return claim(name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1));
  }

  static String escaped(String variable) {
    return KEYWORDS.contains(variable) ? "@" + variable : variable;
  }

  static String capitalised(String name) {
    return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
  }

  /** USER_OBJECT and userObject both give UserObject. */
  static String pascal(String name) {
    boolean shouted = name.equals(name.toUpperCase(Locale.ROOT));
    String joined = Arrays.stream(name.split("[^\\p{L}\\p{Nd}]+"))
        .filter(word -> !word.isEmpty())
        .map(word -> capitalised(shouted ? word.toLowerCase(Locale.ROOT) : word))
        .collect(Collectors.joining());
    String bounded = joined.substring(0, Math.min(joined.length(), 120));
    return bounded.isEmpty() || !Character.isUpperCase(bounded.charAt(0)) ? "X" + bounded : bounded;
  }

  static boolean isNamespace(String name) {
    return Arrays.stream(name.split("\\.", -1))
        .allMatch(part -> part.matches("[\\p{L}_][\\p{L}\\p{Nd}_]*") && !KEYWORDS.contains(part));
  }

  static String literal(String text) {
    return text.chars()
        .mapToObj(c -> c == '"' || c == '\\'
            ? "\\" + (char) c
            : c >= ' ' && c < 127 ? Character.toString(c) : "\\u%04X".formatted(c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  /** One line of XML text. C# also ends a line, and so a comment, at U+0085, U+2028 and U+2029. */
  static String doc(String text) {
    return text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]+", " ")
        .strip()
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
