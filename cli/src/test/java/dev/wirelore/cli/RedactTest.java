package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactTest {
  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(ISO_8859_1));
  }

  @Test
  void namesChatAndSecretsAreGoneFromFieldsAndHexAndTheRestStillDecodes() {
    Run run = Run.of(
        "redact",
        "--show-secrets",
        Outside.shared("games/habbo/data/made/kepler.log").toString(),
        Outside.shared("games/ffxi/data/packetviewer-2022/incoming").toString());
    for (String gone : List.of(
        "PixelPia", "Hollie.92", "ST-778-test", "Hej p", "just chillin", "Tacocat", "shared")) {
      assertThat(run.out()).doesNotContain(gone, hex(gone));
    }
    Run again = Run.decodeInput(run.out());
    assertThat(again.status() + again.err()).isEqualTo("0");
    assertThat(again.records()).hasSize(64 + 75);
    assertThat(Run.decodeInput(run.out(), "--where", "id == 5 && from == 'server'")
            .one("/fields/name"))
        .isEqualTo(Run.decodeInput(run.out(), "--where", "id == 54 && game == 'habbo'")
            .one("/fields/owner"))
        .isEqualTo("Player1");
  }

  @Test
  void unexplainedBytesAreLeftOutUnlessAskedFor() {
    String paste = "@F5[2]hidden[1]NDhidden[1]";
    Run safe = Run.of("redact", "--text", paste);
    assertThat(safe.each("/hex")).containsExactly("40460201", "4e4401");
    assertThat(safe.err()).contains("13 bytes that no layout explains");
    assertThat(Run.of("redact", "--keep-unexplained", "--text", paste).each("/rest"))
        .containsOnly(hex("hidden"));
  }

  /** A record with only the bytes of these fields. */
  private static String record(String game, String patch, String from, String name, String fields) {
    String start = "{'game':'%s','patch':'%s','from':'%s',".formatted(game, patch, from);
    Run run = Run.withInput(
        (start + "'name':'" + name + "','fields':{" + fields + "}}").replace('\'', '"'),
        "encode",
        "-");
    assertThat(run.status()).as(run.err()).isZero();
    return (start + "'hex':'" + run.out().replaceAll("\\s", "") + "'}\n").replace('\'', '"');
  }

  /** Redacts records, and checks that the copy decodes and encodes. */
  private static Run redacted(String records, String... options) {
    Run run = Run.withInput(
        records,
        Stream.concat(Stream.of("redact", "-"), Stream.of(options)).toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Run.decodeInput(run.out()).status()).isZero();
    assertThat(Run.withInput(run.out(), "encode", "-").status()).isZero();
    return run;
  }

  private static void assertGone(Run run, String... texts) {
    for (String gone : texts) {
      assertThat(run.out()).doesNotContain(gone, hex(gone));
    }
  }

  @Test
  void textThatIsNotMarkedPublicIsGone() {
    Run run = redacted(
        record("habbo", "v14", "server", "ROOM_URL", "'url':'http://198.51.100.4/?sso=k7k7'")
            + record("habbo", "v14", "client", "SETSTUFFDATA", "'itemId':'31','state':'for Wanda'")
            + record("habbo", "v14", "client", "SETSTUFFDATA", "'itemId':'Wanda','state':'5550199'")
            + record("habbo", "v14", "client", "SETSTUFFDATA", "'itemId':'32','state':'2'")
            + record("habbo", "v14", "client", "CHAT", "'text':'8642'")
            + record(
                "habbo",
                "v14",
                "server",
                "DELIVER_PRESENT",
                "'sprite':'lamp','product':'lamp','colours':'!by:Wanda Ek'")
            + record(
                "conquer",
                "5517",
                "server",
                "MsgConnectEx",
                "'accountId':9,'token':1,'port':5816,'facebookId':0,'address':'198.51.100.4'"));
    assertGone(run, "198.51", "k7k7", "Wanda", "5550199", "8642");
    assertThat(run.out())
        .contains(
            "{\"itemId\":\"31\",\"state\":\"\"}",
            "{\"itemId\":\"32\",\"state\":\"2\"}",
            "\"sprite\":\"lamp\"",
            "\"port\":5816");
  }

  @Test
  void anAddressHeldInNumbersIsZeroed() {
    Run run = redacted(
        record(
            "ffxi",
            "retail",
            "server",
            "ZoneOut",
            "'reason':1,'address':[198,51,100,4],'port':54230,'unknown10':'0000000000000000','errorCode':0"));
    assertThat(run.out()).contains("\"address\":[0,0,0,0],\"port\":54230");
  }

  @Test
  void aNameOfDigitsChangesNoIdAndAnIdInPlaceOfANameStays() {
    Run run = redacted(record("habbo", "v14", "client", "KICK", "'userName':'7'")
        + record("habbo", "v14", "client", "LOOKTO", "'x':'7','y':'7'")
        + record("habbo", "v14", "server", "PICKED_CRY", "'callId':'7','pickedBy':'7'")
        + record("habbo", "v14", "server", "PICKED_CRY", "'callId':'7','pickedBy':'Wanda'"));
    assertThat(run.records().stream().map(each -> each.at("/fields").toString().replace("\"", "")))
        .containsExactly(
            "{userName:Player1}",
            "{x:7,y:7}",
            "{callId:7,pickedBy:7}",
            "{callId:7,pickedBy:Player2}");
  }

  @Test
  void aFilterChangesOnlyWhichPacketsAreWritten() {
    String log = record("habbo", "v14", "client", "KICK", "'userName':'Wanda'")
        + record("habbo", "v14", "server", "ITEMMSG", "'gameText':'X Wanda'")
        + record("habbo", "v14", "client", "IGNORE_USER", "'name':'Ove'");
    Run some = redacted(log, "--where", "name != 'KICK'");
    assertGone(some, "Wanda", "Ove");
    assertThat(some.out().lines()).isEqualTo(redacted(log).out().lines().skip(1).toList());
  }

  @ParameterizedTest
  @CsvSource({"5517, 5017", "5517, 5165", "5017, 5517", "5165, 5517"})
  void aLoginThatIsReadAsTheWrongPatchLosesAllItsValues(String real, String taken) {
    String password = hex("opensesame123456");
    String fields = "'account':'wandas','name':'Wanda','password':'" + password
        + "','look':1,'profession':1,'accountId':1"
        + (real.equals("5517")
            ? ",'cancel':0,'surname':'Ek','macAddress':'0A0B0C0D0E0F'"
            : real.equals("5165") ? ",'macAddress':'" + hex("0A0B0C0D0E0F") + "'" : "");
    String log = record("conquer", real, "client", "MsgRegister", fields);
    assertThat(log).contains(password);
    Run run = redacted(log, "--patch", taken);
    assertGone(run, "open", "sesa", "same", "wand", "1234");
    assertThat(run.one("/doubt")).contains("redact removed its values");
    assertThat(run.err()).contains("removed the values of 1 packet ");
  }

  private static Run own(Path folder, String wire, String bytes) throws IOException {
    String defs =
        Files.writeString(folder.resolve("own.wire"), "protocol own\n" + wire).toString();
    Run run =
        Run.of("redact", "--defs", defs, "--game", "own", "--from", "client", "--hex", hex(bytes));
    if (run.status() == 0) {
      assertThat(Run.decodeInput(run.out(), "--defs", defs).status()).isZero();
    }
    return run;
  }

  @Test
  void theHeaderOfAUsersFrameIsRedactedToo(@TempDir Path folder) throws IOException {
    Run run = own(folder, """
        struct Route { via: ipv4, zone: text(prefix u8) public }
        frame {
          size: u8, who: text(size) player, note: text(prefix u8), route: Route, _key: bytes(3)
          serial: u8 private, turn: u8, id: u8, body: bytes(prefix u8)
        }
        message Kick = 1 from client { name: text(..) player }
        """, "\5Wanda\4psst\11\10\7\6\2euKEY\77\3\1\5wanda");
    assertGone(run, "Wanda", "psst", "KEY");
    assertThat(run.one("/hex")).isEqualTo(hex("\7Player1\0\0\0\0\0\2eu\0\0\0\0\3\1\7Player1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "public: text(2) public, private: text(2) | abcd | {public:ab,private:}",
        "a: bytes(2) public, b: bytes(2) | abcd | {a:6162,b:0000}",
        "a: ipv4, b: ipv4 public | abcdabcd | {a:0.0.0.0,b:97.98.99.100}",
        "a: text(3) digits, b: text(3) digits, c: text(3) | -121x2123 | {a:-12,b:,c:}",
        "a: text(2)[3] public -1..20 | -12021 | {a:[-1,20,]}",
        "look: Look public | abcd | {look:{hair:ab,said:}}",
        "k: text(until \"/\"), if k == \"s\" { n: u8 } | s/A | {k:s,n:65}",
        "k: text(until \"/\"), if k == \"s\" { n: u8 } else { m: u8 } | Wanda/A | {k:,m:65}",
        "k: text(until \"/\"), if k != \"\" { n: u8 } | Wanda/A | {k:*,n:65}",
        "if remaining > 4 { said: text(..) } else { n: u8 } | Wanda | {said:*****}",
        "name: text(6) player | Wanda1 | {name:******}",
        "protobuf { 13 a: text(..) public } | `j\2ab` | {a:ab}"
      })
  void marksDecideWhatStays(String fields, String body, String left, @TempDir Path folder)
      throws IOException {
    Run run = own(
        folder,
        "frame { id: u8, body: bytes(prefix u8) }\nstruct Look { hair: text(2), said: text(2) chat }\n"
            + "message M = 1 from client { " + fields + " }",
        "\1" + (char) body.length() + body);
    assertThat(run.records().get(0).at("/fields").toString().replace("\"", "")).isEqualTo(left);
  }

  @Test
  void thePaddingOfAHeaderIsZeroedEvenIfNoValueChanges(@TempDir Path folder) throws IOException {
    Run run = own(
        folder,
        "frame { pad 2, zone: text(5) public, id: u8, body: bytes(1) }\nmessage M = 1 from client { n: u8 }",
        "ABe\0old\1\2");
    assertThat(run.one("/hex")).isEqualTo(hex("\0\0e\0\0\0\0\1\2"));
  }

  @Test
  void aKeyExchangeIsStillKnownAsOne() {
    String fields =
        "'filler':'01020304050607','remainingLength':38,'junk':'0809','publicValue':'0123456789ABCDEF'";
    Run run = redacted(record("conquer", "5517", "client", "DhAnswer", fields));
    Run again = Run.decodeInput(run.out());
    assertThat(again.one("/name") + " " + again.one("/fields/junk")).isEqualTo("DhAnswer 0000");
  }

  @Test
  void aFieldCannotBeBothPublicAndHidden(@TempDir Path folder) throws IOException {
    assertThat(own(folder, "message M = 1 from client { pin: text(4) secret public }", "x")
            .err())
        .contains("own.wire:2:29: 'pin' cannot be both public and secret");
  }

  @Test
  void aRecordedVisitLosesItsNamesAndMessagesAndKeepsItsIdsAndPositions() {
    String file = Outside.shared("recordings/kepler-v14-visit.jsonl").toString();
    Run run = Run.of("redact", file);
    assertThat(run.status()).as(run.err()).isZero();
    assertGone(
        run,
        "Alice",
        "alice",
        "Bob",
        "Rex",
        "Nobody",
        "Test room",
        "my room",
        "psst",
        "help me",
        "be nice",
        "for you",
        "Well/done",
        "line two",
        "i love habbo");
    var before = Run.of("decode", "--format", "jsonl", file).records();
    var after = Run.decodeInput(run.out()).records();
    assertThat(after).hasSameSizeAs(before);
    int compared = 0;
    for (int i = 0; i < before.size(); i++) {
      assertThat(after.get(i).at("/name")).isEqualTo(before.get(i).at("/name"));
      if (!before.get(i).has("doubt")) {
        compared +=
            sameIdsAndPositions("", before.get(i).at("/fields"), after.get(i).at("/fields"));
      }
    }
    assertThat(compared).isGreaterThan(3000);
  }

  /** How many values were compared. */
  private static int sameIdsAndPositions(String name, JsonNode before, JsonNode after) {
    if (before.isArray()) {
      return IntStream.range(0, before.size())
          .map(i -> sameIdsAndPositions(name, before.get(i), after.path(i)))
          .sum();
    }
    if (before.isObject()) {
      return before.properties().stream()
          .mapToInt(each ->
              sameIdsAndPositions(each.getKey(), each.getValue(), after.path(each.getKey())))
          .sum();
    }
    boolean stays = !name.startsWith("unknown")
        && (before.isNumber()
            || name.matches(
                "id|.*(Id|Index|Position|Z)|[xyz]|location|place|head|body|caller|pickedBy"));
    if (stays) {
      assertThat(after).as(name).isEqualTo(before);
    }
    return stays ? 1 : 0;
  }

  @Test
  void addressesAreLeftOut() {
    assertThat(Run.of("redact", Outside.ROOT.resolve("examples/conquer.pcap").toString())
            .each("/stream"))
        .containsOnly("1");
  }

  @Test
  void aFileThatIsRedactedInBatchesComesOutAsAPipeDoes(@TempDir Path folder) throws IOException {
    var log = new StringBuilder();
    for (int i = 0; i < 6000; i++) {
      // Each seventh packet is cut short, and some of those are the first of their stream.
      String body = "HHIann" + i / 3 + "\2m\2of ann" + i / 5 + "\2d\2HHHHH";
      log.append("{\"game\":\"habbo\",\"patch\":\"v14\",\"from\":\"server\",\"stream\":\"s")
          .append(i / 50 * 2 + i % 2)
          .append("\",\"hex\":\"")
          .append(hex("@v" + (i % 7 == 0 ? "" : body) + "\1"))
          .append("\"}\n");
    }
    Run file =
        Run.of("redact", Files.writeString(folder.resolve("log.jsonl"), log).toString());
    assertThat(file.out())
        .isEqualTo(Run.withInput(log.toString(), "redact", "-").out())
        .contains("Player1200")
        .doesNotContain("\"ann", " ann");
    assertThat(file.err()).contains("packet 5993 ", "left out, as it cannot be made safe");
  }
}
