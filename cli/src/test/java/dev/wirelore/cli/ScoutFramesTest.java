package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScoutFramesTest {
  private static final int PORT = 7100;

  @TempDir
  Path folder;

  private final Random random = new Random(5);

  /** The capture as {@code decode} reads it by scout's draft. */
  static Run decodedByDraft(Path capture, int port) throws IOException {
    Run draft =
        Run.of("scout", "--frames", "--port", "" + port, "--format", "wire", capture.toString());
    assertThat(draft.status()).as(draft.err()).isLessThan(2);
    Path wire = Files.createTempFile("found", ".wire");
    try {
      return Run.decode("--defs", Files.writeString(wire, draft.out()), "--show-secrets", capture);
    } finally {
      Files.delete(wire);
    }
  }

  private Path save(Pcap pcap) throws IOException {
    return Files.write(folder.resolve("made.pcap"), pcap.bytes());
  }

  private String body(int kind, int longest) {
    byte[] body = new byte[kind % 3 == 0 ? 4 + random.nextInt(longest) : 2 + 3 * kind];
    for (int i = 0; i < body.length; i++) {
      body[i] = (byte)
          (kind % 3 == 0 ? 'a' + random.nextInt(26) : i % 3 == 2 ? 0 : 16 + random.nextInt(200));
    }
    return HexFormat.of().formatHex(body);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "tcp; 300; 1; length: u16be, id: u8, body: bytes(length - 1)",
        "tcp; 300; 1001; length: u16le, id: u16le, body: bytes(length - 4)",
        "tcp; 300; 3; id: u8, length: u32be, body: bytes(length - 4)",
        "tcp; 100; 700; id: u16le, length: u16le, body: bytes(length)",
        "tcp; 300; 250; length: u32be, id: u16be, body: bytes(length - 2)",
        "tcp; 200; 1; length: u8, id: u8, body: bytes(length)",
        "tcp; 300; 1; length: varint, sized(length) { id: varint, body: bytes(..) }",
        "tcp; 300; 16; id: u8, length: varint, body: bytes(length)",
        "tcp; 300; 1; expect \"GM\", id: u8, pad 1, length: u32le, body: bytes(length)",
        "tcp; 300; 40; id: u8, body: bytes(until 0x0A)",
        "tcp; 300; 1; length: u24le, pad 1, id: u8, body: bytes(length - 1)",
        "tcp; 300; 1; expect \"MAGICMAGICMAGICMAGIC\", id: u16le, pad 2, length: u32le, body: bytes(length)",
        "tcp; 300; 1; id: u8, pad 2, length: u32be, body: bytes(length), expect \"\\xCE\"",
        "tcp; 300; 120; length: varint, sized(length) { id: varint, body: bytes(..) }",
        "tcp; 300; 1; id: bits(5, msb), length: bits(11, msb), body: bytes(length)",
        "udp; 300; 1; id: u8, body: bytes(..)",
        "udp; 300; 1; length: u16be, id: u8, body: bytes(length)"
      })
  void findsTheFramesAndIdsOfMadeProtocols(String transport, int longest, int firstId, String frame)
      throws IOException {
    Path wire =
        Files.writeString(folder.resolve("made.wire"), "protocol made\nframe { " + frame + " }");
    List<Integer> kinds =
        IntStream.range(0, 200).mapToObj(i -> random.nextInt(7)).toList();
    String records = kinds.stream()
        .map(kind -> "{\"game\":\"made\",\"from\":\"client\",\"id\":%d,\"rest\":\"%s\"}"
            .formatted(firstId + 3 * kind, body(kind, longest)))
        .collect(Collectors.joining("\n"));
    List<String> frames = Run.withInput(records, "encode", "--defs", wire.toString(), "-")
        .out()
        .lines()
        .toList();
    assertThat(frames).hasSameSizeAs(kinds);
    var pcap = transport.equals("tcp") ? Pcap.connected(PORT) : new Pcap(PORT, false);
    for (int i = 0; i < frames.size(); i += 4) {
      Sender sender = i % 8 == 0 ? Sender.CLIENT : Sender.SERVER;
      if (transport.equals("tcp")) {
        pcap.scatter(
            sender, HexFormat.of().parseHex(String.join("", frames.subList(i, i + 4))), random);
      } else {
        frames.subList(i, i + 4).forEach(each -> pcap.udp(sender, HexFormat.of().parseHex(each)));
      }
    }
    Run run = decodedByDraft(save(pcap), PORT);
    assertThat(run.each("/hex")).as(run.err()).containsExactlyInAnyOrderElementsOf(frames);
    assertThat(run.each("/id"))
        .containsExactlyInAnyOrderElementsOf(
            kinds.stream().map(kind -> "" + (firstId + 3 * kind)).toList());
  }

  @ParameterizedTest
  @CsvSource({"examples/conquer.pcap, 5816", "recordings/kepler-v14-visit.pcap, 42321"})
  void findsTheGamesFramesAgain(String file, int port) throws IOException {
    Path capture = file.startsWith("examples") ? Outside.ROOT.resolve(file) : Outside.shared(file);
    Run known = Run.decode("--show-secrets", capture);
    Run found = decodedByDraft(capture, port);
    assertThat(found.each("/game")).containsOnly("found");
    assertThat(found.each("/hex")).containsExactlyInAnyOrderElementsOf(known.each("/hex"));
    assertThat(found.each("/id")).containsExactlyInAnyOrderElementsOf(known.each("/id"));
  }

  @Test
  void bodiesInShockwavesFramesAreSplitIntoItsTypes() throws IOException {
    Path capture = Outside.shared("recordings/kepler-v14-visit.pcap");
    Run found = decodedByDraft(capture, 42321);
    assertThat(found.out()).doesNotContain("\"error\"", "\"rest\"");
    assertThat(found.each("/fields/unknown0")).contains("ticket-Alice", "99996");
  }

  @ParameterizedTest
  @CsvSource({"%08x%04x%s, true", "%04x%04x%s, false", "%08x%02x%s, false"})
  void bodiesInFlashsFrameAreSplitIntoItsTypesOnlyIfTheyFit(String form, boolean fits)
      throws IOException {
    Pcap pcap = Pcap.connected(PORT);
    for (int i = 0; i < 120; i++) {
      String text = body(3, 20);
      String body = form.formatted(300 + random.nextInt(9000), text.length() / 2, text);
      pcap.send(
          Sender.values()[i % 2],
          HexFormat.of()
              .parseHex("%08x%04x%s"
                  .formatted(2 + body.length() / 2, 500 + 300 * random.nextInt(5), body)));
    }
    Run draft = Run.of(
        "scout", "--frames", "--format", "wire", "--port", "" + PORT, save(pcap).toString());
    assertThat(draft.out()).contains("length: u32be", "id: u16be");
    assertThat(draft.out().contains("unknown1: string")).isEqualTo(fits);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 400})
  void findsNoFramesInNoise(int segments) throws IOException {
    Pcap pcap = Pcap.connected(PORT);
    for (int i = 0; i < segments; i++) {
      byte[] noise = new byte[8 + random.nextInt(120)];
      random.nextBytes(noise);
      pcap.send(Sender.values()[i % 2], noise);
    }
    Run run = Run.of("scout", "--frames", "--port", "" + PORT, save(pcap).toString());
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("no length field or terminator fits", "looks encrypted");
  }

  @Test
  void suggestsAPositionAndAnEchoButNothingForNoise() throws IOException {
    Pcap pcap = Pcap.connected(PORT);
    int x = 5000;
    int y = 9000;
    for (int i = 0; i < 150; i++) {
      x += random.nextInt(41) - 20;
      y += random.nextInt(41) - 20;
      int ticket = 70_000 + 977 * i;
      pcap.send(
          Sender.CLIENT, HexFormat.of().parseHex("000901%08x%04x%04x".formatted(ticket, x, y)));
      pcap.send(Sender.SERVER, HexFormat.of().parseHex("000502%08x".formatted(ticket)));
      pcap.send(
          Sender.SERVER,
          HexFormat.of().parseHex("000703%012x".formatted(random.nextLong(1L << 48))));
    }
    assertThat(Run.of("scout", "--frames", "--port", "" + PORT, save(pcap).toString())
            .out()
            .lines()
            .filter(line -> line.startsWith("perhaps")))
        .containsExactly(
            "perhaps: the u16be at body offset 4 and the next move in small steps, like a position",
            "perhaps: the u32be at body offset 0 echoes the u32be at body offset 0 of the client's message 1");
  }

  @Test
  void pointsOutAnEntitysId() {
    Run run = Run.of(
        "scout",
        "--where",
        "id =~ [24, 28] && from == 'server'",
        Outside.shared("recordings/kepler-v14-visit.pcap").toString());
    assertThat(run.out())
        .contains("perhaps: the vl64 at body offset 0 is an entity's id in other packets");
  }

  @Test
  void theByteThatEndsEveryTurnIsNoTerminatorWhereALengthFits() throws IOException {
    Pcap pcap = Pcap.connected(PORT);
    for (int turn = 1; turn <= 30; turn++) {
      pcap.send(Sender.CLIENT, HexFormat.of().parseHex("5100000002%04x".formatted(turn)));
      String rows = "440000000c%s".formatted("61".repeat(12)).repeat(turn);
      pcap.send(Sender.SERVER, HexFormat.of().parseHex(rows + "5a0000000149"));
    }
    Run run = decodedByDraft(save(pcap), PORT);
    assertThat(run.each("/hex")).hasSize(30 + 465 + 30).endsWith("5a0000000149");
  }

  @Test
  void aGreetingGetsAFrameOfItsOwn() throws IOException {
    Pcap pcap = Pcap.connected(PORT).send(Sender.CLIENT, "HELLO 1.0");
    for (int i = 0; i < 60; i++) {
      String body = body(i % 7, 60);
      pcap.send(
          Sender.values()[(i + 1) % 2],
          HexFormat.of().parseHex("%02x%08x%s".formatted(65 + i % 7, body.length() / 2, body)));
    }
    Run run = decodedByDraft(save(pcap), PORT);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.each("/id")).hasSize(61).startsWith("0", "65", "66");
  }

  @Test
  void aLongInputIsSampledFromAllOver() {
    String lines =
        IntStream.range(0, 120_000).mapToObj("01%06x"::formatted).collect(Collectors.joining("\n"));
    Run run = Run.withInput(lines, "scout", "--game", "raw", "-");
    assertThat(run.err()).contains("sampled: ", " of 120000 packets");
  }

  @Test
  void rawLinesMayBeAsShortAsOneByte() {
    assertThat(Run.decodeInput("0200\n0300\n04\n", "--game", "raw").each("/hex"))
        .containsExactly("0200", "0300", "04");
  }
}
