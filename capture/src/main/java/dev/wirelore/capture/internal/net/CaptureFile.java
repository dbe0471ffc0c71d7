package dev.wirelore.capture.internal.net;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Steps through the frames of a pcap or pcapng file, without copying them. */
public final class CaptureFile {
  private static final int PCAP_MICROS = 0xA1B2C3D4;
  static final int PCAP_NANOS = 0xA1B23C4D;
  private static final int SECTION = 0x0A0D0D0A;
  private static final int BYTE_ORDER = 0x1A2B3C4D;
  private static final int INTERFACE = 1;
  private static final int OLD_PACKET = 2;
  private static final int SIMPLE_PACKET = 3;
  private static final int PACKET = 6;
  private static final int MOST_INTERFACES = 4096;
  private final InputStream in;
  private final List<Interface> interfaces = new ArrayList<>();
  private boolean blocks;
  private boolean bigEndian;
  private int at;
  private int end;
  private long consumed;

  /** The present frame: valid until the next call of {@link #next}. */
  byte[] bytes = new byte[1 << 16];

  int start;
  int captured;
  int original;
  int linkType;
  long seconds;
  long nanos;

  private record Interface(int linkType, long ticksPerSecond, long offsetSeconds) {}

  private CaptureFile(InputStream in) {
    this.in = in;
  }

  public static boolean recognises(byte[] head) {
    return head.length >= 4
        && IntStream.of(Bytes.i32le(head, 0), Bytes.i32be(head, 0))
            .anyMatch(magic -> magic == PCAP_MICROS
                || magic == PCAP_NANOS
                || magic == SECTION
                    && head.length >= 12
                    && (Bytes.i32le(head, 8) == BYTE_ORDER || Bytes.i32be(head, 8) == BYTE_ORDER));
  }

  /** Takes a stream that {@link #recognises} accepts. */
  public static CaptureFile open(InputStream in) {
    return new CaptureFile(in);
  }

  /** Makes this many bytes ready at {@code at}. It reads no more often than it must, as the input may be live. */
  private boolean ready(int count) throws IOException {
    if (end - at >= count) {
      return true;
    }
    byte[] target = count > bytes.length ? new byte[count] : bytes;
    System.arraycopy(bytes, at, target, 0, end - at);
    bytes = target;
    consumed += at;
    end -= at;
    at = 0;
    for (int read = 0; read >= 0 && end < count; end += Math.max(read, 0)) {
      read = in.read(bytes, end, bytes.length - end);
    }
    return end >= count;
  }

  private void require(long count) throws IOException {
    if (count > Limits.FRAME_BYTES) {
      throw damaged("a record of " + count + " bytes is over the limit of " + Limits.FRAME_BYTES);
    }
    if (!ready((int) count)) {
      throw damaged("the file is cut off inside a record");
    }
  }

  private PacketException damaged(String problem) {
    return new PacketException(
        problem + " (at byte " + (consumed + at) + "); all before it was read");
  }

  private long number(int offset, int width) {
    return Bytes.unsigned(bytes, at + offset, width, bigEndian);
  }

  /**
   * Moves to the next frame, and returns false at the end.
   *
   * @throws PacketException if the file is damaged here
   */
  boolean next() throws IOException {
    if (consumed + at == 0) {
      fileHeader();
    }
    while (ready(1)) {
      if (!blocks) {
        pcapRecord();
        return true;
      }
      if (block()) {
        return true;
      }
    }
    return false;
  }

  private void fileHeader() throws IOException {
    require(4);
    blocks = Bytes.i32le(bytes, at) == SECTION;
    if (!blocks) {
      require(24);
      bigEndian = bytes[at] == (byte) 0xA1;
      interfaces.add(new Interface(
          (int) number(20, 4) & 0xFFFF,
          (int) number(0, 4) == PCAP_NANOS ? 1_000_000_000 : 1_000_000,
          0));
      at += 24;
    }
  }

  private void pcapRecord() throws IOException {
    require(16);
    require(16 + number(8, 4));
    Interface link = interfaces.get(0);
    frame(link, 16, (int) number(8, 4), number(12, 4));
    seconds = number(0, 4);
    nanos = number(4, 4) * (1_000_000_000 / link.ticksPerSecond);
    at += 16 + captured;
  }

  private void frame(Interface link, int offset, int length, long lengthOnWire) {
    linkType = link.linkType;
    start = at + offset;
    captured = length;
    original = (int) Math.min(Math.max(length, lengthOnWire), Limits.FRAME_BYTES);
  }

  private boolean block() throws IOException {
    require(12);
    int type = (int) number(0, 4);
    if (type == SECTION) {
      bigEndian = Bytes.i32be(bytes, at + 8) == BYTE_ORDER;
      interfaces.clear();
    }
    long length = number(4, 4);
    boolean packet = type == PACKET || type == OLD_PACKET;
    if (length < (packet ? 32 : type == INTERFACE ? 20 : type == SIMPLE_PACKET ? 16 : 12)) {
      throw damaged("a block has the impossible length " + length);
    }
    require(length);
    if (type == INTERFACE) {
      describeInterface((int) length);
    } else if (type == SIMPLE_PACKET) {
      frame(link(0), 12, (int) Math.min(number(8, 4), length - 16), number(8, 4));
    } else if (packet) {
      Interface link = link(number(8, type == PACKET ? 4 : 2));
      if (number(20, 4) > length - 32) {
        throw damaged("a frame is longer than its block");
      }
      frame(link, 28, (int) number(20, 4), number(24, 4));
      long ticks = number(12, 4) << 32 | number(16, 4);
      // Forty bits of seconds keep a damaged time within what a date can hold.
      seconds =
          Long.divideUnsigned(ticks, link.ticksPerSecond) + link.offsetSeconds & (1L << 40) - 1;
      nanos = Math.round(
          Long.remainderUnsigned(ticks, link.ticksPerSecond) * (1e9 / link.ticksPerSecond));
    }
    at += (int) length;
    return packet || type == SIMPLE_PACKET;
  }

  private Interface link(long index) {
    if (index >= interfaces.size()) {
      throw damaged("a frame names interface " + index + ", which the file does not describe");
    }
    return interfaces.get((int) index);
  }

  private void describeInterface(int length) {
    long ticksPerSecond = 1_000_000;
    long offsetSeconds = 0;
    for (int option = 16;
        option + 8 <= length - 4;
        option += 4 + ((int) number(option + 2, 2) + 3 & ~3)) {
      int resolution = bytes[at + option + 4];
      if (number(option, 2) == 9) {
        ticksPerSecond = (long) Math.pow(resolution < 0 ? 2 : 10, resolution & 0x7F);
      } else if (number(option, 2) == 14 && option + 12 <= length) {
        offsetSeconds = number(option + 4, 8);
      }
    }
    if (interfaces.size() == MOST_INTERFACES) {
      throw damaged("the file describes more than " + MOST_INTERFACES + " interfaces");
    }
    interfaces.add(new Interface((int) number(8, 2), ticksPerSecond, offsetSeconds));
  }
}
