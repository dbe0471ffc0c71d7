package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.internal.filter.Jexl;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Node;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.RandomReadings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
  private static final String WIRE = """
      protocol arena { var stance: Stance = standing }
      frame { length: u8, mood: Stance, id: u8, body: bytes(length) }
      enum Stance: u8 { standing = 0, sitting = 1, lying = 2 }
      flags Effects: u8 { poisoned = 1, flying = 2 }
      struct Target { id: u8, x: u8, y: u8, hits: u8[prefix u8] }
      message Pose = 1 from server { character: u8, pose: Stance, effects: Effects, set stance = pose }
      message Strike = 2 from server { targets: Target[prefix u8] }
      message Say = 3 from server { words: text(..) }
      message Unsent = 4 from server { rare: u8 }
      """;

  /** Pose, Pose, Strike on two, Strike on none, Say, and an unknown id. */
  private static final List<Reading> READINGS = read("030001 070103  030101 080002"
      + " 0b0002 02 050109 00 060901 02 0a14  010002 00  040003 61262662  010009 00");

  private final Random random = new Random(2);

  private static List<Reading> read(String hex) {
    var readings = new ArrayList<Reading>();
    Definitions definitions = Definitions.with(List.of(new WireSource("arena.wire", WIRE)));
    var options = new ReadOptions()
        .definitions(definitions)
        .game(definitions.game("arena"))
        .sender(Sender.SERVER);
    new PacketReader(options, new Interpreter(options, readings::add))
        .readHex(hex.replace(" ", ""));
    return readings;
  }

  private static String matches(Filter filter) {
    return READINGS.stream()
        .filter(filter)
        .map(reading -> Long.toString(reading.number()))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '#',
      value = {
        "fields.character != 7; 2",
        "fields.character !~ [7, 9]; 2",
        "fields.character < 8; 1",
        "fields.character + 1 > 0; 12",
        "fields.character - 7 != 0 or fields.words != ''; 25",
        "!(fields.character == 7); 23456",
        "not (fields.character =~ [7]); 23456",
        "fields.character == null; 3456",
        "fields.character != null; 12",
        "empty(fields.words) && n > 4; 6",
        "(fields.character ?? 9) == 9; 3456",
        "fields.rare != 1; ##",
        "name != 'Pose'; 3456",
        "fields.pose == 'sitting'; 1",
        "'sitting' == fields.pose; 1",
        "fields.pose != 'sitting'; 2",
        "fields.pose == 1 && fields.pose == '1'; 1",
        "fields.pose + 1 == 2; 1",
        "fields.pose =~ ['lying', 'standing']; 2",
        "fields.pose =~ ['lying', 1]; 1",
        "fields.pose =~ 's.*t.*ing' && fields.pose =^ 'sit'; 1",
        "fields.effects == 'flying'; 2",
        "fields.effects == 'flying|poisoned'; 1",
        "fields.effects.poisoned; 1",
        "(fields.effects & 2) != 0; 12",
        "header.mood == 'sitting'; 2",
        "state.stance == 'sitting'; 2",
        "fields.targets.id == 6; 3",
        "fields.targets.id != 5; 3",
        "fields.targets.id == 7; ##",
        "fields['targets'].id =~ [1, 6]; 3",
        "fields.targets[0].id == 6; ##",
        "fields.targets[1].hits == 20; 3",
        "fields.targets.hits > 15; 3",
        "10 =~ fields.targets.hits; 3",
        "fields.targets.x + fields.targets.y == 10; 3",
        "fields.targets.x + fields.targets.y == 18; ##",
        "size(fields.targets) == 0; 4",
        "fields.targets != null; 34",
        "fields.targets[n - 2].id == 6; 3",
        "fields.words == 'a&&b' || size == 0; 5",
        "fields.words > 3 || n == 5; 5",
        "(n + 1) * 2 == 4 /* || true */; 1",
        "n == 1 || n == 2 ? n == 2 : n == 3; 23",
        "!resend && !(n > 1); 1"
      })
  void picks(String expression, String packets) {
    Filter filter = Filter.parse(expression);
    assertThat(matches(filter)).isEqualTo(packets);
    assertThat(filter.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '#',
      value = {
        "fields.charcter == 1; did you mean fields.character?",
        "n == 99 && fields.charcter + 1 > 0; did you mean fields.character?",
        "fields.targets.idd == 5; did you mean fields.targets.id?",
        "fields.target[0].id == 5; did you mean fields.targets?",
        "fields.hits == 5; did you mean fields.targets.hits?",
        "fields.targets == 5; is a struct",
        "fields.pose != 'siting'; did you mean sitting?",
        "fields.pose =~ ['sitting', 'lieing']; did you mean lying?",
        "fields.character == 'Ann'; no value of the number fields.character",
        "fields.effects.flyng; did you mean fields.effects.flying?",
        "header.lenght > 0; did you mean header.length?",
        "state.stanse == 1; did you mean state.stance?",
        "name == 'Strik'; did you mean Strike?",
        "from == 'sever'; did you mean server?"
      })
  void warnsOfWhatNoLayoutHas(String expression, String warning) {
    Filter filter = Filter.parse(expression);
    matches(filter.copy());
    assertThat(filter.warnings()).singleElement().asString().contains(warning);
  }

  private static Object plain(Node node) {
    if (node.type() instanceof Type.Array) {
      return node.children().stream().map(FilterTest::plain).collect(Collectors.toList());
    }
    if (!(node.type() instanceof Type.Struct)) {
      return node.value() instanceof Float single
          ? Double.valueOf(single.toString())
          : node.value();
    }
    var fields = new HashMap<String, Object>();
    node.children().forEach(child -> fields.put(child.name(), plain(child)));
    return fields;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Over fields that the packet has, and true or false as JEXL alone finds it on the whole tree. */
  private record Judged(String expression, boolean holds) {}

  private Judged comparison(Reading reading) {
    var paths = new ArrayList<String>();
    var literals = new ArrayList<>(List.of("0", "-3", "0x10", "5000000000", "-0.0", "0.1", "true"));
    Paths.leaves(reading.tree().root(), (path, node) -> {
      if (!path.matches(".*\\b(size|empty|class)\\b.*") && node.children().isEmpty()) {
        paths.add(node.type() instanceof Type.Array ? "n" : "fields." + path);
        String value = node.value().toString();
        literals.add(value.matches("-?(0|[1-9]\\d{0,17})(\\.\\d+)?") ? value : "1");
      }
    });
    String expression = (paths.isEmpty() ? "n" : any(paths)) + " " + any(List.of("", "", "* 1 "))
        + any(List.of("==", "!=", "<", "<=", ">", ">=")) + " " + any(literals);
    try {
      return new Judged(
          expression,
          new Jexl(expression)
              .holds(key ->
                  key.equals("n") ? reading.number() : plain(reading.tree().root())));
    } catch (Jexl.Senseless e) {
      return new Judged(expression, false);
    }
  }

  @Test
  void fieldsThatAPacketHasCompareAsJexlComparesThem() {
    List<Reading> readings = RandomReadings.all(new Random(1), 1);
    int matches = 0;
    for (int round = 0; round < 4000; round++) {
      Reading reading = any(readings);
      Judged a = comparison(reading);
      Judged b = comparison(reading);
      Judged c = comparison(reading);
      String expression = a.expression + "||" + b.expression + " && !(" + c.expression + ")";
      boolean expected = a.holds || b.holds && !c.holds;
      assertThat(Filter.parse(expression).test(reading))
          .as(() -> expression + " on " + reading.tree().root().value())
          .isEqualTo(expected);
      matches += expected ? 1 : 0;
    }
    assertThat(matches).isBetween(1000, 3000);
  }
}
