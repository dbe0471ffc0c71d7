package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Times;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;

/**
 * What a user wrote about a packet, and how to know that packet again whatever its number.
 *
 * @param crc of the body; empty if that holds a secret
 * @param repeat how many packets that look the same come before it
 */
record PacketNote(Key key, String crc, int repeat, String text) {
  private static final int VERSION = 1;

  /** {@code at} is the packet's time or, if it has none, the name of its file. */
  record Key(String game, String from, int id, String at) {
    static Key of(Packet packet) {
      Origin origin = packet.origin();
      return new Key(
          packet.game().name(),
          Objects.toString(packet.sender(), "unknown"),
          packet.id(),
          origin.time() == null
              ? origin.file().replaceFirst(".*[/\\\\]", "")
              : Times.iso(origin.time()));
    }
  }

  /** A checksum would help to guess a password, and would change when one is masked. */
  static String crcOf(Reading reading) {
    if (reading.masked().packet().origin().tags().contains(Origin.Tag.MASKED)) {
      return "";
    }
    var crc = new CRC32();
    crc.update(reading.packet().body());
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  boolean describes(Reading reading) {
    if (reading.packet().id() != key.id() || !key.equals(Key.of(reading.packet()))) {
      return false;
    }
    String found = crcOf(reading);
    return crc.isEmpty() || found.isEmpty() || crc.equals(found);
  }

  PacketNote saying(String other) {
    return new PacketNote(key, crc, repeat, other);
  }

  String line() {
    return Json.write(Json.object(
        "version",
        VERSION,
        "game",
        key.game(),
        "from",
        key.from(),
        "id",
        key.id(),
        "at",
        key.at(),
        "crc",
        crc,
        "repeat",
        repeat,
        "text",
        text));
  }

  static PacketNote parse(String line) {
    Map<String, Object> values = Json.parseObject(line);
    if (number(values, "version") != VERSION) {
      throw new InputException(
          "it is of version " + values.get("version") + ", which needs a newer wirelore");
    }
    return new PacketNote(
        new Key(
            text(values, "game"), text(values, "from"), number(values, "id"), text(values, "at")),
        text(values, "crc"),
        number(values, "repeat"),
        text(values, "text"));
  }

  private static String text(Map<String, Object> values, String key) {
    if (values.get(key) instanceof String text) {
      return text;
    }
    throw new InputException("\"" + key + "\" must be text");
  }

  private static int number(Map<String, Object> values, String key) {
    if (values.get(key) instanceof Number number) {
      return number.intValue();
    }
    throw new InputException("\"" + key + "\" must be a number");
  }
}
