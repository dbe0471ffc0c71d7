package dev.wirelore.scout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.layout.Layout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenSplitTest {
  private static final int UNKNOWN_ID = 4090;

  private static Codec habbo(String patch) {
    Protocol protocol = Definitions.builtIn().protocol("habbo");
    return protocol.codec(protocol.patch(patch));
  }

  private static Proposal propose(String patch, Stream<byte[]> bodies) {
    Codec codec = habbo(patch);
    List<Reading> samples = bodies
        .map(body -> codec.read(Games.named("habbo")
            .framing(codec.patch())
            .frame(UNKNOWN_ID, Sender.SERVER, Map.of(), body)))
        .toList();
    return Scout.propose(samples, null);
  }

  private static Proposal shockwave(String... bodies) {
    return propose("v14", Stream.of(bodies).map(body -> body.getBytes(ISO_8859_1)));
  }

  private static byte[] flash(List<?> values) {
    ByteBuffer body = ByteBuffer.allocate(1000);
    for (Object value : values) {
      if (value instanceof String text) {
        byte[] bytes = text.getBytes(UTF_8);
        body.putShort((short) bytes.length).put(bytes);
      } else if (value instanceof Boolean truth) {
        body.put((byte) (truth ? 1 : 0));
      } else {
        body.putInt(((Long) value).intValue());
      }
    }
    return Arrays.copyOf(body.array(), body.position());
  }

  private static List<Object> values(Proposal proposal, int sample) {
    return proposal.split(sample).stream().map(Piece::value).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "I love it",
        "PM me",
        "I'm back",
        "OK, see you",
        "Hi all",
        "Kim",
        "Party at mine",
        "HC Lounge",
        "Hej",
        "Hola amigos",
        "SELLING THRONES",
        "RP Hospital"
      })
  void textKeepsItsCapital(String text) {
    assertThat(values(shockwave("XaC" + text + "\2"), 0)).containsExactly(900L, text);
  }

  @Test
  void aNumberBeforeASmallWordIsStillANumber() {
    assertThat(values(shockwave("XaCIclosed\2"), 0)).containsExactly(900L, 1L, "closed");
  }

  @Test
  void theEntriesOfAListAreSplitAlike() {
    assertThat(values(shockwave("QAIWelcome\2JGarden\2KJonna\2PAI like tea\2QAKitchen\2"), 0))
        .containsExactly(
            5L, 1L, "Welcome", 2L, "Garden", 3L, "Jonna", 4L, "I like tea", 5L, "Kitchen");
  }

  @Test
  void aFlashOneAfterTextIsANumber() {
    for (List<?> fields :
        List.of(List.of(77L, "lamp", 1L), List.of("lamp", "red", 1L, "oak", 1L, 5L))) {
      assertThat(values(propose("flash", Stream.of(flash(fields))), 0)).isEqualTo(fields);
    }
  }

  @Test
  void groupingKeepsConstantsAndNearbyIdsWhole() {
    var random = new Random(3);
    List<List<Object>> packets = IntStream.range(0, 40)
        .mapToObj(i -> List.<Object>of(
            70_000L + random.nextInt(900), "guest" + i, 1L, (long) random.nextInt(2), "open", 1L))
        .toList();
    Proposal proposal = propose("flash", packets.stream().map(TokenSplitTest::flash));
    for (int i = 0; i < packets.size(); i++) {
      assertThat(values(proposal, i)).isEqualTo(packets.get(i));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"¿Dónde estás?", "Hyvää yötä", "Привет", "こんにちは"})
  void flashTextNeedNotBeEnglish(String text) {
    List<Object> fields = List.of(4711L, "Mia", false, text, true);
    assertThat(values(propose("flash", Stream.of(flash(fields))), 0)).isEqualTo(fields);
  }

  @Test
  void theLargestIntIsOneNumber() {
    List<Object> fields = List.of((long) Integer.MAX_VALUE, 50L, "club");
    assertThat(values(propose("flash", Stream.of(flash(fields))), 0)).isEqualTo(fields);
  }

  @Test
  void fieldsThatAreEachFilledOnlyOnceDivideTheZerosOfAllPackets() {
    List<List<Object>> packets = IntStream.range(0, 40)
        .mapToObj(i -> List.<Object>of(
            900L + i,
            i == 31 ? "north wing" : "",
            i == 7,
            i == 22 ? 45L : 0L,
            i == 38 ? "oak" : "",
            "hall"))
        .toList();
    Proposal proposal = propose("flash", packets.stream().map(TokenSplitTest::flash));
    for (int i = 0; i < packets.size(); i++) {
      assertThat(values(proposal, i)).isEqualTo(packets.get(i));
    }
  }

  @Test
  void aRunOfZerosIsPointedOut() {
    assertThat(propose("flash", Stream.of(flash(List.of(7L, 0L)), flash(List.of(9L, 0L))))
            .caveat())
        .contains("zero bytes");
    assertThat(propose("flash", Stream.of(flash(List.of(7L, 0L)), flash(List.of(9L, 3L))))
            .caveat())
        .isNull();
  }

  @Test
  void entriesAreCheaperBehindTheirCount() {
    Dialect dialect = Dialect.of(habbo("v14"), Sender.SERVER, UNKNOWN_ID);
    ToDoubleFunction<String> bits = count -> {
      byte[] body =
          (count + "RAgarden\2SAkitchen\2PBcellar\2QBattic\2RBporch\2").getBytes(ISO_8859_1);
      return new Splitter(new Lattice(body, dialect), dialect, new Siblings())
          .best()
          .bits();
    };
    // Five entries, behind a five, a four and a six.
    assertThat(bits.applyAsDouble("QA"))
        .isLessThan(bits.applyAsDouble("PA") - 1)
        .isLessThan(bits.applyAsDouble("RA") - 1);
  }

  @Test
  void siblingsSettleWhatOnePacketCannot() {
    Proposal proposal = shockwave(
        "XaCchair\2",
        "YaCGarden\2",
        "ZaCtable\2",
        "[aCWelcome\2",
        "XbCsofa\2",
        "YbCblue\2",
        "ZbCHC2\2");
    assertThat(values(proposal, 6)).endsWith("HC2");
  }

  @Test
  void aMessageLearnsNothingFromItsOwnLayout() {
    Codec codec = habbo("flash");
    Layout layout = codec.named(Sender.CLIENT, "VersionCheckMessageEvent").get(0);
    Runs.Past past = Runs.Past.NONE.then(Token.SHORT_STRING).then(Token.SHORT_STRING);
    assertThat(Dialect.of(codec, Sender.CLIENT, layout.id()).odds(past)[Token.INT.ordinal()])
        .isLessThan(Dialect.of(codec, Sender.CLIENT, UNKNOWN_ID).odds(past)[Token.INT.ordinal()]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text(until 0x00)", "text(prefix u16)", "text(prefix u16be)"})
  void aTypeCalledStringDoesNotMakeAProtocolOneOfTokens(String string) {
    assertThat(Dialect.of(declared("type string = " + string), Sender.SERVER, 1))
        .isNull();
  }

  @Test
  void anyProtocolWithFlashsTypesIsOneOfTokens() {
    Codec codec = declared("type string = text(prefix u16be)\ntype int = i32be");
    assertThat(Dialect.of(codec, Sender.SERVER, 1).tokens()).contains(Token.INT);
  }

  private static Codec declared(String types) {
    Protocol protocol = Definitions.with(
            List.of(new WireSource("mine.wire", "protocol mine\n" + types)))
        .protocol("mine");
    return protocol.codec(protocol.defaultPatch());
  }
}
