package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.net.CaptureFile;
import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.capture.internal.net.Traffic;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.LogFormat;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whole frames in hex, as {@code tshark -x} prints them and Wireshark copies them. They are made a
 * capture again, in which a frame's line stands in the place of its time.
 */
final class FrameDump implements LogFormat.Lines {
  private static final Pattern SOURCE = Pattern.compile("(\\S.{0,99}) \\(\\d+ bytes?\\):\\s*");

  /** A frame's summary, or a line of its details. */
  private static final Pattern DESCRIPTION = Pattern.compile(
      "\\s*\\d+\\s+[\\d:-]+(?: [\\d:]+)?[.,]\\d+\\s|No\\.\\s+Time\\s|Frame \\d+: \\d+ bytes");

  private static final Pattern ROW =
      Pattern.compile("\\s*\\p{XDigit}{4,8} {2,3}\\p{XDigit}{2}(?: |$)");
  private static final byte[] PCAP_OF_ETHERNET =
      HexFormat.of().parseHex("a1b23c4d0002000400000000000000000100000000000001");
  private static final int ETHER_TYPE_AT = 12;
  private static final long NANOS = 1_000_000_000;

  private final Input input;
  private final PacketSink sink;
  private final LogFormat.Lines skipped;
  private final ObjLongConsumer<byte[]> frames;
  private final ByteArrayOutputStream frame = new ByteArrayOutputStream();
  private long firstLine;
  private boolean inDetails;

  /** Set in a dump of what Wireshark put together from frames, and after a missing row. */
  private boolean passingOver;

  private boolean nextIsDerived;

  private FrameDump(
      Input input, PacketSink sink, LogFormat.Lines skipped, ObjLongConsumer<byte[]> frames) {
    this.input = input;
    this.sink = sink;
    this.skipped = skipped;
    this.frames = frames;
  }

  static Verdict read(Input input) throws IOException {
    if (!input.mayBeHex() || !recognises(input)) {
      return Verdict.NOT_MINE;
    }
    Path capture = Files.createTempFile("wirelore", ".pcap");
    try {
      try (var out =
          new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(capture)))) {
        out.write(PCAP_OF_ETHERNET);
        input.feed(new FrameDump(
            input, input.sink, input.skipped, (bytes, line) -> write(out, bytes, line)));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      try (InputStream in = Files.newInputStream(capture)) {
        new Traffic(
                input.name,
                input.options,
                input.games,
                new TimesAsLines(input.sink),
                ForeignPorts.of(input.sink))
            .read(CaptureFile.open(in));
      }
    } finally {
      Files.delete(capture);
    }
    return Verdict.READ;
  }

  /** Most of the first dumps must be IP packets, so that a game's own dumps are never taken for frames. */
  private static boolean recognises(Input input) throws IOException {
    int[] votes = {0, 0};
    var dump = new FrameDump(
        input,
        packet -> {},
        (text, number) -> {},
        (bytes, line) -> votes[ipStart(bytes) >= 0 || isArp(bytes) ? 0 : 1]++);
    List<String> lines = input.headLines();
    lines.forEach(line -> dump.line(line, 1));
    dump.finish();
    return votes[0] > 0 && votes[0] >= votes[1];
  }

  private static boolean isArp(byte[] frame) {
    return frame.length >= 42 && Bytes.i32be(frame, ETHER_TYPE_AT) == 0x08060001;
  }

  /** A dump does not name its link type, so the IP header is sought behind each link's header. */
  private static int ipStart(byte[] frame) {
    // Ethernet, with VLAN tags or PPPoE; Linux cooked, in both versions; loopback; none.
    for (int at : new int[] {14, 18, 22, 26, 16, 20, 4, 0}) {
      if (frame.length >= at + 20 && isIp(frame, at)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean isIp(byte[] frame, int at) {
    int present = frame.length - at;
    int version = frame[at] >> 4;
    int before = at < 14 ? -1 : Bytes.u16be(frame, at == 20 ? 0 : at - 2);
    // A frame may be cut short or padded, so behind an EtherType the length need not agree.
    if (version == 4 && (frame[at] & 15) >= 5) {
      return before == 0x0800
          || Bytes.u16be(frame, at + 2) == present && (frame[at + 9] == 6 || frame[at + 9] == 17)
          || before == 0x0021 && Bytes.u16be(frame, at - 10) == 0x8864;
    }
    return version == 6
        && present >= 40
        && (before == 0x86DD
            || Bytes.u16be(frame, at + 4) == present - 40
                && (frame[at + 6] == 6 || frame[at + 6] == 17));
  }

  private static void write(DataOutputStream out, byte[] frame, long line) {
    int ip = ipStart(frame);
    int length = ip < 0 ? frame.length : ETHER_TYPE_AT + 2 + frame.length - ip;
    try {
      out.writeInt((int) (line / NANOS));
      out.writeInt((int) (line % NANOS));
      out.writeInt(length);
      out.writeInt(length);
      if (ip >= 0) {
        out.write(new byte[ETHER_TYPE_AT]);
        out.writeShort(frame[ip] >> 4 == 4 ? 0x0800 : 0x86DD);
      }
      out.write(frame, Math.max(ip, 0), frame.length - Math.max(ip, 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void line(String text, long number) {
    HexRow row = ROW.matcher(text).lookingAt() ? HexRow.parse(text, false) : null;
    if (row != null && row.offset() != null) {
      row(Long.parseLong(row.offset(), 16), row.bytes(), number);
      inDetails = false;
      return;
    }
    Matcher source = SOURCE.matcher(text);
    if (source.matches()) {
      nextIsDerived = !source.group(1).equals("Frame") && !source.group(1).equals("Packet");
    } else if (!inDetails && DESCRIPTION.matcher(text).lookingAt()) {
      inDetails = text.startsWith("Frame");
    } else if (!inDetails) {
      skipped.line(text, number);
    }
  }

  private void row(long offset, byte[] bytes, long number) {
    if (offset == 0) {
      finish();
      firstLine = number;
      passingOver = nextIsDerived;
      nextIsDerived = false;
    }
    if (!passingOver && (offset != frame.size() || offset > Limits.PACKET_BYTES)) {
      sink.problem(
          Origin.of(input.name, number),
          (offset == frame.size()
                  ? "over the limit of " + Limits.PACKET_BYTES + " bytes"
                  : HexDump.jump(frame.size(), offset))
              + "; the rest of this frame is left out");
      passingOver = true;
    }
    if (!passingOver) {
      frame.writeBytes(bytes);
    }
  }

  @Override
  public void finish() {
    if (frame.size() > 0) {
      frames.accept(frame.toByteArray(), firstLine);
    }
    frame.reset();
  }

  private record TimesAsLines(PacketSink sink) implements PacketSink {
    private static Origin place(Origin origin) {
      return origin.time() instanceof Instant time
          ? new Origin(
              origin.file(),
              time.getEpochSecond() * NANOS + time.getNano(),
              null,
              origin.stream(),
              origin.tags(),
              origin.patch(),
              origin.charset())
          : origin;
    }

    @Override
    public void packet(Packet packet) {
      sink.packet(packet.withOrigin(place(packet.origin())));
    }

    @Override
    public void problem(Origin origin, String message) {
      sink.problem(place(origin), message);
    }

    @Override
    public void note(String message) {
      sink.note(message);
    }
  }
}
