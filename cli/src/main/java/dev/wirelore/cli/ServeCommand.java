package dev.wirelore.cli;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireSource;
import dev.wirelore.workbench.Workbench;
import java.awt.AWTError;
import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    description = "Opens the workbench in your browser.",
    footer = {"%nExample:", "  wirelore serve --defs layouts examples/conquer.pcap"})
final class ServeCommand implements Action {
  @Parameters(paramLabel = "FILE", description = "What to open first.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The page's port on loopback. By default any free one.")
  int port;

  @Option(names = "--no-browser", description = "Only print the URL.")
  boolean noBrowser;

  @Mixin
  PacketArguments packets = new PacketArguments();

  @Override
  public void run(Terminal terminal) {
    files.stream().filter(file -> !Files.exists(file)).findAny().ifPresent(file -> {
      throw new InputException(file + ": no such file");
    });
    makeMissingFolders(packets.layouts.defs, terminal);
    ReadOptions options = packets.options(terminal);

    String title = files.stream().map(Path::toString).collect(Collectors.joining(", "));
    // A pipe can be read only once.
    boolean piped =
        !files.stream().allMatch(file -> Files.isRegularFile(file) || Files.isDirectory(file));
    Workbench.Input first =
        files.isEmpty() || piped ? null : new Workbench.Input(title, this::read, this::filtered);
    try (var page = new Workbench(port, options, packets.layouts.defs, first)) {
      if (piped) {
        page.load(title, session -> read(options, new Interpreter(options, filtered(session))));
      }
      terminal.println(page.url());
      terminal.flush();
      if (!noBrowser) {
        browse(page.url(), terminal);
      }
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void read(ReadOptions options, PacketSink sink) {
    var reader = new PacketReader(options, sink);
    for (Path file : files) {
      try {
        reader.read(file);
      } catch (InputException e) {
        sink.problem(Origin.NONE, String.valueOf(e.getMessage()));
      }
    }
    packets.warnOfFilter(sink::note);
  }

  /** The workbench saves into them. A missing {@code .wire} file is more likely a slip. */
  static void makeMissingFolders(List<Path> defs, Terminal terminal) {
    for (Path path : defs) {
      if (!Files.exists(path) && !WireSource.isWireFile(path)) {
        try {
          Files.createDirectories(path);
        } catch (IOException e) {
          throw new InputException(path + ": the folder cannot be made (" + e.getMessage() + ")");
        }
        terminal.note("made the folder " + path);
      }
    }
  }

  private Interpreter.Listener filtered(Interpreter.Listener session) {
    Consumer<Reading> each = packets.filtered(session::reading);
    return new Interpreter.Listener() {
      @Override
      public void reading(Reading reading) {
        each.accept(reading);
      }

      @Override
      public void problem(Origin origin, String message) {
        session.problem(origin, message);
      }

      @Override
      public void note(String message) {
        session.note(message);
      }
    };
  }

  private static void browse(String url, Terminal terminal) {
    try {
      Desktop.getDesktop().browse(URI.create(url));
    } catch (IOException | UnsupportedOperationException | LinkageError | AWTError e) {
      terminal.note("open that address in your browser; Ctrl+C stops the workbench");
    }
  }
}
