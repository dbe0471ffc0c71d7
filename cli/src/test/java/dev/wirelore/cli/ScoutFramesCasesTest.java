package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Sender;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headers and captures that are not the plain case. Frames are written as hex, apart from the engine. */
class ScoutFramesCasesTest {
  private static final int PORT = 7100;
  private static final HexFormat HEX = HexFormat.of();
  private static final int[] IDS = {9, 2, 14, 5, 12, 7};
  private static final BiFunction<Integer, String, String> PLAIN =
      (id, body) -> "%08x%04x%s".formatted(2 + size(body), id, body);

  @TempDir
  Path folder;

  private final Random random = new Random(11);
  private final List<String> frames = new ArrayList<>();
  private final List<String> ids = new ArrayList<>();
  private Pcap pcap = Pcap.connected(PORT);

  private static int size(String hex) {
    return hex.length() / 2;
  }

  private static String hex(String text) {
    return HEX.formatHex(text.getBytes(ISO_8859_1));
  }

  /** Letters, in whole words of four bytes. Two kinds vary in size. */
  private String body(int id) {
    int words = id % 7 == 0 ? 1 + random.nextInt(25) : id % 5 + 1;
    return HEX.formatHex(random
        .ints(4L * words, 'a', 'z' + 1)
        .collect(ByteArrayOutputStream::new, ByteArrayOutputStream::write, (a, b) -> {})
        .toByteArray());
  }

  private byte[] next(BiFunction<Integer, String, String> framing) {
    int id = IDS[random.nextInt(IDS.length)];
    frames.add(framing.apply(id, body(id)));
    ids.add("" + id);
    return HEX.parseHex(frames.get(frames.size() - 1));
  }

  private void talk(BiFunction<Integer, String, String> framing) {
    for (int i = 0; i < 100; i++) {
      pcap.send(Sender.values()[i % 2], next(framing));
    }
  }

  private Path capture() throws IOException {
    return Files.write(folder.resolve("made.pcap"), pcap.bytes());
  }

  private Run scout(String... more) throws IOException {
    var args = new ArrayList<>(List.of("scout", "--frames", capture().toString()));
    args.addAll(List.of(more));
    return Run.of(args.toArray(String[]::new));
  }

  private void assertFound() throws IOException {
    Run run = ScoutFramesTest.decodedByDraft(capture(), PORT);
    assertThat(run.each("/hex")).as(run.err()).isEqualTo(frames);
    assertThat(run.each("/id")).isEqualTo(ids);
  }

  @Test
  void aPlainProtocolNeedsNoPortAndGetsNoWarning() throws IOException {
    talk(PLAIN);
    Run run = scout("--format", "jsonl");
    assertThat(run.err()).contains("took tcp 7100").doesNotContain("warning");
    assertThat(run.each("/id")).isEqualTo(ids);
  }

  private void send(Sender sender, int id, String frame) {
    frames.add(frame);
    ids.add("" + id);
    pcap.send(sender, HEX.parseHex(frame));
  }

  @ParameterizedTest
  @CsvSource({"150, false", "400, false", "30, true"})
  void aWideIdMayHaveHundredsOfScatteredValuesOrComeInRuns(int kinds, boolean inRuns)
      throws IOException {
    int[] scattered = random.ints(1, 4000).distinct().limit(kinds).toArray();
    for (int i = 0; i < 1500; i++) {
      int id = scattered[inRuns ? i * kinds / 1500 : random.nextInt(kinds)];
      send(Sender.SERVER, id, PLAIN.apply(id, body(id)));
    }
    assertFound();
  }

  @Test
  void framesOfOneSizeAreCutFromTheFirstByteWhereSegmentsShowNothing() throws IOException {
    for (int i = 0; i < 3000; i++) {
      frames.add("18001527%02x000000%06x000%d000000%08x%s0000%s"
          .formatted(
              random.nextInt(256),
              77_777 * random.nextInt(200),
              i % 2,
              Integer.reverseBytes(88_000_000 + 7 * i),
              List.of("0000", "ea03", "0c04").get(random.nextInt(3)),
              hex("TQServer")));
    }
    byte[] stream = HEX.parseHex(String.join("", frames));
    for (int at = 0, end; at < stream.length; at = end) {
      end = Math.min(stream.length, at + 20 + random.nextInt(380));
      pcap.send(Sender.SERVER, Arrays.copyOfRange(stream, at, end));
    }
    assertThat(ScoutFramesTest.decodedByDraft(capture(), PORT).each("/hex")).isEqualTo(frames);
  }

