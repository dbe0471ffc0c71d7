package dev.wirelore.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Sender;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Builds captures for tests. The client is 192.0.2.2 and the server 192.0.2.1. */
public final class Pcap {
  /** One Conquer step, as a player would paste it. */
  public static final String WALK =
      "18 00 15 27 72 00 00 00 29 20 1A 00 00 00 00 00 82 2D 3F 05 00 00 00 00 54 51 53 65 72 76 65 72";

  public static final String WALK_HEX = WALK.replace(" ", "").toLowerCase(Locale.ROOT);

  public final List<byte[]> packets = new ArrayList<>();
  private final int serverPort;
  private final boolean v6;
  /** Close to the top, so that the numbers wrap. */
  private final int[] sequence = {-40, -300};

  public Pcap(int serverPort, boolean v6) {
    this.serverPort = serverPort;
    this.v6 = v6;
  }

  public static Pcap connected(int serverPort) {
    return new Pcap(serverPort, false).handshake();
  }

  public static byte[] hex(JsonNode text) {
    return HexFormat.of().parseHex(text.asText());
  }

  public Pcap handshake() {
    sequence[0] += 7;
    return tcp(Sender.CLIENT, 0x02, new byte[0]).tcp(Sender.SERVER, 0x12, new byte[0]);
  }

  public Pcap send(Sender sender, byte[] payload) {
    return tcp(sender, 0x18, payload);
  }

  public Pcap send(Sender sender, String payload) {
    return send(sender, payload.getBytes(ISO_8859_1));
  }

  public Pcap finish(Sender sender) {
    return tcp(sender, 0x11, new byte[0]);
  }

  /** A segment with these flags, so far ahead in the stream. The stream goes on as if it had not come. */
  public Pcap stray(Sender sender, int flags, int ahead) {
    int side = sender == Sender.CLIENT ? 0 : 1;
    int next = sequence[side];
    sequence[side] += ahead;
    tcp(sender, flags, new byte[0]);
    sequence[side] = next;
    return this;
  }

  /** Takes the last packet out, and gives the IP fragments that hold these ranges of its payload. */
  public List<byte[]> fragmentsOfLast(int id, int... ranges) {
    byte[] whole = packets.remove(packets.size() - 1);
    int header = v6 ? 40 : 20;
    var fragments = new ArrayList<byte[]>();
    for (int i = 0; i < ranges.length; i += 2) {
      int from = ranges[i];
      int length = Math.min(ranges[i + 1], whole.length - header) - from;
      int more = header + from + length < whole.length ? 1 : 0;
      ByteBuffer packet = ByteBuffer.allocate(header + (v6 ? 8 : 0) + length).put(whole, 0, header);
      if (v6) {
        packet.putShort(4, (short) (8 + length)).put(6, (byte) 44);
        packet.put(whole[6]).put((byte) 0).putShort((short) (from | more)).putInt(id);
      } else {
        packet.putShort(2, (short) packet.capacity()).putShort(4, (short) id);
        packet.putShort(6, (short) (more << 13 | from / 8));
      }
      fragments.add(packet.put(whole, header + from, length).array());
    }
    return fragments;
  }

  /** Sends bytes in segments of random sizes. */
  public Pcap scatter(Sender sender, byte[] bytes, Random random) {
    for (int at = 0, to = 0; at < bytes.length; at = to) {
      to = Math.min(bytes.length, at + 1 + random.nextInt(70));
      send(sender, Arrays.copyOfRange(bytes, at, to));
    }
    return this;
  }

  /** Makes the next segment start with bytes that were sent before. */
  public Pcap rewind(Sender sender, int bytes) {
    sequence[sender == Sender.CLIENT ? 0 : 1] -= bytes;
    return this;
  }

  private Pcap tcp(Sender sender, int flags, byte[] payload) {
    int side = sender == Sender.CLIENT ? 0 : 1;
    byte[] segment = ports(sender, 20 + payload.length)
        .putInt(sequence[side])
        .putInt(sequence[1 - side])
        .put((byte) 0x50)
        .put((byte) flags)
        .putShort((short) -1)
        .putInt(0)
        .put(payload)
        .array();
    sequence[side] += payload.length + (flags >> 1 & 1);
    return ip(sender, 6, segment);
  }

