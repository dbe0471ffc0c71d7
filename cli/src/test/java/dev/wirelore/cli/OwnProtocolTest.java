package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on protocols that are nothing but a .wire file. */
class OwnProtocolTest {
  private static final String LOBBY = """
      protocol lobby { endian big; tcp 7000; var playing: bool = false }
      frame { length: u16, id: u32, urgent: bool, realm: text(2) public, body: bytes(length) }
      message Join = 1 from client when !playing { name: text(prefix u8) player, set playing = true }
      message Move = 1 from client when playing { x: i16, if urgent { y: i16 } }
      message Note = 0x7FFFFFFF from both { text: text(..) chat }
      """;
  private static final String JOIN = "00040000000100657503416e6e";
  private static final String MOVE = "000400000001016575fffe0005";
  private static final String NOTE = "00027fffffff0075736869";

  @TempDir
  Path folder;

  private String defs = "";
  private String capture = "";

  @BeforeEach
  void writeLobby() throws IOException {
    use(
        LOBBY,
        Pcap.connected(7000)
            .send(Sender.CLIENT, bytes(JOIN + MOVE))
            .send(Sender.SERVER, bytes(NOTE)));
  }

  private void use(String protocol, Pcap traffic) throws IOException {
    defs = Files.writeString(folder.resolve("own.wire"), protocol).toString();
    capture = Files.write(folder.resolve("own.pcap"), traffic.bytes()).toString();
  }

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  private Run encode(String records) {
    return Run.withInput(records.replace('\'', '"'), "encode", "--defs", defs, "-");
  }

  private static String withoutHex(String records) {
    return records.replaceAll(",\"hex\":\"\\w*\"", "");
  }

  private void assertEncodesBack(Run decoded, String... packets) {
    assertThat(decoded.err()).isEmpty();
    List<String> wanted =
        List.of(packets).stream().map(hex -> hex.replace(" ", "")).toList();
    assertThat(encode(decoded.out()).out().lines()).isEqualTo(wanted);
    assertThat(encode(withoutHex(decoded.out())).out().lines()).isEqualTo(wanted);
  }

  @Test
  void aCaptureOnItsPortNeedsOnlyTheDefinitions() {
    Run run = Run.decode("--defs", defs, capture);
    assertThat(run.each("/name")).containsExactly("Join", "Move", "Note");
    assertThat(run.out().lines().toList().get(1))
        .contains(
            "\"header\":{\"length\":4,\"urgent\":true,\"realm\":\"eu\"},\"state\":{\"playing\":true},\"fields\":{\"x\":-2,\"y\":5}");
    assertEncodesBack(run, JOIN, MOVE, NOTE);
    assertThat(Run.of("decode", "--defs", defs, capture).out())
        .contains("1 Move  13 bytes  urgent true  realm \"eu\"");
  }

  @Test
  void aRecordDecodesAlone() {
    String move = Run.decode("--defs", defs, capture).out().lines().toList().get(1);
    for (String record : List.of(move, withoutHex(move))) {
      Run again = Run.decodeInput(record, "--defs", defs);
      assertThat(again.one("/name")).isEqualTo("Move");
      assertThat(again.one("/hex")).isEqualTo(MOVE);
    }
  }

  @Test
  void anEditedHeaderChangesTheLayout() {
    String move = Run.decode("--defs", defs, capture).out().lines().toList().get(1);
    String edited = move.replace("\"urgent\":true", "\"urgent\":false")
        .replace(",\"y\":5", "")
        .replace("\"eu\"", "\"us\"");
    assertThat(encode(edited + "\n" + withoutHex(edited)).out().lines())
        .containsExactly("000200000001007573fffe", "000200000001007573fffe");
  }