  @Test
  void theSizeOfATextIsNoPartOfTheIdBeforeIt() throws IOException {
    for (int i = 0; i < 1500; i++) {
      int id = IDS[random.nextInt(IDS.length)];
      int size = random.nextInt(250);
      send(
          Sender.SERVER,
          id,
          "%04x%02x%02x%s".formatted(size + 2, id, size, ("6" + id % 10).repeat(size)));
    }
    assertFound();
  }

  @Test
  void ofTwoBusyPortsNoneIsTaken() throws IOException {
    talk(PLAIN);
    Path other = Files.write(
        folder.resolve("other.pcap"),
        Pcap.connected(7200).send(Sender.CLIENT, "x".repeat(1000)).bytes());
    Run run = scout(other.toString());
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("--port", "tcp 7100", "tcp 7200 (1000 bytes)");
  }

  @Test
  void aLengthMayCountWords() throws IOException {
    talk((id, body) -> "%02x00%02x00%s".formatted(id, 1 + size(body) / 4, body));
    assertFound();
  }

  @Test
  void aLengthMayHaveAFlagInItsTopBit() throws IOException {
    talk((id, body) ->
        "%04x%02x%s".formatted(random.nextInt(2) << 15 | 3 * size(body) + 1, id, body.repeat(3)));
    assertFound();
  }

  @Test
  void aLengthMayBeHexDigits() throws IOException {
    talk((id, body) -> hex("%04x".formatted(5 + size(body))) + "%02x".formatted(id) + body);
    assertFound();
  }

  @Test
  void aSequenceNumberIsNotTheId() throws IOException {
    talk((id, body) -> "%04x%02x%02x%s".formatted(size(body), frames.size() / 2 % 32, id, body));
    assertFound();
  }

  @Test
  void anIdMayShareItsByteWithFlags() throws IOException {
    talk((id, body) ->
        "%x%x%02x%s".formatted(id, id == 7 ? random.nextInt(4) : 0, size(body), body));
    assertFound();
    assertThat(scout().err()).contains("the low bits are taken for flags");
  }

  @Test
  void flagsBeforeTheIdAreNotTakenForIt() throws IOException {
    talk((id, body) -> "%02x%02x%02x%s".formatted(size(body), id % 2, id, body));
    assertFound();
    assertThat(scout().err()).contains("at offset 1 varies too");
  }

  @Test
  void linesMayEndInCarriageReturnAndLineFeed() throws IOException {
    talk((id, body) -> "%02x20%s0d0a".formatted(id + 'A', body));
    ids.replaceAll(id -> "" + (Integer.parseInt(id) + 'A'));
    assertFound();
    assertThat(scout().out()).contains("until 0x0D", "expect \"\\x0A\"");
  }

  @Test
  void aKeepAliveHasNoId() throws IOException {
    talk(PLAIN);
    pcap.send(Sender.CLIENT, new byte[4]);
    frames.add("00000000");
    ids.add("0");
    assertFound();
  }

  @Test
  void aGreetingMayShareItsSegmentWithFrames() throws IOException {
    String greeting = hex("LET US BEGIN, FRIEND");
    frames.add(greeting);
    ids.add("0");
    pcap.send(
        Sender.CLIENT,
        HEX.parseHex(greeting + HEX.formatHex(next(PLAIN)) + HEX.formatHex(next(PLAIN))));
    talk(PLAIN);
    assertFound();
  }

  @Test
  void aConnectionOfAnotherKindIsNoGreeting() throws IOException {
    talk(PLAIN);
    Path policy = Files.write(
        folder.resolve("policy.pcap"),
        Pcap.connected(PORT).send(Sender.CLIENT, "<policy-file-request/>\0").bytes());
    Run run = Run.of("scout", "--frames", policy.toString(), capture().toString());
    assertThat(run.out()).contains("length: u32be").doesNotContain("Greetings");
    assertThat(run.err()).contains("the client does not open all connections alike");
  }

