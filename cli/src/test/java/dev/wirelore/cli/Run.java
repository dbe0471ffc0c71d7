package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Run(int status, byte[] bytes, String err) {
  static final ObjectMapper JSON = new ObjectMapper();

  static Run of(String... args) {
    return withInput(new byte[0], args);
  }

  static Run withInput(String input, String... args) {
    return withInput(input.getBytes(UTF_8), args);
  }

  static Run withInput(byte[] input, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status = Main.run(args, new Terminal(new ByteArrayInputStream(input), out, err, false));
    return new Run(status, out.toByteArray(), err.toString(UTF_8));
  }

  /** {@code decode --format jsonl} with these arguments. */
  static Run decode(Object... args) {
    return of(Stream.concat(
            Stream.of("decode", "--format", "jsonl"), Arrays.stream(args).map(String::valueOf))
        .toArray(String[]::new));
  }

  static Run decodeWithSecrets(List<Object> args) {
    return decode(Stream.concat(args.stream(), Stream.of("--show-secrets")).toArray());
  }

  static Run decodeInput(String input, String... args) {
    return withInput(
        input,
        Stream.concat(Stream.of("decode", "--format", "jsonl", "-"), Arrays.stream(args))
            .toArray(String[]::new));
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String out() {
    return new String(bytes, UTF_8);
  }

  List<JsonNode> records() {
    return out().lines().map(Run::parse).toList();
  }

  /** The value at a JSON pointer in each record. */
  List<String> each(String pointer) {
    return records().stream().map(record -> record.at(pointer).asText()).toList();
  }

  /** The value at a JSON pointer in the only record. */
  String one(String pointer) {
    assertThat(records()).as(err).hasSize(1);
    return each(pointer).get(0);
  }
}
