package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code encode --format pcap}, read back by {@code decode} and by the dissectors in tshark. */
class PlainCaptureTest {
  private static final String LOBBY = """
      protocol own { %s; var playing: bool = false }
      frame { length: u32, id: u8, body: bytes(length) }
      message Join = 1 from client when !playing { set playing = true }
      message Move = 1 from client when playing { x: u8 }
      message Map = 2 from server { tiles: bytes(prefix u32), last: u8 }
      """;
  private static final String WALK =
      "{'game':'conquer','patch':'5517','from':'server','name':'MsgWalk',"
          + "'fields':{'direction':1,'character':7,'mode':'walk','timestamp':0,'map':0}}\n";

  @TempDir
  Path folder;

  private String[] layouts = {};

  private Run run(String input, String... args) {
    return Run.withInput(
        input.replace('\'', '"'),
        Stream.concat(Stream.of(args), Stream.of(layouts)).toArray(String[]::new));
  }

  private void define(String source) throws IOException {
    layouts = new String[] {
      "--defs", Files.writeString(folder.resolve("own.wire"), source).toString()
    };
  }

  private Run encode(String records) {
    return run(records, "encode", "--format", "pcap", "-");
  }

  /** Also asserts that the capture decodes to the packets that the records give. */
  private Path capture(String records) throws IOException {
    Run encoded = encode(records);
    assertThat(encoded.err()).isEmpty();
    Path file = Files.write(folder.resolve("plain.pcap"), encoded.bytes());
    assertThat(decode(file).each("/hex"))
        .isEqualTo(run(records, "encode", "-").out().lines().toList());
    return file;
  }

  private Run decode(Path file) {
    return run("", "decode", "--format", "jsonl", "--show-secrets", file.toString());
  }

  /** A line of the fields for each frame that the dissector takes or Wireshark complains of. */
  private List<String> dissect(String game, Path capture, String... fields) throws Exception {
    Path script = Path.of(run("", "gen", "wireshark", "--game", game, "--out", folder.toString())
        .out()
        .strip());
    var args = new ArrayList<Object>(List.of("-n", "-r", capture, "-X", "lua_script:" + script));
    args.addAll(List.of("-T", "fields", "-Y", game + " || _ws.expert.severity >= warning"));
    Stream.of("ip", "tcp", "udp")
        .forEach(layer -> args.addAll(List.of("-o", layer + ".check_checksum:TRUE")));
    Stream.concat(Stream.of(fields), Stream.of("_ws.expert.message"))
        .forEach(field -> args.addAll(List.of("-e", field)));
    return Outside.run("tshark", args.toArray())
        .lines()
        .map(line -> line.strip().replaceAll("\t+", " "))
        .toList();
  }

  @Test
  void ffxiGoesOverUdpWithItsTimesSidesAndText() throws Exception {
    Path capture = capture("""
        {'game':'ffxi','time':'2020-02-03T04:05:06.000000007Z','from':'server','id':9,'fields':{'entityId':1,'entityIndex':2,'messageId':3,'attributes':0,'text':'猫⟨phrase 02020001⟩⟨ice⟩⟨bytes 85A3⟩!'}}
        {'game':'ffxi','time':'2020-02-03T04:05:07','from':'client','id':511}
        """);
    assertThat(decode(capture).each("/time"))
        .containsExactly("2020-02-03T04:05:06.000000007Z", "2020-02-03T04:05:07Z");
    assertThat(dissect(
            "ffxi",
            capture,
            "frame.time_epoch",
            "udp.srcport",
            "ffxi.id",
            "ffxi.StandardMessage.text"))
        .containsExactly(
            "1580702706.000000007 54230 9 猫⟨phrase 02020001⟩⟨ice⟩⟨bytes 85A3⟩!",
            "1580702707.000000000 65535 511");
  }

  @Test
  void anEncryptedFfxiConnectionShowsNoFieldsEvenWhereItLooksLikePackets() throws Exception {
    Pcap pcap = new Pcap(54230, false)
        .udp(Sender.SERVER, HexFormat.of().parseHex("0100010000000000"))
        .udp(Sender.SERVER, HexFormat.of().parseHex("0904010000000000"));
    Path capture = Files.write(folder.resolve("real.pcap"), pcap.bytes());
    assertThat(dissect("ffxi", capture, "ffxi.id", "ffxi.error"))
        .hasSize(2)
        .allMatch(line -> line.startsWith("this datagram is encrypted"));
  }