  @Test
  void aRecordThatWouldBeAnotherPacketIsRefused() {
    assertThat(
            encode("{'name':'Move','state':{'playing':false},'fields':{'x':1}}").err())
        .contains("Move is not sent under this record's state");
    assertThat(encode("{'name':'Note','header':{'urgnet':true},'fields':{'text':''}}")
            .err())
        .contains("did you mean urgent?");
    assertThat(encode("{'name':'Note','state':{'playng':true},'fields':{'text':''}}")
            .err())
        .contains("did you mean playing?");
    assertThat(encode("{'id':2147483648,'rest':''}").err()).contains("0 to 2147483647");
    Run stateless = encode("{'name':'Move','fields':{'x':1}}");
    assertThat(stateless.out()).isEqualTo("0002000000010000000001\n");
    assertThat(stateless.err()).contains("warning: the record gives no \"state\"");
  }

  @Test
  void aPasteStartsFromTheGivenVariables() {
    assertThat(Run.decode("--defs", defs, "--hex", JOIN + MOVE).each("/name"))
        .containsExactly("Join", "Move");
    assertThat(
            Run.decode("--defs", defs, "--var", "playing=true", "--hex", MOVE).one("/fields/y"))
        .isEqualTo("5");
    assertThat(Run.decode("--defs", defs, "--var", "playing=2", "--hex", MOVE).err())
        .contains("cannot hold 2");
    assertThat(Run.decode("--defs", defs, "--var", "playing", "--hex", MOVE).err())
        .contains("NAME=VALUE");
    assertThat(Run.decode("--var", "playing=true", "--hex", Pcap.WALK).status()).isEqualTo(2);
    assertThat(Run.decode("--defs", defs, "--hex", Pcap.WALK).one("/game")).isEqualTo("conquer");
    assertEncodesBack(Run.decode("--defs", defs, "--hex", NOTE), NOTE);
  }

  @Test
  void sizesInTheHeaderFollowTheValuesOrAreHeldAgainstThem() throws IOException {
    // As in memcached's binary protocol.
    String set = "01 03 00 04 ffffffffffffffff 416e6e 07";
    use("""
        protocol cache { tcp 11211 }
        frame { id: u8, keySize: u8, words: u8, total: u8, cas: u64, body: bytes(total) }
        message Set = 1 from client { key: text(keySize) player, extras: u8[words * 2], value: u8[..] }
        """, Pcap.connected(11211).send(Sender.CLIENT, bytes(set)));
    Run run = Run.decode("--defs", defs, capture);
    assertThat(run.one("/header/cas")).isEqualTo("18446744073709551615");
    assertEncodesBack(run, set);
    assertThat(encode(run.out().replace("Ann", "Bo")).out())
        .isEqualTo("01020003ffffffffffffffff426f07\n");
    assertThat(Run.of("redact", "--defs", defs, capture).one("/fields/key")).isEqualTo("Player1");
    Run misfit = encode(run.out().replace("\"extras\":[]", "\"extras\":[1,2]"));
    assertThat(misfit.out()).isEmpty();
    assertThat(misfit.err()).contains("extras");
  }

  @Test
  void aPortThatIsNamedIsTakenForTheOnlyOwnProtocol() throws IOException {
    use(LOBBY, Pcap.connected(7500).send(Sender.CLIENT, bytes(JOIN)));
    assertThat(Run.decode("--defs", defs, "--port", 7500, capture).one("/name")).isEqualTo("Join");
  }

  @Test
  void idsReach31Bits() {
    assertThat(
            Run.decode("--defs", defs, "--id", "0x7FFFFFFF", "--hex", "6869").one("/fields/text"))
        .isEqualTo("hi");
    assertThat(Run.of("show", "--defs", defs, "--game", "lobby", "2147483647").out())
        .startsWith("Note");
  }

  @Test
  void filtersSeeStateAndHeader() {
    assertThat(Run.decode("--defs", defs, "--where", "state.playing == false", capture)
            .each("/name"))
        .containsExactly("Join");
    assertThat(
            Run.decode("--defs", defs, "--where", "header.urgent || header.realm == 'us'", capture)
                .each("/name"))
        .containsExactly("Move", "Note");
  }

