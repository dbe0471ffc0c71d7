package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatchChoiceTest {
  private static final String CHAT = "@@F@t@Bhi";

  private static String record(String stream, String packet) {
    return "{\"game\":\"habbo\",\"from\":\"server\",\"stream\":\"%s\",\"hex\":\"%s\"}\n"
        .formatted(stream, HexFormat.of().formatHex(packet.getBytes(UTF_8)));
  }

  @Test
  void eachConnectionGetsItsOwnPatch() {
    // An index, then a badge: v14 has the badge alone, and r31 has an id and a list of slots.
    String old = "CdKADM\u0002\u0001";
    String recent = "Cd7\u0002IIADM\u0002\u0001";
    Decoded run = new Decoding()
        .input(record("a", old) + record("b", recent) + record("a", old) + record("b", recent));
    List<String> patches = run.each("/patch");
    assertThat(patches.get(0)).isEqualTo("v14").isEqualTo(patches.get(2));
    assertThat(patches.get(1)).isNotEqualTo("v14").isEqualTo(patches.get(3));
    assertThat(run.each("/error")).containsOnly("");
  }

  @Test
  void aPatchIsKeptAndLaterPacketsThatContradictItAreReported() {
    byte[] stream = (CHAT.repeat(500) + "@@J@t@Fhéllo").getBytes(UTF_8);
    Decoded run = new Decoding().game("habbo").form("raw").input(stream);
    assertThat(run.each("/patch")).hasSize(501).containsOnly("v14");
    assertThat(run.each("/doubt").get(500)).contains("looks like UTF-8");
    assertThat(run.err()).contains("packet 501", "better than v14");
    assertThat(run.status()).isZero();
  }

  @Test
  void earlyTextThatIsUtf8ChoosesAPatchThatHasIt() {
    byte[] stream = (CHAT.repeat(20) + "@@J@t@Fhéllo").getBytes(UTF_8);
    Decoded run = new Decoding().game("habbo").form("raw").input(stream);
    assertThat(run.each("/fields/text").get(20)).isEqualTo("héllo");
  }

  @Test
  void oneIdThatTheUsualPatchLacksDoesNotChangeThePatch() {
    Decoded run = new Decoding().game("habbo").from("client").text(CHAT + "@@ELm@Ax");
    assertThat(run.each("/patch")).containsExactly("v14", "v14");
  }

  @Test
  void aNameInAGEarthLogOutranksTheIdOfAnotherBuild() {
    String log = """
        [MoveAvatar]
        Outgoing[77] -> [0][0][0][10][0]M[0][0][0][5][0][0][0][7]
        --------------------
        Outgoing[77] -> [0][0][0][10][0]M[0][0][0][6][0][0][0][8]
        --------------------
        [SomethingNew]
        Outgoing[3320] -> [0][0][0][10][12]ø[0][0][0][1][0][0][0][2]
        --------------------
        Outgoing[1314] -> [0][0][0][10][5]"[0][2]hi[0][0][0][0]
        --------------------
        """;
    Decoded run = new Decoding().input(log);
    assertThat(run.each("/fields/x")).containsExactly("5", "6", "", "");
    assertThat(run.each("/id")).containsExactly("77", "77", "3320", "1314");
    assertThat(run.each("/name").get(2)).isEqualTo("SomethingNew");
    assertThat(run.each("/doubt").get(3)).contains("not those of build");

    assertThat(new Decoding().input(run.out()).each("/fields/x")).containsExactly("5", "6", "", "");
    assertThat(new Decoding().encode(run.out().replace("\"x\":5", "\"x\":9")).out())
        .startsWith("0000000a004d0000000900000007\n");
  }
}
