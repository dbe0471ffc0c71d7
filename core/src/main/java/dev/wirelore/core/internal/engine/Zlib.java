package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;

/** One zlib stream, whose own bytes say where it ends. */
public final class Zlib {
  /**
   * What some bytes inflate to.
   *
   * @param length how many of them the stream takes
   * @param whole false if they end before it does
   */
  public record Inflated(byte[] content, int length, boolean whole) {}

  private Zlib() {}

  /** Throws a {@link PacketException} if the stream is damaged, or holds more than {@code room} bytes. */
  public static Inflated inflate(byte[] bytes, int from, int to, int room) {
    var inflater = new Inflater();
    try {
      inflater.setInput(bytes, from, to - from);
      byte[] content = new byte[Math.min(room + 1, 256)];
      int size = 0;
      while (!inflater.finished()) {
        content =
            size < content.length ? content : Arrays.copyOf(content, Math.min(room + 1, size * 2));
        int more = inflater.inflate(content, size, content.length - size);
        size += more;
        WireReader.require(
            size <= room,
            "over the limit of " + Limits.PACKET_BYTES + " inflated bytes in one packet");
        WireReader.require(!inflater.needsDictionary(), "the zlib block needs a dictionary");
        if (more == 0 && inflater.needsInput()) {
          break;
        }
      }
      return new Inflated(
          Arrays.copyOf(content, size), to - from - inflater.getRemaining(), inflater.finished());
    } catch (DataFormatException e) {
      throw new PacketException("the zlib block is damaged: " + e.getMessage());
    } finally {
      inflater.end();
    }
  }

  public static byte[] deflate(byte[] content) {
    try (var packed = new DeflaterInputStream(new ByteArrayInputStream(content))) {
      return packed.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
