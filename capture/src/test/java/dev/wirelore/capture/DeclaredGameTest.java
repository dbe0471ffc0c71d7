package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.testing.Pcap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A protocol that has frames and no Java, in pastes and captures. */
class DeclaredGameTest {
  private static final String LOBBY = """
      protocol lobby {
        endian big
        tcp 7000, 5816
        udp 7001
        var playing: bool = false
      }
      frame { length: u16, id: u8, body: bytes(length - 3) }
      message Join = 1 from client when !playing { name: text(prefix u8) }
      message Welcome = 2 from server {
        seat: u8
        set playing = true
      }
      message Move = 1 from client when playing { x: i16, y: i16 }
      message Note = 3 from server { number: u16, data: bytes(prefix u8) }
      """;

  private static final String SIDED = """
      protocol sided
      frame from client { id: u8, length: u8, body: bytes(length) }
      frame from server { length: u8, id: u8, body: bytes(length) }
      message Ask = 5 from client { what: u16 }
      message Tell = 7 from server { what: u8 }
      """;

  private static final String JOIN = "0007" + "01" + "03506961";
  private static final String WELCOME = "0004" + "02" + "09";
  private static final String MOVE = "0007" + "01" + "0003fffc";

  private static ReadOptions options(String wire) {
    return new ReadOptions()
        .definitions(Definitions.with(List.of(new WireSource("own.wire", wire))));
  }

