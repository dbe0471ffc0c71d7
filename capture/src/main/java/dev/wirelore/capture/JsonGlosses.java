package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Collector;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.TextBuffer;
import dev.wirelore.core.layout.Type;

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

  void write(Collector collector, Reading reading) {
    Glosses glosses = Glosses.of(collector, reading);
    if (collector.root().holdsDerived()) {
      out.add(DERIVED);
      container(collector.root(), false);
    }
    if (!glosses.labelled().isEmpty()) {
      out.add(LABELS);
      for (Value value : glosses.labelled()) {
        key(value.path());
        text(String.valueOf(value.label()));
      }
      close('}');
    }
    if (!glosses.unsent().isEmpty()) {
      out.add(UNSENT);
      for (Value value : glosses.unsent()) {
        text(value.path());
      }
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

  private void text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (!out.quoteAscii(bytes, 0, bytes.length)) {
      out.add(Json.quote(text));
    }
    out.add(',');
  }

  /** Of one that is not itself derived, only the ways to derived values are written. */
  private void container(Value container, boolean derived) {
    boolean array = container.type() instanceof Type.Array;
    out.add(array ? '[' : '{');
    for (Value member : container.children()) {
      boolean whole = derived || member.isDerived();
      if (whole || array || member.holdsDerived()) {
        if (!array) {
          key(member.name());
        }
        value(member, whole);
      }
    }
    close(array ? ']' : '}');
  }

  private void value(Value value, boolean derived) {
    byte[] bytes = value.bytes();
    if (value.type() instanceof Type.Struct || value.type() instanceof Type.Array) {
      container(value, derived);
    } else if (value.type() instanceof Type.Text text
        && text.codec().keepsAscii()
        && out.quoteAscii(bytes, 0, bytes.length)) {
      out.add(',');
    } else {
      fields.plain(value.plain());
    }
  }

  private void close(char symbol) {
    fields.close(symbol);
    out.add(',');
  }
}
