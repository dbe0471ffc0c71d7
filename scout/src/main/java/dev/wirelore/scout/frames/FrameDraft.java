package dev.wirelore.scout.frames;

import dev.wirelore.core.io.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the fields of a {@code frame} for one way of cutting. */
final class FrameDraft {
  private final List<String> lines = new ArrayList<>();
  private int written;

  private FrameDraft() {}

  /** The bytes that end every frame and are not its body: a footer that the length leaves out, or a terminator. */
  static byte[] trailer(List<Frame> frames, Cutting cutting) {
    if (cutting instanceof Cutting.ByTerminator end) {
      boolean returns = end.closing() == '\n'
          && frames.stream()
              .allMatch(frame -> frame.size() > 2
                  && Bytes.indexOf(frame.bytes(), 0, frame.size(), '\r') == frame.size() - 2);
      return returns ? new byte[] {'\r', '\n'} : new byte[] {(byte) end.closing()};
    }
    if (!(cutting instanceof Cutting.ByLength length)
        || frames.stream().mapToInt(Frame::size).distinct().count() < 2) {
      return new byte[0];
    }
    int header = length.field().end();
    int shared = 0;
    while (shared < length.added() && endAlike(frames, shared + 1, header)) {
      shared++;
    }
    // A length that leaves out just the header leaves no room for one.
    int size = shared == length.added() && shared != header
        ? shared
        : Math.min(shared, Math.max(0, length.added() - header));
    byte[] first = frames.get(0).bytes();
    byte[] trailer = Arrays.copyOfRange(first, first.length - size, first.length);
    return Arrays.equals(trailer, new byte[size]) ? new byte[0] : trailer;
  }

  private static boolean endAlike(List<Frame> frames, int fromEnd, int header) {
    byte[] first = frames.get(0).bytes();
    return frames.stream()
        .allMatch(frame -> frame.size() - fromEnd > header
            && frame.bytes()[frame.size() - fromEnd] == first[first.length - fromEnd]);
  }

  /** {@code shortest} is the size of the shortest frame, which may end before the id. */
  static List<String> fields(Cutting cutting, @Nullable Field id, byte[] trailer, int shortest) {
    var draft = new FrameDraft();
    if (cutting instanceof Cutting.ByLength length) {
      draft.counted(length, id, trailer.length, shortest);
      draft.expect(trailer, 0);
      return draft.lines;
    }
    if (id != null) {
      draft.add("id", id, "flags");
    }
    if (cutting instanceof Cutting.ByTerminator end) {
      draft.lines.add(
          "body: bytes(until 0x%02X)".formatted(trailer.length > 1 ? trailer[0] : end.closing()));
      draft.expect(trailer, 1);
    } else {
      draft.lines.add(
          cutting instanceof Cutting.Fixed fixed
              ? "body: bytes(" + (fixed.length() - draft.written) + ")"
              : "body: bytes(..)");
    }
    return draft.lines;
  }

  private void counted(Cutting.ByLength length, @Nullable Field id, int trailer, int shortest) {
    Field field = length.field();
    if (id != null && id.offset() < field.offset()) {
      add("id", id, "flags");
    }
    add("length", field, id != null && id.offset() == field.offset() ? "id" : "lengthFlags");
    int inner = lines.size();
    if (id != null
        && id.offset() > field.offset()
        && (id.coding() == Coding.VARINT || shortest < id.end() + trailer)) {
      String size = rest(length, trailer);
      add("id", id, "flags");
      if (shortest < id.end() + trailer) {
        wrap(inner, "if remaining > 0 {", "}");
      }
      lines.add("body: bytes(..)");
      wrap(inner, "sized(" + size + ") {", "}");
    } else {
      if (id != null && id.offset() > field.offset()) {
        add("id", id, "flags");
      }
      lines.add("body: bytes(" + rest(length, trailer) + ")");
    }
    if (length.mayFallShort() && shortest == field.end()) {
      wrap(inner, "if length > " + field.end() + " {", "} else { body: bytes(length * 0) }");
    }
  }

  private String rest(Cutting.ByLength length, int trailer) {
    int more = length.added() - written - trailer;
    return "length" + (length.unit() == 1 ? "" : " * " + length.unit())
        + (more == 0 ? "" : (more > 0 ? " + " : " - ") + Math.abs(more));
  }

  private void wrap(int from, String opening, String closing) {
    lines.subList(from, lines.size()).replaceAll(line -> "  " + line);
    lines.add(from, opening);
    lines.add(closing);
  }

  /** {@code other} names the bits of its bytes that it leaves. */
  private void add(String name, Field field, String other) {
    Coding coding = field.coding();
    if (field.offset() > written) {
      lines.add("unknown" + written + ": bytes(" + (field.offset() - written) + ")");
    }
    written = field.end();
    if (coding.radix > 0) {
      lines.add("digits: " + coding.type);
      lines.add("let " + name + " = " + valueOfDigits(coding));
    } else if (field.isWhole()) {
      lines.add(name + ": " + coding.type);
    } else {
      String format = coding.littleEndian ? "%s: bits(%d)" : "%s: bits(%d, msb)";
      boolean leads = field.low() > 0 != coding.littleEndian;
      lines.add(format.formatted(other, field.high() + field.low()));
      lines.add(lines.size() - (leads ? 1 : 0), format.formatted(name, field.bits()));
    }
  }

  private static String valueOfDigits(Coding coding) {
    String digit =
        coding.radix == 10 ? "(digits[%d] - 48)" : "(digits[%d] %% 16 + digits[%1$d] / 64 * 9)";
    return IntStream.range(0, coding.width)
        .mapToObj(i -> digit.formatted(i)
            + (i == coding.width - 1
                ? ""
                : " * " + (long) Math.pow(coding.radix, coding.width - 1 - i)))
        .collect(Collectors.joining(" + "));
  }

  private void expect(byte[] trailer, int from) {
    if (from < trailer.length) {
      lines.add(IntStream.range(from, trailer.length)
          .mapToObj(i -> trailer[i] >= 'A' && trailer[i] <= 'z' && trailer[i] != '\\'
              ? Character.toString(trailer[i])
              : "\\x%02X".formatted(trailer[i]))
          .collect(Collectors.joining("", "expect \"", "\"")));
    }
  }
}
