package dev.wirelore.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Games;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.LogContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Reads plain bytes with core alone, for the tests of one game. */
public final class Readings {
  private Readings() {}

  public static ReadOptions options(String game, String patch, String from) {
    return new ReadOptions().game(Games.named(game)).patch(patch).sender(Sender.named(from));
  }

  /** The options must name the game. */
  public static List<Reading> of(ReadOptions options, Consumer<LogContext> input) {
    var readings = new ArrayList<Reading>();
    var interpreter = new Interpreter(options, readings::add);
    input.accept(new LogContext(Objects.requireNonNull(options.game()), "", options, interpreter));
    interpreter.flush();
    return readings;
  }

  /** Blanks in the hex are ignored. */
  public static List<Reading> ofHex(ReadOptions options, String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
    return of(options, context -> context.packets(bytes, null, Origin.NONE));
  }

  /** The fields of the only packet, which must have neither an error nor a doubt. */
  public static JsonNode sure(List<Reading> readings) {
    assertThat(readings).hasSize(1);
    assertThat(readings.get(0).tree().outcome().error()).isNull();
    assertThat(readings.get(0).doubt()).isNull();
    return fields(readings.get(0));
  }

  public static JsonNode fields(Reading reading) {
    return Records.JSON.valueToTree(reading.tree().root().fields());
  }

  /** The values at JSON pointers that lack their first slash. */
  public static List<String> at(JsonNode fields, String... pointers) {
    return Arrays.stream(pointers)
        .map(pointer -> fields.at("/" + pointer).asText())
        .toList();
  }

  /** Every value in order, with booleans as 0 and 1. */
  public static List<String> leaves(JsonNode node) {
    return node.isContainerNode()
        ? node.valueStream().flatMap(child -> leaves(child).stream()).toList()
        : List.of(node.isBoolean() ? node.asBoolean() ? "1" : "0" : node.asText());
  }
}
