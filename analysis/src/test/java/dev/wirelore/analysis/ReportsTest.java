package dev.wirelore.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static final int STEP = 9000;
  private static final int PING = 9001;
  private static final Protocol PROTOCOL =
      Definitions.with(List.of(new WireSource("own", """
          protocol conquer
          message Step = 9000 from client { x: u16, unknownFlag: u8, pad 1 }
          message Ping = 9001 from client {}
          """))).protocol("conquer");
  private static final Codec CODEC = PROTOCOL.codec(PROTOCOL.patch("5017"));

  private static Reading packet(int id, String body, Origin origin) {
    return CODEC.read(Games.named("conquer")
        .framing(CODEC.patch())
        .frame(id, Sender.CLIENT, Map.of(), HexFormat.of().parseHex(body))
        .withOrigin(origin));
  }

  private static Reading packet(int id, String body) {
    return packet(id, body, Origin.NONE);
  }

  private static ValueSurvey survey(Stream<Reading> readings) {
    var survey = new ValueSurvey();
    readings.forEach(survey::add);
    return survey;
  }

  @Test
  void statsPutTheMostFrequentMessageFirstAndSpanTheTimesInAnyOrder() {
    var stats = new TrafficStats();
    stats.add(packet(STEP, "01000000", Origin.NONE.at(Instant.ofEpochMilli(3500))));
    stats.add(packet(PING, "", Origin.NONE.at(Instant.ofEpochMilli(1000))));
    stats.add(packet(PING, "ffff", Origin.NONE.with(Origin.Tag.RESEND)));
    assertThat(stats.rows())
        .containsExactly(
            new TrafficStats.Row(MessageLabel.of(packet(PING, "")), 2, 10, 4, 6, 1),
            new TrafficStats.Row(MessageLabel.of(packet(STEP, "")), 1, 8, 8, 8, 0));
    assertThat(stats.seconds()).isEqualTo(2.5);
    assertThat(new TrafficStats().seconds()).isZero();
  }

  @Test
  void fitAccountsForEachByteAndLeavesEmptyBodiesOutOfTheMean() {
    var fit = new FitStats();
    fit.add(packet(STEP, "01000700"));
    fit.add(packet(STEP, "01000700ffffff"));
    assertThat(fit.add(packet(STEP, "01")).error()).isNotNull();
    fit.add(packet(PING, ""));
    FitStats.Row step = fit.rows().get(0);
    assertThat(step.bytes()).isEqualTo(new FitStats.Sizes(12, 4, 2, 4));
    assertThat(List.of(step.packets(), step.bytes().padding(), step.overruns(), step.doubts()))
        .containsExactly(3L, 2L, 1L, 1L);
    assertThat(fit.explained().getCount()).isOne();
    assertThat(fit.explained().getAverage()).isEqualTo(4 / 12.0);
  }

  @Test
  void differencesNameFieldsPaddingAndMessagesThatOnlyOneSideHas() {
    List<ValueSurvey.Difference> differences = survey(Stream.of(packet(STEP, "01000000")))
        .differences(survey(Stream.of(packet(STEP, "02000009"), packet(PING, ""))))
        .toList();
    assertThat(differences)
        .extracting(each -> each.label().name(), each -> each.before(), each -> each.after())
        .containsExactly(tuple("Step", 1L, 1L), tuple("Ping", 0L, 1L));
    assertThat(differences.get(0).fields())
        .containsExactly(
            new ValueSurvey.Change("x", Set.of("1"), Set.of("2")),
            new ValueSurvey.Change("byte 7", Set.of("00"), Set.of("09")));
  }

  @Test
  void aFieldWithManyValuesOnBothSidesIsNoDifference() {
    ValueSurvey early =
        survey(IntStream.range(10, 20).mapToObj(clock -> packet(STEP, clock + "000000")));
    ValueSurvey late =
        survey(IntStream.range(30, 50).mapToObj(clock -> packet(STEP, clock + "000000")));
    assertThat(early.differences(late)).isEmpty();
    assertThat(early.hasRepeats()).isTrue();
  }
}