  @Test
  void theReportsTakeItAsAGame() throws IOException {
    for (String command : List.of("stats", "check")) {
      assertThat(Run.of(command, "--defs", defs, "--game", "lobby", capture).out())
          .as(command)
          .contains("Join", "Move", "Note");
    }
    assertThat(Run.of("list", "--defs", defs, "--game", "Lobby").out())
        .contains("Join", "Move", "Note");
    Path other = Files.write(
        folder.resolve("other.pcap"),
        Pcap.connected(7000)
            .send(Sender.CLIENT, bytes(JOIN + MOVE.replace("0005", "0006")))
            .bytes());
    assertThat(Run.of("diff", "--defs", defs, capture, other.toString()).out())
        .containsPattern("Move[\\s\\S]*y.*5.*6")
        .doesNotContain("Join");
    assertThat(Run.of("gen", "docs", "--defs", defs, "--out", folder.toString()).status())
        .isZero();
    assertThat(folder.resolve("index.html")).content(UTF_8).contains("Move");
  }

  @Test
  void scoutsDraftIsValidBesideTheProtocol() throws IOException {
    Run draft = Run.of("scout", "--defs", defs, "--format", "wire", capture);
    Path file = Files.writeString(folder.resolve("draft.wire"), draft.out());
    Path frames = Files.writeString(
        folder.resolve("frames.wire"), LOBBY.substring(0, LOBBY.indexOf("message")));
    assertThat(Run.of("check", frames.toString(), file.toString()).err()).isEmpty();
    assertThat(draft.out()).contains("protocol lobby", "= 1 from client");
  }

  @Test
  void redactKeepsHeaderAndState() {
    Run safe = Run.of("redact", "--defs", defs, capture);
    assertThat(safe.out()).doesNotContain("Ann", "416e6e", "6869");
    Run again = Run.decodeInput(safe.out(), "--defs", defs);
    assertThat(again.each("/fields/name")).containsExactly("Player1", "", "");
    assertThat(again.each("/hex").get(1)).isEqualTo(MOVE);
  }

  @Test
  void redactZeroesAPlayersUuid() {
    String minecraft = Outside.ROOT.resolve("examples/minecraft.wire").toString();
    Run safe = Run.of(
        "redact",
        "--defs",
        minecraft,
        "--var",
        "phase=login",
        "--from",
        "server",
        "--hex",
        "1602 00112233445566778899aabbccddeeff 04416c6578");
    assertThat(safe.one("/fields/uuid")).isEqualTo("00000000-0000-0000-0000-000000000000");
    assertThat(safe.one("/fields/username")).isEqualTo("Player1");
  }

  @Test
  void aMisspeltProtocolGetsASuggestion() throws IOException {
    Path typo = Files.writeString(
        folder.resolve("typo.wire"), "protocol conqeur\nmessage Step = 10005 from both { a: u32 }");
    Run run = Run.decode("--defs", typo, "--hex", Pcap.WALK);
    assertThat(run.status()).isZero();
    assertThat(run.err())
        .containsOnlyOnce("typo.wire: warning: protocol 'conqeur' is no game")
        .contains("did you mean conquer?");
    assertThat(Run.of("check", typo.toString()).err()).contains("did you mean conquer?");
    Files.writeString(typo, "protocol loby\nmessage Step = 2 from both { a: u32 }");
    assertThat(Run.decode("--defs", typo, "--defs", defs, capture).err())
        .contains("did you mean lobby?");
    Files.writeString(
        typo, "protocol bodies { endian big }\nmessage Step = 2 from both { a: u32 }");
    assertThat(Run.of("check", typo.toString()).err()).isEmpty();
    assertThat(Run.decode("--defs", typo, "--hex", Pcap.WALK).err()).contains("declares no frame");
  }

