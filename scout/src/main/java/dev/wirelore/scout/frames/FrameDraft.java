package dev.wirelore.scout.frames;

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

  /** The frames from which the id is learnt have a varint length shortened to one byte. */
  static List<byte[]> evened(List<byte[]> frames, Cutting cutting) {
    if (!(cutting instanceof Cutting.ByLength length) || length.coding() != Coding.VARINT) {
      return frames;
    }
    return frames.stream()
        .map(frame -> {
          int extra = Coding.VARINT.widthAt(frame, length.offset()) - 1;
          byte[] even = Arrays.copyOfRange(frame, extra, frame.length);
          System.arraycopy(frame, 0, even, 0, length.offset());
          return even;
        })
        .toList();
  }

  /** The bytes that end every frame and that its length leaves out, such as Conquer's footer. */
  static byte[] trailer(List<byte[]> frames, Cutting cutting) {
    int uncounted =
        cutting instanceof Cutting.ByLength length && frames.size() > 1 ? length.added() : 0;
    int shared = 0;
    while (shared < uncounted && endAlike(frames, shared + 1, (Cutting.ByLength) cutting)) {
      shared++;
    }
    byte[] first = frames.isEmpty() ? new byte[0] : frames.get(0);
    // A length that leaves out just the header leaves no room for one.
    int size = cutting instanceof Cutting.ByLength length && shared != uncounted
        ? Math.min(shared, Math.max(0, uncounted - length.offset() - length.coding().width))
        : shared;
    byte[] trailer = Arrays.copyOfRange(first, first.length - size, first.length);
    boolean varied = frames.stream().mapToInt(frame -> frame.length).distinct().count() > 1;
    return varied && !Arrays.equals(trailer, new byte[size]) ? trailer : new byte[0];
  }

  private static boolean endAlike(List<byte[]> frames, int fromEnd, Cutting.ByLength length) {
    int header = length.offset() + length.coding().width;
    return frames.stream().allMatch(frame -> frame.length - fromEnd > header)
        && frames.stream()
                .mapToInt(frame -> frame[frame.length - fromEnd])
                .distinct()
                .count()
            == 1;
  }

  static String fields(Cutting cutting, @Nullable IdField id, byte[] trailer) {
    var draft = new FrameDraft();
    Cutting.ByLength length = cutting instanceof Cutting.ByLength field ? field : null;
    boolean idFirst = id != null && (length == null || id.offset() < length.offset());
    if (id != null && idFirst) {
      draft.add("id", id.offset(), id.coding());
    }
    if (length != null) {
      draft.add("length", length.offset(), length.coding());
    }
    if (id != null && !idFirst) {
      draft.add("id", id.offset(), id.coding());
    }
    draft.lines.add("body: bytes(" + draft.bodySize(cutting, trailer.length) + ")");
    if (trailer.length > 0) {
      draft.lines.add(IntStream.range(0, trailer.length)
          .mapToObj(i -> trailer[i] >= 'A' && trailer[i] <= 'z' && trailer[i] != '\\'
              ? Character.toString(trailer[i])
              : "\\x%02X".formatted(trailer[i]))
          .collect(Collectors.joining("", "expect \"", "\"")));
    }
    return draft.lines.stream().collect(Collectors.joining("\n  ", "{\n  ", "\n}\n"));
  }

  private void add(String name, int offset, Coding coding) {
    if (offset > written) {
      lines.add("unknown" + written + ": bytes(" + (offset - written) + ")");
    }
    lines.add(name + ": " + coding.type);
    written = offset + coding.width;
  }

  private String bodySize(Cutting cutting, int trailer) {
    if (cutting instanceof Cutting.ByLength length) {
      int more = length.added() - written - trailer;
      return "length" + (more == 0 ? "" : (more > 0 ? " + " : " - ") + Math.abs(more));
    }
    if (cutting instanceof Cutting.ByTerminator end) {
      return "until 0x%02X".formatted(end.closing());
    }
    return cutting instanceof Cutting.Fixed fixed
        ? Integer.toString(fixed.length() - written)
        : "..";
  }
}
