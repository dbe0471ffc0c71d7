package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.internal.filter.FieldValues;
import dev.wirelore.capture.internal.filter.Jexl;
import dev.wirelore.capture.internal.filter.RecordKeys;
import dev.wirelore.capture.internal.filter.Shortcut;
import dev.wirelore.core.Node;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.RandomReadings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A filter gives what JEXL gives when it is handed the whole tree. */
class FilterShortcutTest {
  private static final List<Reading> READINGS = RandomReadings.all(new Random(1), 1);
  private static final List<String> OPERATORS = List.of("==", "!=", "<", "<=", ">", ">=");
  private static final List<String> LITERALS = List.of(
      "0",
      "-0",
      "1",
      "-3",
      "0x10",
      "0xFFFFFFFF",
      "5000000000",
      "0.0",
      "-0.0",
      "0.1",
      "2.0",
      "''",
      "'1'",
      "\"server\"",
      "'é'",
      "true",
      "false",
      "null");
  private static final List<String> PATHS = List.of(
      "id",
      "n",
      "Size",
      "from",
      "name",
      "variant",
      "rest",
      "doubt",
      "masked",
      "header.sync",
      "header.length",
      "fields.x",
      "fields.twice",
      "fields.empty",
      "fields.size",
      "fields.class",
      "fields.lacking.deeper",
      "fields.lacking[0]",
      "fields.tables[2].x",
      "fields.tables.empty",
      "fields.tables",
      "fields.name.empty",
      "fields.name[0]",
      "fields.null",
      "fields[0]");
  private final Random random = new Random(2);

  private static Object plain(Node node) {
    if (node.type() instanceof Type.Array) {
      return new ArrayList<>(
          node.children().stream().map(FilterShortcutTest::plain).toList());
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

  private static boolean byJexl(Jexl script, Reading reading) {
    var keys = new RecordKeys(reading, FieldValues.usedBy(""));
    try {
      return script.holds(
          name -> name.equals("fields") ? plain(reading.tree().root()) : keys.apply(name));
    } catch (Jexl.Senseless e) {
      return false;
    }
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String comparison(Reading reading) {
    var paths = new ArrayList<>(List.of(any(PATHS)));
    var literals = new ArrayList<>(List.of(any(LITERALS)));
    Paths.leaves(reading.tree().root(), (path, node) -> {
      String value = node.value().toString();
      paths.add("fields." + path);
      literals.add(
          value.matches("-?(0|[1-9]\\d{0,17})(\\.\\d+)?")
              ? value
              : value.matches("[a-z]*") ? "'" + value + "'" : "0");
    });
    int chosen = random.nextInt(3) == 0 ? 0 : random.nextInt(paths.size());
    return paths.get(chosen) + " " + any(OPERATORS) + " "
        + literals.get(random.nextBoolean() ? chosen : 0);
  }

  private String expression(Reading reading, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(8)) {
      case 1 -> expression(reading, depth - 1) + " && " + expression(reading, depth - 1);
      case 2 -> expression(reading, depth - 1) + "||" + expression(reading, depth - 1);
      case 3 -> "!(" + expression(reading, depth - 1) + ")";
      case 4 -> "!resend && (" + expression(reading, depth - 1) + ")";
      default -> comparison(reading);
    };
  }

  @Test
  void randomComparisonsAreCompiledAndAgree() {
    int matches = 0;
    for (int round = 0; round < 12_000; round++) {
      Reading reading = any(READINGS);
      String expression = expression(reading, 2);
      assertThat(Shortcut.compile(expression, name -> true)).as(expression).isNotNull();
      Filter filter = Filter.parse(expression);
      var script = new Jexl(expression);
      for (Reading each : List.of(reading, any(READINGS))) {
        boolean expected = byJexl(script, each);
        assertThat(filter.test(each))
            .as(() -> expression + " on " + each.tree().root().value())
            .isEqualTo(expected);
        matches += expected ? 1 : 0;
      }
    }
    assertThat(matches).isBetween(4000, 20_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fields.x + fields.y > 3",
        "fields['x'] > 0",
        "size(fields) > 3",
        "size(fields.tables) == 2",
        "fields.host.who =^ 'a'",
        "!fields.first == false",
        "fields.twice",
        "id == 011",
        "fields.x > 1e1",
        "fields.x > 0 and from == 'server'"
      })
  void otherExpressionsAreLeftToJexl(String expression) {
    assertThat(Shortcut.compile(expression, name -> true)).isNull();
    var script = new Jexl(expression);
    assertThat(READINGS.stream().filter(Filter.parse(expression)).map(Reading::number))
        .isNotEmpty()
        .containsExactlyElementsOf(READINGS.stream()
            .filter(reading -> byJexl(script, reading))
            .map(Reading::number)
            .toList());
  }
}
