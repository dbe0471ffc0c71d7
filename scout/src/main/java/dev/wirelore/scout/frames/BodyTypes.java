package dev.wirelore.scout.frames;

import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** The types that have scout split a body into tokens, for a side that speaks as Habbo does. */
enum BodyTypes {
  BINARY("", ""),
  SHOCKWAVE_SERVER("text(until 0x02)", "vl64", "id: b64", "body: bytes(until 0x01)"),
  SHOCKWAVE_CLIENT(
      "text(prefix b64)", "vl64", "length: b64(3)", "id: b64", "body: bytes(length - 2)"),
  FLASH("text(prefix u16be)", "i32be", "length: u32be", "id: u16be", "body: bytes(length - 2)");

  private static final int FLASH_HEADER = 6;
  private static final int SHORTEST_TELLING_STRING = 3;

  private final String string;
  private final String number;
  private final String frame;

  BodyTypes(String string, String number, String... frame) {
    this.string = string;
    this.number = number;
    this.frame = String.join("\n", frame);
  }

  /** Many protocols have Flash's frame, so there the bodies must bear it out. */
  static BodyTypes of(List<String> fields, List<Frame> frames) {
    for (BodyTypes types : values()) {
      if (types.frame.equals(String.join("\n", fields))
          && (types != FLASH || readAsFlash(frames))) {
        return types;
      }
    }
    return BINARY;
  }

  String wire(Sender sender) {
    return this == BINARY ? "" : """

        // The %1$s writes as Habbo does. Without these types, scout takes its bodies for binary records.
        type string from %1$s = %2$s
        type int from %1$s = %3$s
        """.formatted(sender, string, number);
  }

  /** Nearly all bodies are made of modest ints, bools and strings, and a fair share have a string. */
  private static boolean readAsFlash(List<Frame> frames) {
    Collection<Integer> strings = frames.stream()
        .filter(frame -> frame.size() > FLASH_HEADER)
        .collect(Collectors.toMap(
            frame -> ByteBuffer.wrap(frame.bytes()),
            frame -> strings(frame.bytes()),
            (one, same) -> one))
        .values();
    return 10 * strings.stream().filter(count -> count < 0).count() < strings.size()
        && 10 * strings.stream().filter(count -> count > 0).count() > strings.size();
  }

  /** The most strings in any reading of a frame's body as Flash tokens, or -1 if there is none. */
  private static int strings(byte[] frame) {
    int[] from = new int[frame.length + 1];
    int[] textEnds = new int[frame.length + 1];
    textEnds[frame.length] = frame.length;
    for (int at = frame.length - 1; at >= FLASH_HEADER; at--) {
      textEnds[at] = (frame[at] & 0xFF) >= '\t' ? textEnds[at + 1] : at;
      from[at] = frame[at] == 0 || frame[at] == 1 ? from[at + 1] : -1;
      if (at + 4 <= frame.length && (frame[at] == 0 || frame[at] == -1)) {
        from[at] = Math.max(from[at], from[at + 4]);
      }
      if (at + 2 <= frame.length) {
        int size = (int) Bytes.unsigned(frame, at, 2, true);
        int end = at + 2 + size;
        if (end <= textEnds[at + 2] && from[end] >= 0) {
          from[at] = Math.max(from[at], from[end] + (size < SHORTEST_TELLING_STRING ? 0 : 1));
        }
      }
    }
    return from[FLASH_HEADER];
  }
}
