package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.TextBuffer;
import java.util.List;
import java.util.Map;

/** Writes the keys {@code derived}, {@code labels} and {@code unsent} of a record, each followed by a comma. */
final class JsonGlosses {
  private static final byte[] DERIVED = "\"derived\":".getBytes(US_ASCII);
  private static final byte[] LABELS = "\"labels\":{".getBytes(US_ASCII);
  private static final byte[] UNSENT = "\"unsent\":[".getBytes(US_ASCII);

  private final TextBuffer out;
  private final JsonFields fields;

  JsonGlosses(TextBuffer out, JsonFields fields) {
    this.out = out;
    this.fields = fields;
  }

  void write(Glosses glosses) {
    if (!glosses.derived().isEmpty()) {
      out.add(DERIVED);
      value(glosses.derivedTree());
    }
    if (!glosses.labelled().isEmpty()) {
      out.add(LABELS);
      for (Value value : glosses.labelled()) {
        key(value.path());
        value(String.valueOf(value.label()));
      }
      close('}');
    }
    if (!glosses.unsent().isEmpty()) {
      out.add(UNSENT);
      glosses.unsent().forEach(value -> value(value.path()));
      close(']');
    }
  }

  /** The names in layouts need no escapes. */
  private void key(String name) {
    out.add('"');
    out.add(name);
    out.add('"');
    out.add(':');
  }

  private void value(Object value) {
    if (value instanceof Map<?, ?> members) {
      out.add('{');
      members.forEach((name, member) -> {
        key(name.toString());
        value(member);
      });
      close('}');
    } else if (value instanceof List<?> entries) {
      out.add('[');
      entries.forEach(this::value);
      close(']');
    } else {
      if (value instanceof Long number) {
        out.number(number);
      } else {
        out.add(value instanceof String text ? Json.quote(text) : Json.write(value));
      }
      out.add(',');
    }
  }

  private void close(char symbol) {
    fields.close(symbol);
    out.add(',');
  }
}
