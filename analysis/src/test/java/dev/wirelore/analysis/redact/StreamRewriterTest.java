package dev.wirelore.analysis.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.testing.RandomReadings;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamRewriterTest {
  private static final List<Reading> READINGS = RandomReadings.all(new Random(1), 3);

  private static String plainly(TreeRewriter plain, Reading reading) {
    try {
      return HexFormat.of().formatHex(plain.rewrite(reading).bytes());
    } catch (PacketException e) {
      return e.getMessage();
    }
  }

  private static String framed(Reading reading, byte[] body) {
    Packet packet = reading.packet();
    try {
      return HexFormat.of()
          .formatHex(packet
              .framing()
              .frame(packet.id(), packet.sender(), Headers.of(packet), body)
              .bytes());
    } catch (PacketException e) {
      return e.getMessage();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whateverItIsSureOfIsWhatTheEncoderGives(boolean keepUnexplained) {
    var aliases = new Aliases();
    READINGS.forEach(new NameFinder(aliases)::search);
    var fast = new StreamRewriter(aliases, keepUnexplained);
    var plain = new TreeRewriter(aliases, keepUnexplained);
    int sure = 0;
    for (Reading reading : READINGS) {
      byte[] body = fast.rewrite(reading);
      if (body != null) {
        sure++;
        assertThat(framed(reading, body))
            .as(() -> reading.layout().title() + " in " + reading.codec().patch() + " "
                + HexFormat.of().formatHex(reading.packet().body()))
            .isEqualTo(plainly(plain, reading));
      }
      assertThat(fast.bytesLeftOut()).isEqualTo(plain.bytesLeftOut());
    }
    assertThat(sure).isGreaterThan(READINGS.size() / 5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "unknownMask: u8, parts: u8[popcount(unknownMask)] | 030102",
        "unknownSizes: u8[2], parts: u8[sum(unknownSizes)] | 01010102",
        "step: zigzag | 02",
        "size: u8, sized(size) { said: text(..) chat } | 026869"
      })
  void constructsThatAVisitorCannotSeeAreLeftToTheEncoder(String fields, String body) {
    Protocol protocol = Definitions.with(List.of(new WireSource(
            "own", "protocol conquer\nmessage Own = 9000 from server { " + fields + " }")))
        .protocol("conquer");
    Codec codec = protocol.codec(protocol.defaultPatch());
    Reading reading = codec.read(Games.named("conquer")
        .framing(codec.patch())
        .frame(9000, Sender.SERVER, Map.of(), HexFormat.of().parseHex(body)));
    assertThat(reading.decode(FieldVisitor.NONE).error()).isNull();
    assertThat(new StreamRewriter(new Aliases(), false).rewrite(reading)).isNull();
  }

  @Test
  void theSearchForNamesFindsThoseThatRewritingDoesInTheSameOrder() {
    var found = new Aliases();
    var met = new Aliases();
    var finder = new NameFinder(found);
    var plain = new TreeRewriter(met, false);
    for (Reading reading : READINGS) {
      Tree tree = reading.tree();
      if (tree.outcome().error() == null
          && tree.doubt() == null
          && !TreeRewriter.isShortLogin(reading, tree.outcome())) {
        finder.search(reading);
        plainly(plain, reading);
      }
    }
    assertThat(found.of("one more name"))
        .isEqualTo(met.of("one more name"))
        .isNotEqualTo("Player1");
  }
}
