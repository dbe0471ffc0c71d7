package dev.wirelore.cli;

import dev.wirelore.capture.Filter;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that every command which reads packets shares, and the reading itself. */
final class ReadArguments {
  @Parameters(
      paramLabel = "FILE",
      description =
          "Logs, dumps, raw streams, captures, JSON Lines, folders or archives; - for standard input.")
  List<String> files = new ArrayList<>();

  @Option(names = "--hex", paramLabel = "BYTES", description = "One paste of hex.")
  List<String> hex = new ArrayList<>();

  @Option(
      names = "--text",
      paramLabel = "PACKET",
      description = "One paste in a game's text notation.")
  List<String> text = new ArrayList<>();

  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  @Option(
      names = "--id",
      paramLabel = "N",
      description = "The input is the bare body of this message.")
  @Nullable
  String id;

  @Option(
      names = "--input",
      paramLabel = "KIND",
      description =
          "The kind of input, where it is misjudged: hex, raw, text, jsonl, or a log format.")
  @Nullable
  String form;

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "A filter, such as: name == \"MsgWalk\" && fields.character == 1712169")
  @Nullable
  String where;

  @Option(
      names = "--port",
      paramLabel = "N",
      split = ",",
      description = "In a capture, the server's port. Other ports are then skipped.")
  Set<Integer> ports = new HashSet<>();

  @Option(
      names = "--key",
      paramLabel = "HEX",
      description = "A session key that you hold. May be repeated.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--opening-key",
      paramLabel = "TEXT",
      description = "A private Conquer server's own key for the key exchange.")
  @Nullable
  String openingKey;

  @Option(names = "--show-secrets", description = "Do not mask passwords, tickets and keys.")
  boolean showSecrets;

  ReadOptions options() {
    ReadOptions options = layouts
        .options()
        .form(form)
        .showSecrets(showSecrets)
        .ports(ports)
        .openingKey(openingKey)
        .keys(keys.stream().map(ReadArguments::key).toList());
    if (id != null && LayoutArguments.id(id) == Packet.NO_ID) {
      throw new InputException("--id takes a number such as 244 or 0x028, not '" + id + "'");
    }
    return options.id(id == null ? Packet.NO_ID : LayoutArguments.id(id));
  }

  private static byte[] key(String typed) {
    String digits = typed.replaceAll("0[xX]|[\\s:,-]", "");
    if (!digits.matches("(\\p{XDigit}{2}){1,512}")) {
      throw new InputException("--key takes pairs of hex digits");
    }
    return HexFormat.of().parseHex(digits);
  }

  /** Passes on the readings that {@code --where} lets through. */
  Consumer<Reading> filtered(Consumer<Reading> each) {
    if (where == null) {
      return each;
    }
    Filter filter = Filter.parse(where);
    return reading -> {
      if (filter.test(reading)) {
        each.accept(reading);
      }
    };
  }

  boolean isEmpty() {
    return files.isEmpty() && hex.isEmpty() && text.isEmpty();
  }

  /** Whether packets may come from more than one file. */
  boolean manyFiles() {
    return files.size() > 1;
  }

  void read(Terminal terminal, Consumer<Reading> each) {
    read(terminal, options(), each, terminal::flush);
  }

  /** Reads all inputs. One that is unreadable is reported, and the others are still read. */
  void read(Terminal terminal, ReadOptions options, Consumer<Reading> each, Runnable flush) {
    if (isEmpty()) {
      throw new InputException(
          "nothing to read: name a file, - for standard input, --hex or --text");
    }
    var reader = new PacketReader(
        options, new Interpreter(options, new Report(terminal, filtered(each), flush)));
    hex.forEach(reader::readHex);
    text.forEach(reader::readText);
    for (String file : files) {
      try {
        if (file.equals("-")) {
          reader.read(terminal.in(), "stdin");
        } else {
          reader.read(Path.of(file));
        }
      } catch (InputException e) {
        terminal.error(e.getMessage());
      }
    }
  }

  private record Report(Terminal terminal, Consumer<Reading> each, Runnable onFlush)
      implements Interpreter.Listener {
    @Override
    public void reading(Reading reading) {
      each.accept(reading);
    }

    @Override
    public void problem(Origin origin, String message) {
      terminal.problem(origin.place(), message);
    }

    @Override
    public void note(String message) {
      terminal.note(message);
    }

    @Override
    public void flush() {
      terminal.progress().clear();
      onFlush.run();
    }

    @Override
    public void progress(long bytesRead, long size) {
      terminal.progress().show(bytesRead, size);
    }
  }
}