  @Test
  void inRagnarokOnlineEachIdsLayoutGivesTheLength() throws IOException {
    String tick = "7e00 10270000";
    String say = "8c00 0d00 416e6e203a20686900";
    String time = "7f00 20270000";
    String vanish = "8000 41420f00 01";
    String items = "c700 1800 0200 32000000 32000000 0300 c8000000 f8000000";
    var random = new Random(1);
    use(
        """
        protocol ragnarok { ids hex; tcp 5121 }
        frame { id: u16, body: message }
        message RequestTime = 0x7E from client { clientTime: u32 }
        message RequestChat = 0x8C from client { length: u16, sized(length - 4) { text: text(until 0) } }
        message NotifyTime = 0x7F from server { time: u32 }
        message NotifyVanish = 0x80 from server { entity: u32, reason: u8 }
        struct Offer { index: u16, price: u32, overcharge: u32 }
        message SellList = 0xC7 from server { length: u16, sized(length - 4) { offers: Offer[..] } }
        """,
        Pcap.connected(5121)
            .scatter(Sender.CLIENT, bytes(tick + say), random)
            .send(Sender.SERVER, bytes(time + "80"))
            .scatter(Sender.SERVER, bytes(vanish.substring(2) + items + time), random));
    Run run = Run.decode("--defs", defs, capture);
    assertThat(run.each("/name"))
        .containsExactly(
            "RequestTime", "RequestChat", "NotifyTime", "NotifyVanish", "SellList", "NotifyTime");
    assertThat(run.records().get(4).at("/fields/offers/1/overcharge").asInt()).isEqualTo(248);
    assertEncodesBack(run, tick, say, time, vanish, items, time);
    assertThat(encode(run.out().lines().toList().get(1).replace("Ann : hi", "Bo : x"))
            .out())
        .isEqualTo("8c000b00426f203a207800\n");

    Files.write(
        Path.of(capture),
        Pcap.connected(5121).send(Sender.SERVER, bytes(time + "9909 0102")).bytes());
    Run unknown = Run.decode("--defs", defs, capture);
    assertThat(unknown.status()).isEqualTo(1);
    assertThat(unknown.err()).contains("0x999 has no layout");
  }

  @Test
  void inWorldOfWarcraftMasksSayWhichValuesAreSent() throws IOException {
    // The GUID is 0xF130000000000004, and the fields with the numbers 4, 22 and 35 change.
    String update =
        "0021 a900 01000000 00 00 c1 0430f1 02 10004000 08000000 0000803f 64000000 07000000";
    use(
        """
        protocol wow { ids hex; tcp 8085 }
        frame from server { size: u16be, id: u16, body: bytes(size - 2) }
        frame from client { size: u16be, id: u32, body: bytes(size - 4) }
        struct PackedGuid { mask: u8, parts: u8[popcount(mask)] }
        struct UpdateMask { blocks: u8, mask: u32[blocks], values: u32[popcount(mask)] }
        struct Update { kind: u8, require kind == 0, guid: PackedGuid, changes: UpdateMask }
        message UpdateObject = 0xA9 from server { count: u32, hasTransport: bool, updates: Update[count] }
        message Ping = 0x1DC from client { sequence: u32, latency: u32 }
        """,
        Pcap.connected(8085)
            .send(Sender.CLIENT, bytes("000c dc010000 01000000 2a000000"))
            .scatter(Sender.SERVER, bytes(update), new Random(2)));
    Run run = Run.decode("--defs", defs, capture);
    JsonNode first = run.records().get(1).at("/fields/updates/0");
    assertThat(first.get("guid")).isEqualTo(Records.parse("{\"mask\":193,\"parts\":[4,48,241]}"));
    assertThat(first.get("changes"))
        .isEqualTo(
            Records.parse("{\"blocks\":2,\"mask\":[4194320,8],\"values\":[1065353216,100,7]}"));
    assertEncodesBack(run, "000c dc010000 01000000 2a000000", update);
    Run tooFew = encode(run.out().replace("[4,48,241]", "[4,48]"));
    assertThat(tooFew.status()).isEqualTo(1);
    assertThat(tooFew.err()).contains("parts");
  }
}