  private static ReadOptions named(String wire) {
    ReadOptions options = options(wire);
    return options.game(
        options.definitions().game(options.definitions().ownProtocols().get(0)));
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text);
  }

  private static Pcap play(Pcap pcap) {
    return pcap.send(Sender.CLIENT, hex(JOIN))
        .send(Sender.SERVER, hex(WELCOME))
        .send(Sender.CLIENT, hex(MOVE));
  }

  /** The notes 0, 1, 2 and so on, each with random data. */
  private static byte[] notes(int count, Random random) {
    ByteBuffer stream = ByteBuffer.allocate(count * 50);
    for (int i = 0; i < count; i++) {
      byte[] data = new byte[random.nextInt(40)];
      random.nextBytes(data);
      stream
          .putShort((short) (6 + data.length))
          .put((byte) 3)
          .putShort((short) i)
          .put((byte) data.length)
          .put(data);
    }
    return Arrays.copyOf(stream.array(), stream.position());
  }

  @Test
  void definitionsKnowItBesideTheBuiltInGames() {
    Definitions definitions = options(LOBBY).definitions();
    assertThat(definitions.games())
        .startsWith(Games.all().toArray(Game[]::new))
        .endsWith(definitions.game("Lobby"));
    assertThatThrownBy(() -> definitions.game("loby")).hasMessageContaining("did you mean lobby");
    assertThatThrownBy(() -> options("protocol bare").definitions().game("bare"))
        .hasMessageContaining("declares no frame");
  }

  @Test
  void aBuiltInGamesHeaderCanBeReadButItsFramesCannotBeChanged() {
    ReadOptions options =
        named("protocol habbo\nmessage Mine = 900 from client { text: text(length - 2) }");
    assertThat(new Decoding(options).from("client").text("@@DNDab").one("/fields/text"))
        .isEqualTo("ab");
    assertThatThrownBy(() -> options("protocol raw\nframe { id: u8, body: bytes(2) }"))
        .hasMessageContaining("own.wire:2:1: raw is built in");
  }

  @Test
  void oneSideSetsTheVariablesThatTheOtherIsReadUnder() {
    Decoded run = new Decoding(options(LOBBY)).capture(play(Pcap.connected(7000)));
    assertThat(run.each("/name")).containsExactly("Join", "Welcome", "Move");
    assertThat(run.each("/fields/y").get(2)).isEqualTo("-4");
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).doesNotContain("doubt");
  }

  @Test
  void eachConnectionHasItsOwnVariables() {
    Decoded run =
        new Decoding(options(LOBBY)).capture(play(play(Pcap.connected(7000)).handshake()));
    assertThat(run.each("/name"))
        .containsExactly("Join", "Welcome", "Move", "Join", "Welcome", "Move");
  }

  @Test
  void onItsOwnPortItComesBeforeTheBuiltInGames() {
    assertThat(new Decoding(options(LOBBY)).capture(play(Pcap.connected(5816))).each("/game"))
        .containsOnly("lobby");
    assertThat(new Decoding(options(LOBBY))
            .capture(Pcap.connected(5817).send(Sender.SERVER, Pcap.walks(2)))
            .each("/game"))
        .containsExactly("conquer", "conquer");
  }

  @Test
  void onAnotherPortItMustBeNamed() {
    Pcap pcap = play(Pcap.connected(9000));
    assertThat(new Decoding(options(LOBBY)).capture(pcap).err())
        .contains("name it with --game and --port");
    assertThat(new Decoding(named(LOBBY).ports(Set.of(9000))).capture(pcap).each("/name"))
        .hasSize(3);
  }

  @Test
  void aDatagramMayHoldSeveralFramesButNoPartOfOne() {
    Decoded run = new Decoding(options(LOBBY))
        .capture(new Pcap(7001, false)
            .udp(Sender.SERVER, hex(WELCOME))
            .udp(Sender.CLIENT, hex(MOVE + MOVE + "000701"))
            .udp(Sender.CLIENT, hex(MOVE)));
    assertThat(run.each("/name")).containsExactly("Welcome", "Move", "Move", "Move", "Move");
    assertThat(run.err())
        .containsOnlyOnce("cut off: the frame takes at least 7 bytes, but 3 are present");
  }

  @Test
  void afterAGapOnlyTruePacketsComeOutAndTheyAreInDoubt() {
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      Pcap pcap = Pcap.connected(7000).scatter(Sender.SERVER, notes(60, random), random);
      pcap.packets.remove(5 + random.nextInt(10));
      Decoded run = new Decoding(options(LOBBY)).capture(pcap);
      List<Integer> numbers =
          run.each("/fields/number").stream().map(Integer::valueOf).toList();
      assertThat(run.each("/name")).containsOnly("Note");
      assertThat(numbers)
          .isSorted()
          .doesNotHaveDuplicates()
          .hasSizeBetween(50, 59)
          .endsWith(59);
      assertThat(run.err()).contains("a gap").hasLineCount(1);
      assertThat(run.each("/doubt")).last().asString().contains("variables may be stale");
    }
  }

  @Test
  void aPacketSentAfterOneThatTheCaptureLostIsInDoubt() {
    Pcap pcap = play(Pcap.connected(7000));
    pcap.packets.remove(3);
    assertThat(new Decoding(options(LOBBY.replace("name: text(prefix u8)", "name: bytes(..)")))
            .capture(pcap)
            .each("/doubt"))
        .last()
        .asString()
        .contains("variables may be stale");
  }

  @Test
  void midStreamTheVariablesAreInDoubtUnlessTheyAreGiven() {
    Pcap pcap = new Pcap(7000, false).send(Sender.CLIENT, hex(MOVE)).send(Sender.CLIENT, hex(MOVE));
    Decoded given = new Decoding(options(LOBBY).state(Map.of("playing", 1L))).capture(pcap);
    assertThat(given.each("/name")).containsExactly("Move", "Move");
    assertThat(given.out()).doesNotContain("doubt");
    assertThat(given.err()).contains("starts mid-stream");
    Decoded guessed = new Decoding(options(LOBBY))
        .capture(new Pcap(7000, false).send(Sender.SERVER, notes(3, new Random(1))));
    assertThat(guessed.each("/doubt"))
        .hasSize(3)
        .allMatch(doubt -> doubt.startsWith("the capture starts mid-stream"));
  }

  @Test
  void noiseGivesNoPackets() {
    byte[] noise = new byte[60_000];
    new Random(1).nextBytes(noise);
    Decoded run = new Decoding(options(LOBBY))
        .capture(new Pcap(7000, false).scatter(Sender.SERVER, noise, new Random(2)));
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains("no frame could be found with certainty in the server's last 60000 bytes");
  }

  @Test
  void framesWithNoLayoutsAreFoundWhereTheyKeepToTheSegments() {
    Pcap pcap = new Pcap(7000, false).send(Sender.SERVER, hex("0102"));
    IntStream.range(0, 4).forEach(i -> pcap.send(Sender.SERVER, hex("00045" + i + "ff")));
    assertThat(new Decoding(options(LOBBY)).capture(pcap).each("/id"))
        .containsExactly("80", "81", "82", "83");
  }

  @Test
  void aStartingValueMustNameAVariableAndFitIt() {
    assertThat(new Decoding(named(LOBBY).state(Map.of("plaing", 1L))).hex(MOVE).err())
        .contains("did you mean playing");
    assertThat(new Decoding(named(LOBBY).state(Map.of("playing", 2L))).hex(MOVE).err())
        .contains("cannot hold 2");
  }

  @Test
  void theFramersOfOneInputShareTheVariables() {
    ReadOptions options = named(LOBBY);
    Game game = options.definitions().game("lobby");
    var names = new ArrayList<String>();
    var context = new LogContext(
        game,
        "",
        options,
        new Interpreter(
            options,
            reading -> names.add(Objects.requireNonNull(reading.layout()).name())));
    context.packets(hex(JOIN), Sender.CLIENT, Origin.NONE);
    context.packets(hex(WELCOME), Sender.SERVER, Origin.NONE);
    context.packets(hex(MOVE), Sender.CLIENT, Origin.NONE);
    assertThat(names).containsExactly("Join", "Welcome", "Move");
  }

  @Test
  void aPasteWithNoSenderFollowsTheVariablesToo() {
    assertThat(new Decoding(named(LOBBY)).hex(JOIN + WELCOME + MOVE).each("/name"))
        .containsExactly("Join", "Welcome", "Move");
  }

  @Test
  void aBodyThatRunsToTheEndTakesAllTheRowsOfItsDump() {
    ReadOptions options = named("protocol loose { udp 9 }\nframe { id: u8, body: bytes(..) }");
    String row = "07 ".repeat(16);
    assertThat(new Decoding(options)
            .input("0000  " + row + "\n0010  " + row + "\n0020  07\n")
            .one("/hex"))
        .isEqualTo("07".repeat(33));
    assertThat(new Decoding(options).input("01 02 03\n04 05\n").each("/id"))
        .containsExactly("1", "4");
  }

  @Test
  void damageInAPasteIsShownAndSteppedOver() {
    Decoded run = new Decoding(named(LOBBY))
        .from("server")
        .hex("0001ff" + HexFormat.of().formatHex(notes(4, new Random(1))));
    assertThat(run.each("/hex")).hasSize(5).startsWith("0001ff");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void whereTheSidesFramesDifferTheOneThatFitsIsTaken() {
    Decoded run = new Decoding(named(SIDED)).hex("05023412" + "010709");
    assertThat(run.each("/from")).containsExactly("client", "server");
    assertThat(run.each("/fields/what")).containsExactly("4660", "9");
  }

  @Test
  void whereNeitherSideFitsBetterItAsks() {
    Decoded run = new Decoding(named(SIDED)).hex("0201aabb");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("--from client or --from server");
  }

  @Test
  void framesThatDependOnThePatchAreReadInTheDefaultOne() {
    String wire = """
        protocol grown { versions 1, 2
          default 1 }
        frame versions 1 { id: u8, length: u8, body: bytes(length) }
        frame versions 2 { id: u8, length: u16, body: bytes(length) }
        message Old = 1 from both versions 1 { value: u8 }
        message New = 1 from both versions 2 { value: u16 }
        """;
    assertThat(new Decoding(named(wire)).hex("01020700").each("/patch")).containsExactly("1");
    assertThat(new Decoding(named(wire).patch("2")).hex("0102000700").each("/name"))
        .containsExactly("New");
  }
}
