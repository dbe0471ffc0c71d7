package dev.wirelore.capture.internal.json;

import dev.wirelore.core.Node;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stored record may have U+FFFD where its {@code hex} reads as {@code ⟨bytes 85A3⟩}. That is no
 * edit, and must not overwrite those bytes.
 */
final class LostCharacters {
  private static final Pattern KEPT =
      Pattern.compile("⟨bytes (\\p{XDigit}{2}(?:\\p{XDigit}{2})?)⟩");

  private LostCharacters() {}

  static Map<String, Object> restore(Map<?, ?> fields, Node struct) {
    var restored = new LinkedHashMap<String, Object>();
    fields.forEach(
        (key, value) -> restored.put(key.toString(), value(value, struct.child(key.toString()))));
    return restored;
  }

  private static Object value(Object given, @Nullable Node read) {
    if (read == null) {
      return given;
    }
    if (given instanceof Map<?, ?> fields) {
      return restore(fields, read);
    }
    if (given instanceof List<?> entries && entries.size() == read.children().size()) {
      var restored = new ArrayList<Object>();
      for (Object entry : entries) {
        restored.add(value(entry, read.children().get(restored.size())));
      }
      return restored;
    }
    return given instanceof String text
            && text.indexOf('\uFFFD') >= 0
            && read.value() instanceof String whole
            && differOnlyInLostCharacters(text, whole)
        ? whole
        : given;
  }

  private static boolean differOnlyInLostCharacters(String given, String read) {
    return given.equals(KEPT.matcher(read)
        .replaceAll(escape -> Matcher.quoteReplacement(
            new String(HexFormat.of().parseHex(escape.group(1)), Charset.forName("windows-31j")))));
  }
}
