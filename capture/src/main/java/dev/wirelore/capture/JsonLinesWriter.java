package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Layout;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes readings as JSON Lines, format version 1. It buffers whole records, so flush it. */
public final class JsonLinesWriter implements Flushable {
  private static final byte[] NUMBER = "{\"n\":".getBytes(US_ASCII);
  private static final byte[] FIELDS = ",\"fields\":{".getBytes(US_ASCII);
  private static final byte[] HEX = "\"hex\":".getBytes(US_ASCII);
  private static final int MOST_BARE_NAMES = 4096;
  private static final int DRAIN_AT = 1 << 16;
  private final OutputStream target;
  private final boolean namesFiles;
  private final JsonBuffer out = new JsonBuffer();
  private final JsonFields fields = new JsonFields(out);
  private final TimeText times = new TimeText();
  private final IdentityHashMap<Layout, Identity> identities = new IdentityHashMap<>();
  private Origin placed = Origin.NONE;
  private byte[] place = new byte[0];
  private String stream = "";
  private String quotedStream = "\"\"";

  /** The text from {@code game} to the start of {@code header}, which all packets of a layout share. */
  private record Identity(@Nullable Sender sender, int id, byte[] text) {}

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
    out.add(place(packet.origin()));
    out.add(identity(reading));
    if (packet.id() != Packet.NO_ID) {
      packet.framing().header(packet, fields);
    }
    out.close('}');
    out.add(FIELDS);
    Outcome outcome = reading.decode(fields);
    out.close('}');
    out.add(',');
    String doubt = fields.takeDoubt();
    if (outcome.restStart() < packet.bodyEnd()
        || doubt != null
        || outcome.error() != null
        || !packet.origin().tags().isEmpty()) {
      remarks(packet, outcome, doubt);
    }
    out.add(HEX);
    out.hex(packet.bytes(), 0, packet.bytes().length);
    out.close('}');
    out.add('\n');
    if (out.length() >= DRAIN_AT) {
      flush();
    }
    return outcome;
  }

  /** The packets of one segment share their origin. */
  @SuppressWarnings("ReferenceEquality")
  private byte[] place(Origin origin) {
    if (origin != placed) {
      placed = origin;
      var text = new StringBuilder(128);
      if (namesFiles) {
        text.append("\"file\":").append(Json.quote(origin.file())).append(',');
      }
      if (origin.time() != null) {
        times.append(origin.time(), text.append("\"time\":\"")).append("\",");
      }
      if (origin.stream() != null) {
        quotedStream = origin.stream().equals(stream) ? quotedStream : Json.quote(origin.stream());
        stream = origin.stream();
        text.append("\"stream\":").append(quotedStream).append(',');
      }
      place = text.toString().getBytes(UTF_8);
    }
    return place;
  }

  private byte[] identity(Reading reading) {
    Identity known = identities.get(reading.layout());
    return known != null
            && known.sender == reading.packet().sender()
            && known.id == reading.packet().id()
        ? known.text
        : newIdentity(reading);
  }

  private byte[] newIdentity(Reading reading) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    Function<@Nullable Object, String> word =
        value -> value == null ? "null" : Json.quote(value.toString());
    String text = "\"game\":" + word.apply(packet.game().name()) + ",\"patch\":"
        + word.apply(reading.codec().patch())
        + (reading.codec().charset() == null
            ? ""
            : ",\"charset\":" + word.apply(reading.codec().charset()))
        + ",\"from\":" + word.apply(packet.sender()) + ",\"id\":"
        + (packet.id() == Packet.NO_ID ? "null" : packet.id()) + ",\"name\":"
        + word.apply(layout == null ? null : layout.name())
        + (layout == null || layout.variant() == null
            ? ""
            : ",\"variant\":" + word.apply(layout.variant()))
        + ",\"header\":{";
    var identity = new Identity(packet.sender(), packet.id(), text.getBytes(UTF_8));
    // A name that only a log gives comes with a new layout each time.
    if (layout != null && (layout.known() || identities.size() < MOST_BARE_NAMES)) {
      identities.put(layout, identity);
    }
    return identity.text;
  }

  private void remarks(Packet packet, Outcome outcome, @Nullable String doubt) {
    if (outcome.restStart() < packet.bodyEnd()) {
      out.add("\"rest\":");
      out.hex(packet.bytes(), outcome.restStart(), packet.bodyEnd());
    }
    if (outcome.error() != null) {
      out.add("\"error\":" + Json.quote(outcome.error()) + ",");
    }
    if (doubt != null) {
      out.add("\"doubt\":" + Json.quote(doubt) + ",");
    }
    new TreeSet<>(packet.origin().tags()).forEach(tag -> out.add('"' + tag.key() + "\":true,"));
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