  @Test
  void aGameWithNoPortKeepsItsStreamsApartAndNeedsNoBinding() throws Exception {
    Path capture = capture("""
        {'game':'habbo','patch':'v14','stream':'a','from':'server','id':0}
        {'game':'habbo','patch':'v14','stream':'b','from':'client','id':196}
        {'game':'habbo','patch':'v14','stream':'a','from':'client','id':196}
        """);
    assertThat(decode(capture).each("/from")).containsExactly("server", "client", "client");
    assertThat(decode(capture).each("/stream"))
        .map(stream -> stream.split(" ")[0])
        .containsExactly("1", "2", "1");
    assertThat(dissect("habbo", capture, "tcp.stream", "habbo.id"))
        .containsExactly("0 0", "1 196", "0 196");
  }

  @Test
  void aDissectorWithNoPortSaysHowToBindIt() throws Exception {
    Run run = Run.of("gen", "wireshark", "--game", "habbo", "--out", folder.toString());
    assertThat(run.err()).contains("no usual port", "--port N", "-o habbo.ports:N");
    Path capture = Files.write(
        folder.resolve("real.pcap"),
        Pcap.connected(7000).send(Sender.SERVER, new byte[] {'@', 'C', 1}).bytes());
    String script = "lua_script:" + run.out().strip();
    assertThat(Outside.run(
            "tshark",
            "-r",
            capture,
            "-X",
            script,
            "-o",
            "habbo.ports:7000",
            "-Tfields",
            "-ehabbo.id"))
        .isEqualToIgnoringWhitespace("3");
    assertThat(Run.of("gen", "wireshark", "--game", "ffxi", "--out", folder.toString())
            .err())
        .isEmpty();
  }

  @Test
  void conquersAccountMessagesHaveNoFooterEvenAloneOrBesideThoseOfTheGame() throws Exception {
    Path capture = capture("""
        {'game':'conquer','patch':'5517','from':'client','name':'MsgConnect','variant':'account','fields':{'accountId':5,'fileContents':10}}
        {'game':'conquer','patch':'5517','from':'server','id':1059,'fields':{'seed':1}}
        """ + WALK);
    assertThat(dissect(
            "conquer", capture, "conquer.id", "conquer.MsgConnect.fileContents", "conquer.error"))
        .containsExactly("1052 10", "1059", "10005");
  }

  @ParameterizedTest
  @ValueSource(ints = {32_758, 65_526, 200_000})
  void aLargePacketIsSplitIntoSegments(int tiles) throws Exception {
    define(LOBBY.formatted("tcp 7000"));
    String map = "{'name':'Map','fields':{'tiles':'" + "ab".repeat(tiles) + "','last':9}}\n";
    Path capture = capture("{'name':'Join'}\n" + map + map
        + "{'name':'Move','state':{'playing':true},'fields':{'x':4}}");
    assertThat(dissect("own", capture, "own.name", "own.Map.last", "own.Move.x"))
        .containsExactly("Join", "Map 9", "Map 9", "Move 4");
  }

  @Test
  void whatACaptureCannotHoldIsReported() throws Exception {
    define(LOBBY.formatted("udp 7000"));
    Run run = encode("{'name':'Map','fields':{'tiles':'" + "ab".repeat(65_500) + "','last':9}}\n"
        + "{'name':'Join','time':'1969-12-31T00:00:00Z'}\n"
        + "{'name':'Move','state':{'playing':true},'fields':{'x':4}}");
    assertThat(run.err())
        .contains(
            "line 1: a packet of 65510 bytes cannot be sent over UDP",
            "line 2: a capture holds times from 1970",
            "line 3: warning: the packets before this one do not lead to its \"state\"");
    assertThat(run.status()).isOne();
  }

  @Test
  void aCaptureOfVersion1StillOpens() {
    Run run = Run.decodeBytes(HexFormat.of().parseHex("""
        a1b23c4d000200040000000000000000000400000000000100000000000000000000003a0000003a0200cb00
        717702000a00000108004500002c000040004006f4530a000001cb007177fffff31e00000000000000006002
        ffff623600000103030e00000000000000000000003a0000003a02000a0000010200cb00717708004500002c
        000040004006f453cb0071770a000001f31effff00000000000000016012ffff622500000103030e00000000
        0000000000000036000000360200cb00717702000a000001080045000028000040004006f4570a000001cb00
        7177fffff31e00000001000000015010ffff763b00000000000000000000000000390000003902000a000001
        0200cb00717708004500002b000040004006f454cb0071770a000001f31effff00000001000000015018ffff
        34f00000404001
        """.replace("\n", "")));
    assertThat(run.each("/game")).containsExactly("habbo");
    assertThat(run.each("/hex")).containsExactly("404001");
  }
}
