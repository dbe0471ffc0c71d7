package dev.wirelore.codegen.csharp;

import dev.wirelore.core.InputException;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.layout.Names;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The text codes and tables that one patch's code shares. */
final class Constants {
  private static final Map<String, String> NOTATIONS = Map.of(
      "ipv4",
      "Ipv4Notation(false)",
      "ipv4le",
      "Ipv4Notation(true)",
      "ipv6",
      "Ipv6Notation()",
      "uuid",
      "UuidNotation()");

  /** By Java's canonical names. */
  private static final Map<String, Integer> CODE_PAGES = Map.ofEntries(
      Map.entry("UTF-8", 65001),
      Map.entry("UTF-16LE", 1200),
      Map.entry("UTF-16BE", 1201),
      Map.entry("UTF-32LE", 12000),
      Map.entry("UTF-32BE", 12001),
      Map.entry("US-ASCII", 20127),
      Map.entry("GBK", 936),
      Map.entry("GB2312", 936),
      Map.entry("GB18030", 54936),
      Map.entry("Big5", 950),
      Map.entry("Shift_JIS", 932),
      Map.entry("windows-31j", 932),
      Map.entry("EUC-JP", 51932),
      Map.entry("EUC-KR", 51949),
      Map.entry("KOI8-R", 20866),
      Map.entry("KOI8-U", 21866),
      Map.entry("TIS-620", 874));

  private static final Pattern NUMBERED = Pattern.compile(
      "(?:x-)?windows-(874|949|950|125\\d)|IBM(437|85[025]|866)|ISO-8859-([1-9]|1[35])");

  /** The source of the games' own text codes, by the name of their class. */
  final Map<String, String> ownCodes = new TreeMap<>();

  private final CSharpNames names = CSharpNames.forContext();
  private final Map<Object, String> known = new HashMap<>();
  private final List<String> fields = new ArrayList<>();

  String textCode(String charset) {
    return known.computeIfAbsent(
        charset, fresh -> add("TextCode", charset, "new " + construction(charset)));
  }

  String values(Names named) {
    return known.computeIfAbsent(
        named,
        fresh -> add(
            "long[]",
            named.name() + "Values",
            named.entries().stream()
                .map(Names.Entry::value)
                .sorted()
                .distinct()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "[", "]"))));
  }

  private String add(String type, String wanted, String value) {
    String name = names.claim(CSharpNames.pascal(wanted));
    fields.add("public static readonly " + type + " " + name + " = " + value + ";");
    return "Constants." + name;
  }

  private String construction(String name) {
    if (NOTATIONS.containsKey(name)) {
      return NOTATIONS.get(name);
    }
    Class<?> code = TextCodec.named(name).getClass();
    String own = CSharpSources.resource(code, "/META-INF/csharp/" + code.getSimpleName() + ".cs");
    if (own != null) {
      ownCodes.put(code.getSimpleName(), own);
      return code.getSimpleName() + "(" + CSharpNames.literal(name) + ")";
    }
    String canonical = Charset.isSupported(name) ? Charset.forName(name).name() : "";
    Matcher numbered = NUMBERED.matcher(canonical);
    Integer page = CODE_PAGES.get(canonical);
    if (numbered.matches()) {
      page = Integer.parseInt(
              canonical.substring(canonical.lastIndexOf(numbered.group(2) == null ? '-' : 'M') + 1))
          + (numbered.group(3) == null ? 0 : 28590);
    }
    if (page == null) {
      throw new InputException(
          "the character set '" + name
              + "' has no counterpart in generated C#; docs/csharp.md lists those that have, and bytes(…) holds any text");
    }
    return "CodePage(" + page + ")";
  }

  String declaration() {
    var source = new Source();
    source.block("internal static class Constants", () -> fields.forEach(source::line));
    return source.toString();
  }
}
