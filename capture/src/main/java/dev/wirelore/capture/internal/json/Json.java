package dev.wirelore.capture.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.wirelore.core.internal.Limits;
import dev.wirelore.core.internal.Printable;
import dev.wirelore.core.io.PacketException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON text to plain values and back, over Jackson's streaming API. */
public final class Json {
  public static final JsonFactory FACTORY = new JsonFactoryBuilder()
      .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
      .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
      .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
      .rootValueSeparator((String) null)
      .build();

  private Json() {}

  /** One object. Keys whose value is null are left out. */
  public static Map<String, Object> parseObject(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new PacketException("each line must be one JSON object");
      }
      Map<String, Object> object = new Builder(parser).object();
      if (parser.nextToken() != null) {
        throw new PacketException("more follows the JSON object; put each on its own line");
      }
      return object;
    } catch (JsonProcessingException e) {
      String column =
          e.getLocation() == null ? "" : " at column " + e.getLocation().getColumnNr();
      throw new PacketException("not valid JSON" + column + ": "
          + e.getOriginalMessage().replaceAll(" \\((start marker|for \\w+ starting) .*|\\n.*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Builder {
    private final JsonParser parser;
    private int values;

    Builder(JsonParser parser) {
      this.parser = parser;
    }

    Map<String, Object> object() throws IOException {
      var object = new LinkedHashMap<String, Object>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (parser.nextToken() != JsonToken.VALUE_NULL) {
          object.put(key, value());
        }
      }
      return object;
    }

    private Object value() throws IOException {
      if (++values > 2 * Limits.PACKET_VALUES) {
        throw new PacketException(
            "over the limit of " + 2 * Limits.PACKET_VALUES + " values in one record");
      }
      return switch (parser.currentToken()) {
        case START_OBJECT -> object();
        case START_ARRAY -> {
          var list = new ArrayList<Object>();
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            list.add(value());
          }
          yield list;
        }
        case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? parser.getBigIntegerValue()
              : (Object) parser.getLongValue();
        case VALUE_NUMBER_FLOAT ->
          Double.isInfinite(parser.getDoubleValue())
              ? parser.getText()
              : (Object) parser.getDoubleValue();
        case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
        case VALUE_NULL -> throw new PacketException("an array cannot hold null");
        default -> parser.getText();
      };
    }
  }

  /** Maps, lists, text, numbers and booleans as one line of JSON. */
  public static String write(Object value) {
    var text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (var entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.writeObject(value);
    } else {
      string(out, value.toString());
    }
  }

  /** Jackson passes the control characters above 126 through, and a terminal would obey them. */
  public static void string(JsonGenerator out, String text) throws IOException {
    boolean risky = false;
    for (int i = 0; i < text.length(); i++) {
      risky |= text.charAt(i) > 126 && Printable.isControl(text.charAt(i));
    }
    if (!risky) {
      out.writeString(text);
      return;
    }
    var quoted = new StringBuilder("\"");
    text.chars()
        .forEach(c -> quoted.append(
            c < 32 || c > 126 || c == '"' || c == '\\'
                ? "\\u%04X".formatted(c)
                : Character.toString(c)));
    out.writeRawValue(quoted.append('"').toString());
  }

  /** An object with these keys and values, in order. Null values are kept. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    var object = new LinkedHashMap<String, @Nullable Object>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }
}
