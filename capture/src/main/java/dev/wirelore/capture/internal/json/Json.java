package dev.wirelore.capture.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.PacketException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON text to plain values and back, over Jackson's streaming API. */
public final class Json {
  /** In a class of its own, so that a run which only quotes strings does not load a parser. */
  private static final class Jackson {
    static final JsonFactory FACTORY = JsonFactory.builder()
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .build();
  }

  private Json() {}

  /** One object. Keys whose value is null are left out. */
  public static Map<String, Object> parseObject(String text) {
    Map<String, Object> flat = FlatObject.parse(text);
    return flat != null ? flat : parseAnyObject(text);
  }

  static Map<String, Object> parseAnyObject(String text) {
    try (JsonParser parser = Jackson.FACTORY.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new PacketException(
            "each line must be one JSON object; jq -c '.[]' takes an array apart");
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
    try (JsonGenerator out = Jackson.FACTORY.createGenerator(text)) {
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
      out.writeRawValue(quote(value.toString()));
    }
  }

  /** A string with its quotes. Jackson passes the control characters above 126, which a terminal would obey. */
  public static String quote(String text) {
    var quoted = new StringBuilder(text.length() + 2).append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    var safe = new StringBuilder(quoted.length() + 1);
    for (int i = 0; i < quoted.length(); i++) {
      char c = quoted.charAt(i);
      if (Printable.isControl(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.append('"').toString();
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
