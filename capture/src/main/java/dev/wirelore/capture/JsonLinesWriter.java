package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.gloss.Collector;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.internal.text.TextBuffer;
import dev.wirelore.core.internal.text.TimeText;
import dev.wirelore.core.layout.Layout;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes readings as JSON Lines, format version 1. It buffers whole records, so flush it. */
public final class JsonLinesWriter implements Flushable {
  private static final byte[] NUMBER = "{\"n\":".getBytes(US_ASCII);
  private static final byte[] TIME = "\"time\":\"".getBytes(US_ASCII);
  private static final byte[] FIELDS = ",\"fields\":{".getBytes(US_ASCII);
  private static final byte[] STATE = ",\"state\":{".getBytes(US_ASCII);
  private static final byte[] REST = "\"rest\":".getBytes(US_ASCII);
  private static final byte[] HEX = "\"hex\":".getBytes(US_ASCII);
  private static final int DRAIN_AT = 1 << 16;
  private final OutputStream target;
  private final boolean namesFiles;
  private final TextBuffer out = new TextBuffer();
  private final JsonFields fields = new JsonFields(out);
  private final JsonGlosses glosses = new JsonGlosses(out, fields);
  private final TimeText times = new TimeText();
  private final MessageMemo<byte[]> identities = new MessageMemo<>(JsonLinesWriter::identity);
  private final TextKey file = new TextKey("file");
  private final TextKey stream = new TextKey("stream");
  private final TextKey error = new TextKey("error");
  private final TextKey doubt = new TextKey("doubt");

  /** A key whose text is often that of the record before. */
  private final class TextKey {
    private final String name;
    private @Nullable String latest;
    private byte[] written = new byte[0];

    TextKey(String name) {
      this.name = name;
    }

    void add(@Nullable String text) {
      if (text != null) {
        if (!text.equals(latest)) {
          latest = text;
          written = ('"' + name + "\":" + Json.quote(text) + ",").getBytes(UTF_8);
        }
        out.add(written);
      }
    }
  }

  /** If {@code namesFiles} is set, each record has the key {@code file}. */
  public JsonLinesWriter(OutputStream target, boolean namesFiles) {
    this.target = target;
    this.namesFiles = namesFiles;
  }

  /** Writes one record, and returns how its decoding ended. */
  public Outcome write(Reading reading) {
    Packet packet = reading.packet();
    out.add(NUMBER);
    out.number(reading.number());
    out.add(',');
    place(packet.origin());
    out.add(identities.get(reading));
    header(packet);
    out.add(FIELDS);
    Collector collector = Glosses.collector(reading);
    fields.share(collector);
    Outcome outcome = reading.decode(fields);
    fields.close('}');
    out.add(',');
    if (collector != null && outcome.error() == null) {
      glosses.write(collector, reading);
    }
    remarks(packet, outcome);
    out.add(HEX);
    byte[] wire = packet.framing().wire(packet);
    fields.hex(wire, 0, wire.length);
    fields.close('}');
    out.add('\n');
    if (out.length() >= DRAIN_AT) {
      flush();
    }
    return outcome;
  }

  /** The header's members, and then the variables if there are any. */
  private void header(Packet packet) {
    Framed framed = Framed.of(packet);
    if (framed != null && !framed.isPlain()) {
      Headers.shown(packet).forEach(fields::member);
      Map<String, Object> state = Headers.state(packet);
      if (state != null) {
        fields.close('}');
        out.add(STATE);
        state.forEach(fields::member);
      }
    } else if (packet.id() != Packet.NO_ID) {
      packet.framing().header(packet, fields);
    }
    fields.close('}');
  }

  private void place(Origin origin) {
    file.add(namesFiles ? origin.file() : null);
    if (origin.time() != null) {
      out.add(TIME);
      times.add(origin.time(), out);
      out.add('"');
      out.add(',');
    }
    stream.add(origin.stream());
  }

  /** The text from {@code game} to the start of {@code header}, which all packets of a layout share. */
  private static byte[] identity(Reading reading) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    String text = "\"game\":" + word(packet.game().name()) + ",\"patch\":"
        + word(reading.codec().patch())
        + (reading.codec().charset() == null
            ? ""
            : ",\"charset\":" + word(reading.codec().charset()))
        + ",\"from\":" + word(packet.sender()) + ",\"id\":"
        + (packet.id() == Packet.NO_ID ? "null" : packet.id()) + ",\"name\":"
        + word(layout == null ? null : layout.name())
        + (layout == null || layout.variant() == null
            ? ""
            : ",\"variant\":" + word(layout.variant()))
        + ",\"header\":{";
    return text.getBytes(UTF_8);
  }

  private static String word(@Nullable Object value) {
    return value == null ? "null" : Json.quote(value.toString());
  }

  private void remarks(Packet packet, Outcome outcome) {
    if (outcome.restStart() < packet.bodyEnd()) {
      out.add(REST);
      fields.hex(packet.bytes(), outcome.restStart(), packet.bodyEnd());
    }
    error.add(outcome.error());
    doubt.add(fields.takeDoubt());
    if (!packet.origin().tags().isEmpty()) {
      for (Origin.Tag tag : Origin.Tag.values()) {
        if (packet.origin().tags().contains(tag)) {
          out.add('"' + tag.key() + "\":true,");
        }
      }
    }
  }

  @Override
  public void flush() {
    try {
      out.drainTo(target);
      target.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
