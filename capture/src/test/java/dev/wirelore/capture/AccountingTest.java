package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * However inputs are cut and joined, no packet is lost or made up in silence. Each packet carries a
 * number of its own, so the test knows what should come out.
 */
class AccountingTest {
  private static final HexFormat SPACED = HexFormat.ofDelimiter(" ").withUpperCase();
  private static final HexFormat PLAIN = HexFormat.of();
  private static final int PACKETS = 4;

  /** A way of writing packets down: what stands once at its start, and then each packet. */
  enum Form {
    HEX_LINES(AccountingTest::walk, "", n -> SPACED.formatHex(walk(n)) + "\n"),
    OFFSET_DUMP(AccountingTest::walk, "", n -> rows(walk(n), "", n % PACKETS * 32, 6)),
    PROXY_LOG(
        AccountingTest::walk,
        "",
        n -> "Packet Nr " + n + ". Server -> Client, Length : 32, PacketType: 10005\n"
            + SPACED.formatHex(walk(n), 0, 16) + "\n" + SPACED.formatHex(walk(n), 16, 32) + "\n\n"),
    PACKET_VIEWER(
        AccountingTest::zone,
        "",
        n -> "[2026-01-02 10:00:08] Incoming packet 0x0F6:\n"
            + "        |  0  1  2  3  4  5  6  7  8  9  A  B  C  D  E  F      | 0123456789ABCDEF\n"
            + "      0 | " + SPACED.formatHex(zone(n)) + " --".repeat(8) + "    0 | ........\n\n"),
    PACKETEER(
        AccountingTest::zone,
        "",
        n -> "[S->C] PacketId: 00F6 | Size: 8\n    " + SPACED.formatHex(zone(n)) + "\n\n"),
    KPARSER(
        AccountingTest::zone,
        "",
        n -> "{\"topic\":\"world.s2c.0x00F6\",\"data_b64\":\"" + base64(zone(n)) + "\"}\n"),
    GEARTH(AccountingTest::chat, "", n -> "Incoming[24] -> @XKno" + n + "[2][1]\n"),
    EMULATOR(AccountingTest::chat, "", n -> "INFO - SENT: 24 / @XKno" + n + "{2}{1}\n"),
    TOXIC(AccountingTest::chat, "", n -> "[INCOMING]: @XKno" + n + "[2][1]\n"),
    RECORDS(
        AccountingTest::walk,
        "",
        n -> "{\"game\":\"conquer\",\"from\":\"server\",\"hex\":\"" + PLAIN.formatHex(walk(n))
            + "\"}\n"),
    FOLLOW_HEX(
        AccountingTest::walk,
        "Follow: tcp,hex\nNode 0: 192.0.2.2:50000\nNode 1: 192.0.2.1:5816\n",
        n -> rows(walk(n), "\t", n % PACKETS * 32, 8)),
    FOLLOW_RAW(
        AccountingTest::walk, "Follow: tcp,raw\n", n -> "\t" + PLAIN.formatHex(walk(n)) + "\n"),
    FOLLOW_ARRAYS(
        AccountingTest::walk,
        "",
        n -> "char peer1_" + n % PACKETS + "[] = {\n"
            + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(walk(n)) + " };\n"),
    FOLLOW_YAML(
        AccountingTest::walk,
        "peers:\n  - peer: 0\npackets:\n",
        n -> "  - packet: 1\n    peer: 1\n    data: !!binary |\n      " + base64(walk(n)) + "\n"),
    FRAME_DUMP(
        AccountingTest::walk, "", n -> rows(frames(n).packets.get(n % PACKETS), "", 0, 4) + "\n"),
    STREAM(AccountingTest::walk, "", null),
    CAPTURE(AccountingTest::walk, "", null);

    private final IntFunction<byte[]> packet;
    private final String start;
    private final IntFunction<String> entry;

    Form(IntFunction<byte[]> packet, String start, IntFunction<String> entry) {
      this.packet = packet;
      this.start = start;
      this.entry = entry;
    }

    /** The first {@code count} packets of those numbered from {@code first}. */
    byte[] write(int first, int count) {
      if (this == CAPTURE) {
        Pcap pcap = frames(first);
        pcap.packets.subList(count, PACKETS).clear();
        return pcap.bytes();
      }
      var out = new ByteArrayOutputStream();
      out.writeBytes(start.getBytes(US_ASCII));
      for (int n = first; n < first + count; n++) {
        out.writeBytes(this == STREAM ? walk(n) : entry.apply(n).getBytes(US_ASCII));
      }
      return out.toByteArray();
    }

    List<String> packets(int first, int count) {
      return IntStream.range(first, first + count)
          .mapToObj(packet)
          .map(PLAIN::formatHex)
          .toList();
    }
  }

