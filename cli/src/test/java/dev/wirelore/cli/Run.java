package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Records;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Run(int status, byte[] bytes, String err) implements Records {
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

  static Run decodeInput(String input, String... args) {
    return withInput(
        input,
        Stream.concat(Stream.of("decode", "--format", "jsonl", "-"), Arrays.stream(args))
            .toArray(String[]::new));
  }

  static Run decodeWithSecrets(PacketFile file) {
    var args = new ArrayList<Object>(List.of(file.path(), "--show-secrets"));
    ReadOptions options = file.options();
    if (options.game() != null) {
      args.addAll(List.of("--game", options.game().name()));
    }
    if (options.id() != Packet.NO_ID) {
      args.addAll(List.of(
          "--patch",
          options.patch(options.game()).name(),
          "--from",
          options.sender(),
          "--id",
          options.id()));
    }
    return decode(args.toArray());
  }

  static Run decodeBytes(byte[] input) {
    return withInput(input, "decode", "--format", "jsonl", "--show-secrets", "-");
  }
}
