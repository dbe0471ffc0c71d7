package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes readings as JSON Lines, format version 1. It buffers, so flush it. */
public final class JsonLinesWriter implements Flushable {
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(US_ASCII);
  private static final SerializedString N = new SerializedString("n");
  private static final SerializedString HEX = new SerializedString("hex");
  private final JsonGenerator out;
  private final Map<String, SerializedString> words = new HashMap<>();
  private final FieldVisitor fields = new Fields();
  private final ObjLongConsumer<String> headerFields = this::headerField;
  private final boolean namesFiles;
  private final TimeText times = new TimeText();
  private byte[] digits = new byte[256];

  /** If {@code namesFiles} is set, each record has the key {@code file}. */
  public JsonLinesWriter(OutputStream target, boolean namesFiles) {
    try {
      out = Json.FACTORY.createGenerator(target);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.namesFiles = namesFiles;
  }

  /** Names come from layouts, so they are few, and each is escaped only once. */
  private SerializedString word(String text) {
    SerializedString word = words.get(text);
    if (word == null) {
      word = new SerializedString(text);
      words.put(text, word);
    }
    return word;
  }

  /** Writes one record, and returns how its decoding ended. */
  public Outcome write(Reading reading) {
    try {
      return record(reading);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Outcome record(Reading reading) throws IOException {
    Packet packet = reading.packet();
    out.writeStartObject();
    out.writeFieldName(N);
    out.writeNumber(reading.number());
    place(packet.origin());
    identity(reading);
    out.writeFieldName(word("header"));
    out.writeStartObject();
    if (packet.id() != Packet.NO_ID) {
      packet.framing().header(packet, headerFields);
    }
    out.writeEndObject();
    out.writeFieldName(word("fields"));
    out.writeStartObject();
    Outcome outcome = reading.decode(fields);
    out.writeEndObject();
    if (outcome.restStart() < packet.bodyEnd()) {
      out.writeFieldName("rest");
      hex(packet.bytes(), outcome.restStart(), packet.bodyEnd());
    }
    if (outcome.error() != null) {
      out.writeFieldName("error");
      Json.string(out, outcome.error());
    }
    if (!packet.origin().tags().isEmpty()) {
      for (Origin.Tag tag : new TreeSet<>(packet.origin().tags())) {
        out.writeBooleanField(tag.key(), true);
      }
    }
    out.writeFieldName(HEX);
    hex(packet.bytes(), 0, packet.bytes().length);
    out.writeEndObject();
    out.writeRaw('\n');
    return outcome;
  }

  private void place(Origin origin) throws IOException {
    if (namesFiles) {
      out.writeFieldName("file");
      Json.string(out, origin.file());
    }
    if (origin.time() != null) {
      out.writeFieldName(word("time"));
      byte[] text = times.of(origin.time());
      out.writeRawUTF8String(text, 0, text.length);
    }
    if (origin.stream() != null) {
      out.writeFieldName(word("stream"));
      Json.string(out, origin.stream());
    }
  }

  private void identity(Reading reading) throws IOException {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    wordField("game", packet.game().name());
    wordField("patch", reading.codec().patch().name());
    if (reading.codec().charset() != null) {
      wordField("charset", reading.codec().charset());
    }
    wordField("from", packet.sender() == null ? null : packet.sender().toString());
    out.writeFieldName(word("id"));
    if (packet.id() == Packet.NO_ID) {
      out.writeNull();
    } else {
      out.writeNumber(packet.id());
    }
    wordField("name", layout == null ? null : layout.name());
    if (layout != null && layout.variant() != null) {
      wordField("variant", layout.variant());
    }
  }

  private void wordField(String key, @Nullable String value) throws IOException {
    out.writeFieldName(word(key));
    if (value == null) {
      out.writeNull();
    } else {
      out.writeString(word(value));
    }
  }

  private void headerField(String name, long value) {
    try {
      out.writeFieldName(word(name));
      out.writeNumber(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void hex(byte[] bytes, int from, int to) throws IOException {
    int length = (to - from) * 2;
    digits = length > digits.length ? new byte[length] : digits;
    for (int i = from, at = 0; i < to; i++) {
      digits[at++] = DIGITS[bytes[i] >> 4 & 15];
      digits[at++] = DIGITS[bytes[i] & 15];
    }
    out.writeRawUTF8String(digits, 0, length);
  }

  @Override
  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Fields implements FieldVisitor {
    private void name(Field field) throws IOException {
      if (out.getOutputContext().inObject()) {
        out.writeFieldName(word(field.name()));
      }
    }

    @Override
    public void number(Field field, Type.Int type, long value, int start, int end) {
      try {
        name(field);
        if (type.bool() && value >>> 1 == 0) {
          out.writeBoolean(value == 1);
        } else if (value < 0 && type.unsigned64()) {
          out.writeNumber(Long.toUnsignedString(value));
        } else {
          out.writeNumber(value);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void real(Field field, Type.Real type, double value, int start, int end) {
      try {
        name(field);
        if (type.bits() == 32) {
          out.writeNumber((float) value);
        } else {
          out.writeNumber(value);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void text(
        Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
      try {
        name(field);
        Json.string(out, type.codec().decode(bytes, from, to));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void blob(
        Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
      try {
        name(field);
        hex(bytes, from, to);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void enter(Field field, Type type, int start, int inner) {
      try {
        name(field);
        if (type instanceof Type.Array) {
          out.writeStartArray();
        } else {
          out.writeStartObject();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void leave(Field field, Type type, int end) {
      try {
        if (type instanceof Type.Array) {
          out.writeEndArray();
        } else {
          out.writeEndObject();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
