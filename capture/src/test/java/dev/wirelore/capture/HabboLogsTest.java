package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.ReadOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What G-Earth and Tanji print, and what only looks like it. */
class HabboLogsTest {
  private static final String DASHES = "--------------------\n";

  /** Server message 9001: the number 7 and the text "good day". */
  private static final String HEX = "00000010232900000007" + "0008676f6f6420646179";

  private static final String HEAD = "Incoming[9001] -> ";
  private static final String TEXT = "[0][0][0][16]#)[0][0][0][7][0][8]good day\n";
  private static final String FIRST_ROW =
      "00000000  00 00 00 10 23 29 00 00  00 07 00 08 67 6f 6f 64  |□□□□#)□□□□□□good|\n";
  private static final String DUMP =
      FIRST_ROW + "00000010  20 64 61 79                                       |␣day|\n00000014\n";
  private static final String EXPRESSION = "{h:9001}{i:7}{s:\"good day\"}\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        HEAD + TEXT,
        HEAD + TEXT + EXPRESSION,
        HEAD + DUMP,
        HEAD + HEX + "\n",
        HEAD + TEXT + DUMP + HEX + "\n" + EXPRESSION,
        HEAD + DUMP + HEX + "\n",
        DUMP,
        "[9001]\n{in:Greeting}{i:7}{s:\"good day\"}\n",
        "[9001]\n<packet skipped>{in:Greeting}{i:7}{s:\"good day\"}\n",
        "[00000010232900000007" + "0008676F6F6420646179]\nIncoming[9001, _-1a] <- " + TEXT
      })
  void everyViewGivesThePacketOnce(String entry) {
    Decoded run = new Decoding().input((entry + DASHES).repeat(2));
    assertThat(run.each("/hex")).as(run.err()).containsExactly(HEX, HEX);
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void aDumpWithNoHeadTakesItsSenderFromTheExpression() {
    assertThat(new Decoding().input(DUMP + "{out:Greeting}{i:7}\n" + DASHES).one("/from"))
        .isEqualTo("client");
  }

  @ParameterizedTest
  @CsvSource(textBlock = """
      Zeitstempel, Blockiert, Incoming (ankommen), Outgoing (weggehen), Paket übersprungen, windows-1252
      hora, Bloqueado, Incoming, Outgoing, packet skipped, windows-1252
      aika, Estetty, Sisääntulevat, Uloslähtevät, paketti ohitettu, windows-1252
      heure, Blocké, Incoming, Outgoing, packet skipped, windows-1252
      ora, Bloccato, In arrivo, In uscita, packet skipped, windows-1252
      tijdstempel, Geblokkeerd, Inkomend, Uitgaand, packet overgeslagen, windows-1252
      momento, Bloqueado, Chegando, Saindo, pacote pulado, windows-1252
      zaman damgası, Engellendi, İçeri giren, Dışarı çıkan, Paket es geçildi, windows-1254
      """)
  void everyLanguageIsRead(
      String time, String blocked, String in, String out, String skipped, String system) {
    String log = "(%s: 1000)\n[%s]\n%s[24] -> @XIyo[2]\n".formatted(time, blocked, in) + DASHES
        + "(%s: 2000)\n[%s]\n<%s>".formatted(time, blocked, skipped) + DASHES
        + out + "[52] -> 40744042796f\n" + DASHES;
    for (Charset saved : List.of(UTF_8, Charset.forName(system))) {
      Decoded run = new Decoding().input(log.getBytes(saved));
      assertThat(run.each("/from")).containsExactly("server", "client");
      assertThat(run.each("/fields/text")).containsExactly("yo", "yo");
      assertThat(run.each("/time")).containsExactly("1970-01-01T00:00:01Z", "");
      assertThat(run.each("/blocked")).containsExactly("true", "");
      assertThat(run.err()).contains("line 5: the logger left this packet's bytes out");
    }
  }

  @Test
  void aMissingRowIsNamedAndTheNextEntryIsRead() {
    Decoded run =
        new Decoding().input(HEAD + FIRST_ROW + "00000014\n" + DASHES + HEAD + TEXT + DASHES);
    assertThat(run.one("/hex")).isEqualTo(HEX);
    assertThat(run.err()).contains("line 1: the hex dump jumps from offset 10 to 14");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      Incoming(9001, 5, _-1a) <- [0][0][0][5]#)™Ÿ…          | 999f85
      Incoming[9001, _-1a] <- [0][0][0][8]#)[0][4][42]      | 00045b34325d
      [0][0][0][4]#)€’                                      | 8092
      {l}{u:9001}{b:False}{b:TRUE}{s:a[13]b}                | 00010003610d62
      {h:9001}{u:-2}{d:.5}                                  | fffe3fe0000000000000
      {h:9001}{s:"a"b"}{s:"é☺"}                             | 00036122620005c3a9e298ba
      [0][0][0][6]{u:9001}{i:258}                           | 00000102
      """)
  void aPasteGivesItsBody(String paste, String body) {
    Decoded run = new Decoding().text(paste);
    assertThat(run.one("/rest")).isEqualTo(body);
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void utf8InAPacketSurvivesAFileInWindows1252() {
    byte[] log = (HEAD + "[0][0][0][4]#)Ã©\n").getBytes(Charset.forName("windows-1252"));
    assertThat(new Decoding().input(log).one("/rest")).isEqualTo("c3a9");
  }

  @Test
  void theCharsetDecidesAStringThatTheTwoGEarthsWriteDifferently() {
    String paste = "{h:9001}{s:\"ñ\"}";
    assertThat(new Decoding().text(paste).one("/rest")).isEqualTo("0001f1");
    assertThat(new Decoding(new ReadOptions().charset("UTF-8")).text(paste).one("/rest"))
        .isEqualTo("0002c3b1");
  }

  @Test
  void bytesPastALoggedLengthAreNoSecondPacket() {
    assertThat(new Decoding().text(HEAD + "[0][0][0][3]#)abcdefgh").one("/error"))
        .contains("the length says 3 bytes, but 10 are present");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{h:9001}{i:1", "{h:9001}{x}", "{h:9001}a}", "{h:9001}[300]", "{h:9001}{s:\"a}"})
  void whatGEarthRefusesIsRefused(String paste) {
    Decoded run = new Decoding().text(paste);
    assertThat(run.records()).isEmpty();
    assertThat(run.status()).isOne();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {in:Chat}{i:4}{s:"yo"}{i:0}{i:2}{i:0}{i:9} | flash
      {in:Chat}{i:4}{s:"yo"}                     | v14
      {out:Chat}{s:"yo"}{i:0}{i:1}               | flash
      {out:CHAT}{s:"yo"}                         | v14
      """)
  void aNameThatTwoErasShareGoesToTheLayoutThatFits(String paste, String patch) {
    Decoded run = new Decoding().text(paste);
    assertThat(run.one("/patch") + " " + run.one("/fields/text")).isEqualTo(patch + " yo");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "As the manual says [1], it is odd.",
        "Check this[2]",
        "Array[1] = 5;",
        "TODO: read [1] and [2]",
        "FFXI notes [2]",
        "@sam have a look at [1]",
        "[1] Smith, 2004",
        "Call chr(2) for that",
        "Outgoing -> see below",
        "AUTHORS",
        "CHECK(args[1]);",
        "DES_KEY parts[2];",
        "@property",
        "Body is {1} of {2}"
      })
  void aNoteHoldsNoPackets(String note) {
    Decoded run = new Decoding().input(note + "\n");
    assertThat(run.records()).isEmpty();
    assertThat(run.err()).contains("holds no packets");
  }

  @Test
  void aRemarkAmongPacketsIsReportedAndNotDecoded() {
    Decoded run = new Decoding().input("Can anyone read this one?\n@XIyo[2][1]\n");
    assertThat(run.one("/fields/text")).isEqualTo("yo");
    assertThat(run.err()).contains("line 1", "left out");
  }

  @Test
  void everyEntryOfAShuffledLogIsAPacketOrAProblem() {
    var random = new Random(13);
    for (int round = 0; round < 60; round++) {
      var log = new StringBuilder();
      var expected = new ArrayList<String>();
      int skipped = 0;
      for (int entry = 0; entry < 8; entry++) {
        log.append(random.nextBoolean() ? "(timestamp: 5)\n" : "");
        if (entry > 0 && random.nextInt(4) == 0) {
          log.append("<packet skipped>");
          skipped++;
        } else {
          byte[] body = new byte[random.nextInt(9)];
          random.nextBytes(body);
          String hex = "%08x2329".formatted(body.length + 2) + HexFormat.of().formatHex(body);
          expected.add(hex);
          log.append(HEAD).append(random.nextBoolean() ? hex : brackets(hex)).append('\n');
        }
        log.append(random.nextInt(5) > 0 ? DASHES : "\n");
      }
      Decoded run = new Decoding().input(log.toString());
      assertThat(run.each("/hex")).as("%s", log).isEqualTo(expected);
      assertThat(run.err().lines().filter(line -> line.contains("left this"))).hasSize(skipped);
    }
  }

  private static String brackets(String hex) {
    var text = new StringBuilder();
    for (byte each : HexFormat.of().parseHex(hex)) {
      int value = each & 0xFF;
      boolean escaped = value < 32 || value > 126 && value < 160 || "[]{}".indexOf(value) >= 0;
      text.append(escaped ? "[" + value + "]" : Character.toString(value));
    }
    return text.toString();
  }
}
