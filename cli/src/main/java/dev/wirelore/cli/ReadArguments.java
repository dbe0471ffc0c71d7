package dev.wirelore.cli;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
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
  PacketArguments packets = new PacketArguments();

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
      names = "--port",
      paramLabel = "N",
      split = ",",
      description = "In a capture, the server's port. Other ports are then skipped.")
  Set<Integer> ports = new HashSet<>();

  ReadOptions options(Terminal terminal) {
    if (id != null && LayoutArguments.id(id) == Packet.NO_ID) {
      throw new InputException("--id takes a number such as 244 or 0x028, not '" + id + "'");
    }
    return packets
        .options(terminal)
        .form(form)
        .ports(ports)
        .id(id == null ? Packet.NO_ID : LayoutArguments.id(id));
  }

  /** For a command that prints no labels. A filter may still ask for them. */
  ReadOptions unlabelled(Terminal terminal) {
    return options(terminal).labels(packets.where != null);
  }

  boolean isEmpty() {
    return files.isEmpty() && hex.isEmpty() && text.isEmpty();
  }

  /** Whether packets may come from more than one file. */
  boolean manyFiles() {
    return files.size() > 1
        || files.stream()
            .anyMatch(file ->
                file.matches("(?i).*\\.(gz|tgz|tar|zip|7z)") || new File(file).isDirectory());
  }

  void read(Terminal terminal, Consumer<Reading> each) {
    read(terminal, options(terminal), each, terminal::flush);
  }

  void readUnlabelled(Terminal terminal, Consumer<Reading> each) {
    read(terminal, unlabelled(terminal), each, terminal::flush);
  }

  void read(Terminal terminal, ReadOptions options, Consumer<Reading> each, Runnable flush) {
    readUnfiltered(terminal, options, packets.filtered(each), flush);
  }

  /** Reads all inputs. One that is unreadable is reported, and the others are still read. */
  void readUnfiltered(
      Terminal terminal, ReadOptions options, Consumer<Reading> each, Runnable flush) {
    if (isEmpty()) {
      throw new InputException(
          "nothing to read: name a file, - for standard input, --hex or --text");
    }
    Runnable flushAndWarn = () -> {
      flush.run();
      packets.warnOfFilter(terminal::note);
    };
    // A pipe may never end. Of files, a later one may be of a game that has the field.
    var report = new Report(terminal, each, files.equals(List.of("-")) ? flushAndWarn : flush);
    var reader = new PacketReader(options, new Interpreter(options, report));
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
    flushAndWarn.run();
  }
}
