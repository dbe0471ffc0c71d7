package dev.wirelore.codegen.java;

import dev.wirelore.codegen.walk.Identifiers;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Turns {@code .wire} names into Java names that clash with nothing, even where file names ignore case. */
final class JavaNames implements Identifiers {
  private final Set<String> taken = new HashSet<>();

  private JavaNames(String reserved) {
    Arrays.stream(reserved.split(" ")).forEach(this::claim);
  }

  /** The classes that generated code uses, and names that Windows allows no file. */
  static JavaNames forTypes() {
    return new JavaNames(
        "Object String Record Integer Long Float Double Boolean Math List ArrayList Objects Override HexFormat B64 Bytes ByteString TextCodec WireReader WireWriter WireMessage View Constants ClientMessage ServerMessage UnknownMessage Con Prn Aux Nul");
  }

  static JavaNames forMembers() {
    return new JavaNames(
        "clone finalize getClass hashCode notify notifyAll toString wait wireId toBody encode decode read wrap in out bodyLength bodyStart java dev");
  }

  static JavaNames forContext() {
    return new JavaNames(
        "clone finalize getClass hashCode notify notifyAll toString wait initial variables header");
  }

  /** Takes this name, or the nearest free one. */
  String claim(String wanted) {
    String name = wanted;
    while (SourceVersion.isKeyword(name)
        || name.equals("yield")
        || !taken.add(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return name;
  }

  @Override
  public String variable(String wanted) {
    return claim(lower(wanted));
  }

  @Override
  public boolean claimExactly(String name) {
    return !SourceVersion.isKeyword(name) && taken.add(name.toLowerCase(Locale.ROOT));
  }

  /** USER_OBJECT and userObject both give UserObject. */
  static String upper(String name) {
    String joined = Arrays.stream(name.split("_"))
        .filter(word -> !word.isEmpty())
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT)
            + (name.equals(name.toUpperCase(Locale.ROOT))
                ? word.substring(1).toLowerCase(Locale.ROOT)
                : word.substring(1)))
        .collect(Collectors.joining());
    String bounded = joined.substring(0, Math.min(joined.length(), 120));
    return bounded.isEmpty() || Character.isDigit(bounded.charAt(0)) ? "X" + bounded : bounded;
  }

  static String lower(String name) {
    return upper(name).substring(0, 1).toLowerCase(Locale.ROOT) + upper(name).substring(1);
  }

  static String constant(String name) {
    return upper(name).replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
  }

  /** A comment as text that can neither end a Javadoc nor be read as a tag, as HTML or as an escape. */
  static String doc(String text) {
    return text.codePoints()
        .mapToObj(c -> c >= ' ' && c < 127 && "<>&\"'@*\\{}$".indexOf(c) < 0
            ? Character.toString(c)
            : "&#" + c + ";")
        .collect(Collectors.joining());
  }
}