  public Pcap udp(Sender sender, byte[] payload) {
    return ip(
        sender,
        17,
        ports(sender, 8 + payload.length)
            .putShort((short) (8 + payload.length))
            .putShort((short) 0)
            .put(payload)
            .array());
  }

  private ByteBuffer ports(Sender sender, int size) {
    return ByteBuffer.allocate(size)
        .putShort((short) (sender == Sender.CLIENT ? 50000 : serverPort))
        .putShort((short) (sender == Sender.CLIENT ? serverPort : 50000));
  }

  private Pcap ip(Sender sender, int protocol, byte[] payload) {
    int source = sender == Sender.CLIENT ? 2 : 1;
    ByteBuffer packet = ByteBuffer.allocate((v6 ? 40 : 20) + payload.length);
    if (v6) {
      packet
          .putInt(6 << 28)
          .putShort((short) payload.length)
          .put((byte) protocol)
          .put((byte) 64)
          .putLong(0x20010DB8L << 32)
          .putLong(source)
          .putLong(0x20010DB8L << 32)
          .putLong(3 - source);
    } else {
      packet
          .putShort((short) 0x4500)
          .putShort((short) packet.capacity())
          .putInt(0)
          .put((byte) 64)
          .put((byte) protocol)
          .putShort((short) 0)
          .putInt(0xC0000200 + source)
          .putInt(0xC0000203 - source);
    }
    packets.add(packet.put(payload).array());
    return this;
  }

  public byte[] bytes() {
    return bytes(ByteOrder.LITTLE_ENDIAN, 1, "00".repeat(12) + "TYPE");
  }

  /** {@code link} is the link header in hex, in which TYPE stands for the EtherType, and PPP for PPP's protocol. */
  public byte[] bytes(ByteOrder order, int linkType, String link) {
    byte[] header = HexFormat.of()
        .parseHex(link.replace("TYPE", v6 ? "86dd" : "0800").replace("PPP", v6 ? "57" : "21"));
    var out = new ByteArrayOutputStream();
    out.writeBytes(ByteBuffer.allocate(24)
        .order(order)
        .putInt(0xA1B2C3D4)
        .putShort((short) 2)
        .putShort((short) 4)
        .putLong(0)
        .putInt(65535)
        .putInt(linkType)
        .array());
    for (int i = 0; i < packets.size(); i++) {
      int length = header.length + packets.get(i).length;
      out.writeBytes(ByteBuffer.allocate(16 + length)
          .order(order)
          .putInt(1_700_000_000 + i / 1000)
          .putInt(i % 1000 * 1000)
          .putInt(length)
          .putInt(length)
          .put(header)
          .put(packets.get(i))
          .array());
    }
    return out.toByteArray();
  }

  /** One of the conversations among Conquer's vectors, cut as that file says. */
  public static Pcap of(JsonNode conversation, int port) {
    Pcap pcap = connected(port);
    Map<String, ByteBuffer> streams = Map.of(
        "c2s",
        ByteBuffer.wrap(hex(conversation.get("c2s"))),
        "s2c",
        ByteBuffer.wrap(hex(conversation.get("s2c"))));
    for (JsonNode segment : conversation.get("segments")) {
      byte[] payload = new byte[segment.get(1).asInt()];
      Objects.requireNonNull(streams.get(segment.get(0).asText())).get(payload);
      pcap.send(Sender.named(segment.get(0).asText()), payload);
    }
    return pcap;
  }

  /** A plain stream of steps by the characters 0, 1, 2 and so on. */
  public static byte[] walks(int count) {
    ByteBuffer bytes = ByteBuffer.allocate(32 * count).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < count; i++) {
      bytes
          .putShort((short) 24)
          .putShort((short) 10005)
          .putInt(i % 256)
          .putInt(i)
          .putInt(i % 2)
          .putInt(7000 + i)
          .putInt(1002)
          .put("TQServer".getBytes(US_ASCII));
    }
    return bytes.array();
  }
}