  private static byte[] walk(int n) {
    return Arrays.copyOfRange(Pcap.walks(n + 1), n * 32, n * 32 + 32);
  }

  private static byte[] zone(int n) {
    return ByteBuffer.allocate(8)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(0x4F6 | n << 16)
        .putInt(1)
        .array();
  }

  private static byte[] chat(int n) {
    return ("@XKno" + n + "\u0002\u0001").getBytes(US_ASCII);
  }

  /** The connection that carries packet {@code n} and its neighbours. */
  private static Pcap frames(int n) {
    int first = n - n % PACKETS;
    var pcap = new Pcap(5816 + first, false);
    IntStream.range(first, first + PACKETS).forEach(each -> pcap.send(Sender.SERVER, walk(each)));
    return pcap;
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static String rows(byte[] bytes, String indent, int offset, int digits) {
    var text = new StringBuilder();
    for (int at = 0; at < bytes.length; at += 16) {
      text.append(indent + ("%0" + digits + "X  ").formatted(offset + at))
          .append(SPACED.formatHex(bytes, at, Math.min(bytes.length, at + 16)))
          .append('\n');
    }
    return text.toString();
  }

  /** A stream that never seems to stall, which the reader would wait out. */
  private static ByteArrayInputStream atOnce(byte[] input) {
    return new ByteArrayInputStream(input) {
      @Override
      public synchronized int available() {
        return 1;
      }
    };
  }

  private static final class Account implements PacketSink {
    final List<String> whole = new ArrayList<>();
    final List<String> said = new ArrayList<>();

    Account(byte[] input) {
      try {
        new PacketReader(new ReadOptions(), this).read(atOnce(input), "in.log");
      } catch (InputException e) {
        note(e.getMessage());
      }
      assertThat(said).allMatch(message -> message.contains("in.log"));
    }

    @Override
    public void packet(Packet packet) {
      if (packet.damage() == null) {
        whole.add(PLAIN.formatHex(packet.bytes()));
      } else {
        problem(packet.origin(), packet.damage());
      }
    }

    @Override
    public void problem(Origin origin, String message) {
      note(origin.place() + ": " + message);
    }

    @Override
    public void note(String message) {
      // The test's connections have no handshake, and to say so excuses no loss.
      if (!message.endsWith("starts mid-stream")) {
        said.add(message);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWholeInputIsReadWithoutAWord(Form form) {
    var account = new Account(form.write(0, PACKETS));
    assertThat(account.said).isEmpty();
    assertThat(account.whole).isEqualTo(form.packets(0, PACKETS));
  }

  @ParameterizedTest
  @EnumSource
  void aCutInputGivesThePacketsBeforeTheCut(Form form) {
    var random = new Random(form.ordinal());
    byte[] input = form.write(0, PACKETS);
    for (int i = 0; i < 25; i++) {
      int before = 2 + random.nextInt(PACKETS - 2);
      int from = form.write(0, before).length;
      int length = from + 1 + random.nextInt(form.write(0, before + 1).length - from - 1);
      var account = new Account(Arrays.copyOf(input, length));
      String rest = new String(input, from, length - from, US_ASCII);
      assertThat(account.whole)
          .as("cut after '%s': %s", rest, account.said)
          .startsWith(form.packets(0, before).toArray(String[]::new));
      // Toxic logs reads, and a read may be empty.
      boolean nothing = rest.isBlank() || rest.equals("[INCOMING]: ");
      assertThat(nothing || account.whole.size() > before || !account.said.isEmpty())
          .as("'%s' is lost in silence", rest)
          .isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void joinedInputsAreReadOrReported(Form form) {
    var random = new Random(form.ordinal());
    for (Form other : Form.values()) {
      for (boolean mixed : List.of(false, true)) {
        byte[] outer = form.write(0, PACKETS);
        int at = mixed ? form.write(0, 1 + random.nextInt(PACKETS - 1)).length : outer.length;
        var input = new ByteArrayOutputStream();
        input.write(outer, 0, at);
        input.writeBytes(other.write(PACKETS * 4, PACKETS));
        input.writeBytes(other.entry == null ? new byte[] {'\n'} : new byte[0]);
        input.write(outer, at, outer.length - at);
        var account = new Account(input.toByteArray());
        var all = new ArrayList<>(form.packets(0, PACKETS));
        all.addAll(other.packets(PACKETS * 4, PACKETS));
        if (account.said.isEmpty()) {
          assertThat(account.whole)
              .as("%s in %s at %d", other, form, at)
              .containsExactlyInAnyOrderElementsOf(all);
        }
      }
    }
  }
}