  @Test
  void aCaptureMayStartInsideAFrame() throws IOException {
    pcap = new Pcap(PORT, false).send(Sender.CLIENT, "the end of a frame");
    talk(PLAIN);
    assertThat(scout("--format", "jsonl").each("/id")).isEqualTo(ids);
    assertThat(scout().out()).doesNotContain("Greetings");
  }

  @Test
  void oneSideMayTalkAloneInFullSegments() throws IOException {
    var stream = new ByteArrayOutputStream();
    while (stream.size() < 12_000) {
      stream.writeBytes(next(PLAIN));
    }
    byte[] bytes = stream.toByteArray();
    for (int at = 0; at < bytes.length; at += 1460) {
      pcap.send(Sender.SERVER, Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + 1460)));
    }
    assertFound();
  }

  @Test
  void oneSideMayBeEncrypted() throws IOException {
    for (int i = 0; i < 60; i++) {
      byte[] noise = new byte[8 + random.nextInt(60)];
      random.nextBytes(noise);
      pcap.send(Sender.CLIENT, noise).send(Sender.SERVER, next(PLAIN));
    }
    Run run = scout("--format", "wire");
    assertThat(run.out())
        .contains("frame from server {", "fits what the client sends, which looks encrypted")
        .doesNotContain("frame from client");
  }

  @Test
  void framesWhoseSizeFollowsFromTheirIdAreRefused() throws IOException {
    talk((id, body) -> "%02x".formatted(id) + body(id % 7 == 0 ? 1 : id));
    Run run = scout();
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("a message's size may follow from its id");
  }

  @Test
  void aMessageOfSeveralLinesIsWarnedOf() throws IOException {
    talk((id, body) -> hex("*2\n$") + body + hex("\n$") + body(id) + "0a");
    assertThat(scout().err()).contains("may be only parts of messages");
  }

  @Test
  void framesMayTurnCompressed() throws IOException {
    frames.addAll(List.of("0400616e6e", "020340"));
    ids.addAll(List.of("0", "3"));
    pcap.send(Sender.CLIENT, HEX.parseHex(frames.get(0)))
        .send(Sender.SERVER, HEX.parseHex(frames.get(1)));
    talk((id, body) -> {
      String content = "%02x".formatted(id) + body;
      String rest =
          size(content) < 64 ? "00" + content : "%02x".formatted(size(content)) + deflate(content);
      return "%02x".formatted(size(rest)) + rest;
    });
    assertFound();
  }

  private static String deflate(String hex) {
    var packed = new ByteArrayOutputStream();
    try (var stream = new DeflaterOutputStream(packed)) {
      stream.write(HEX.parseHex(hex));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return HEX.formatHex(packed.toByteArray());
  }

  @Test
  void aLongCaptureIsCutToItsEndByFramesFromItsStart() throws IOException {
    for (int i = 0; i < 60_000; i++) {
      pcap.send(Sender.values()[i % 2], next(PLAIN));
    }
    pcap.send(Sender.SERVER, HEX.parseHex(PLAIN.apply(999, "00")));
    Run run = scout("--format", "wire", "--where", "id == 999");
    assertThat(run.err()).contains("sampled: ").doesNotContain("warning");
    assertThat(run.out()).contains("message Server999");
  }

  @Test
  void anEchoInTheHeaderGoesIntoTheDraft() throws IOException {
    for (int i = 0; i < 100; i++) {
      String ticket = "%04x".formatted(random.nextInt(1 << 16));
      pcap.send(
          Sender.CLIENT,
          next((id, body) -> "%04x%s%02x%s".formatted(size(body), ticket, id, body)));
      pcap.send(Sender.SERVER, HEX.parseHex("0001%s0100".formatted(ticket)));
    }
    assertThat(
            scout("--format", "wire").out().lines().filter(line -> line.startsWith("// Perhaps")))
        .containsExactly(
            "// Perhaps the frame's header, at offset 2 and 3, echoes that of the client's last messages.");
  }
}
