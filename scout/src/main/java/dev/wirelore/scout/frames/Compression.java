package dev.wirelore.scout.frames;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Frames whose varint length is followed by their inflated size and a zlib stream, or by 0 and plain bytes.
 *
 * @param announcement the id of the server's message after which they are so, or null if they always are
 */
record Compression(@Nullable Integer announcement) {
  static final Cutting CUTTING = new Cutting.ByLength(new Field(0, Coding.VARINT), 1, 1);

  /** With no zlib stream to show it, so many different ids must follow the zero. */
  private static final int LEAST_IDS = 3;

  /** The frames' lengths are evened to one byte. */
  static @Nullable Compression find(List<Frame> server, List<Frame> client) {
    var none = new Compression(null);
    return none.fits(server, client)
        ? none
        : server.stream()
            .filter(frame -> frame.size() > 1 && frame.bytes()[1] > 0 && !isDeflated(frame))
            .map(frame -> new Compression((int) frame.bytes()[1]))
            .distinct()
            .filter(each -> each.fits(server, client))
            .findFirst()
            .orElse(null);
  }

  private boolean fits(List<Frame> server, List<Frame> client) {
    Map<Integer, Integer> announced = new HashMap<>();
    var later = new ArrayList<Frame>();
    for (Frame frame : server) {
      if (announcement == null || announced.containsKey(frame.connection())) {
        later.add(frame);
      } else if (frame.size() > 1 && frame.bytes()[1] == announcement) {
        announced.put(frame.connection(), frame.arrival());
      }
    }
    client.stream()
        .filter(frame -> announcement == null
            || frame.arrival() > announced.getOrDefault(frame.connection(), Integer.MAX_VALUE))
        .forEach(later::add);
    return later.stream().allMatch(frame -> isPlain(frame) || isDeflated(frame))
        && (!later.stream().allMatch(Compression::isPlain)
            || announcement != null
                && later.stream().map(frame -> frame.bytes()[2]).distinct().count() >= LEAST_IDS);
  }

  private static boolean isPlain(Frame frame) {
    return frame.size() > 2 && frame.bytes()[1] == 0;
  }

  private static boolean isDeflated(Frame frame) {
    long size = Coding.VARINT.read(frame.bytes(), 1);
    int start = 1 + Coding.VARINT.widthAt(frame.bytes(), 1);
    if (size <= 0 || start >= frame.size()) {
      return false;
    }
    try (var stream =
        new InflaterInputStream(new ByteArrayInputStream(frame.bytes(), start, frame.size()))) {
      return stream.skip(size + 1) == size;
    } catch (IOException notZlib) {
      return false;
    }
  }

  String variables() {
    return announcement == null ? "" : "  var compressed: bool = false\n";
  }

  String frames() {
    String compressed = """
        {
          length: varint
          sized(length) {
            inflatedSize: varint
            if inflatedSize == 0 {
              id: varint
              body: bytes(..)
            } else {
              zlib(inflatedSize) { id: varint, body: bytes(..) }
            }
          }
        }
        """;
    return announcement == null ? "\nframe " + compressed : """

        frame from client when !compressed {
          length: varint
          sized(length) { id: varint, body: bytes(..) }
        }

        frame from server when !compressed {
          length: varint
          sized(length) {
            id: varint
            body: bytes(..)
            if id == %d { set compressed = true }
          }
        }

        frame when compressed %s""".formatted(announcement, compressed);
  }
}
