package dev.wirelore.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wirelore.core.Reading;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Scores scout on the kinds of message that {@code bench/binary/truth} printed. */
public final class TruthBenchmark {
  /** Whole messages are keys. */
  private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
      .streamReadConstraints(
          StreamReadConstraints.builder().maxNameLength(Integer.MAX_VALUE).build())
      .build());

  private TruthBenchmark() {}

  /** Prints for each kind whether its layout is fixed, and three F1s: with its byte order given, inferred, and of every fourth byte. */
  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      JsonNode kind = JSON.readTree(line);
      JsonNode messages = kind.get("messages");
      List<Reading> samples = Borders.raw(messages
          .propertyStream()
          .map(message -> HexFormat.of().parseHex(message.getKey()))
          .toList());
      Function<Reading, Set<Integer>> truth = row -> messages
          .get(HexFormat.of().formatHex(row.packet().body()))
          .valueStream()
          .map(JsonNode::asInt)
          .collect(Collectors.toSet());
      long layouts = samples.stream()
          .map(row -> List.of(truth.apply(row), row.packet().body().length))
          .distinct()
          .count();
      Borders given = Borders.of(
          samples,
          kind.get("big_endian").asBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
          truth);
      System.out.printf(
          Locale.ROOT,
          "%s %s %.4f %.4f %.4f%n",
          kind.get("protocol").asText(),
          layouts == 1 ? "fixed" : "varying",
          given.scout().f1(),
          Borders.of(samples, null, truth).scout().f1(),
          given.fourths().f1());
    }
  }
}
