package dev.wirelore.cli;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.netty.Proxy;
import dev.wirelore.workbench.Workbench;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "proxy",
    description = "Records a client talking to your own server.",
    footer = {
      "%nExample:",
      "  wirelore proxy --game habbo --listen 30001 --to localhost:30000 --record visit.jsonl"
    })
final class ProxyCommand implements Action {
  @Option(
      names = "--listen",
      required = true,
      paramLabel = "[HOST:]PORT",
      description = "Where clients connect. Loopback unless a host is given.")
  String listen = "";

  @Option(names = "--to", required = true, paramLabel = "HOST:PORT", description = "Your server.")
  String to = "";

  @Option(
      names = "--advertise",
      paramLabel = "HOST[:PORT]",
      description =
          "Conquer: the address at which a client is told to find the proxy after login. The stock client refuses 127.x.")
  @Nullable
  String advertise;

  @Option(
      names = "--record",
      paramLabel = "FILE",
      description = "Append the packets to this JSON Lines file.")
  @Nullable
  Path record;

  @Option(names = "--format", description = "text (the default) or jsonl.")
  ReportFormat format = ReportFormat.TEXT;

  @Option(
      names = "--serve",
      arity = "0..1",
      fallbackValue = "0",
      paramLabel = "PORT",
      description = "Also show the packets live in the workbench.")
  @Nullable
  Integer serve;

  @Mixin
  PacketArguments packets = new PacketArguments();

  @Override
  public void run(Terminal terminal) {
    InetSocketAddress server = address(to, "--to");
    InetSocketAddress local = address(listen, "--listen");
    if (serve != null) {
      ServeCommand.makeMissingFolders(packets.layouts.defs, terminal);
    }
    ReadOptions options = packets.options(terminal);
    options.game(options.game() != null ? options.game() : gameAt(server.getPort(), options));
    try (var output = new LiveOutput(terminal, format);
        Workbench page =
            serve == null ? null : new Workbench(serve, options, packets.layouts.defs);
        var recording = new Recording(record, message -> {
          output.error(message);
          listenerOf(page).problem(Origin.NONE, message);
        })) {
      Interpreter.Listener shown = listenerOf(page);
      if (page != null) {
        terminal.note("the workbench is at " + page.url());
      }
      Consumer<Reading> wanted = packets.filtered(reading -> {
        recording.add(reading);
        shown.reading(reading);
        output.print(reading);
      });
      // A field that is marked secret in the workbench must be masked from then on.
      Consumer<Reading> each =
          page == null ? wanted : reading -> wanted.accept(page.asSaved(reading));
      var sink = new Interpreter(options, new LiveReport(each, packets, output, shown, recording));
      try (var proxy = new Proxy(local, server, advertised(local), options, sink)) {
        // Ctrl+C must not lose the packets that are still held back.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(proxy, output)));
        output.note("listening on " + local.getAddress().getHostAddress() + ":"
            + proxy.address().getPort() + ", forwarding to " + to + "; Ctrl+C stops");
        throw output.awaitFailure();
      }
    } catch (IOException e) {
      throw new InputException("cannot write " + e.getMessage());
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The user's own protocols come last in the list, and outrank a built-in game on the same port. */
  private static Game gameAt(int port, ReadOptions options) {
    List<Game> games =
        options.definitions().games().stream().filter(options::allows).toList();
    return games.stream()
        .filter(game -> Optional.ofNullable(game.transport(options, packet -> {}))
            .filter(transport -> transport.ports().contains(port))
            .isPresent())
        .reduce((earlier, later) -> later)
        .or(() -> Optional.ofNullable(DeclaredGame.onlyOne(games)))
        .orElseThrow(() ->
            new InputException("port " + port + " does not show the game; name it with --game"));
  }

  private static Interpreter.Listener listenerOf(@Nullable Workbench page) {
    return page == null ? reading -> {} : page.live();
  }

  private static void stop(Proxy proxy, LiveOutput output) {
    proxy.close();
    output.close();
  }

  private record LiveReport(
      Consumer<Reading> each,
      PacketArguments packets,
      LiveOutput output,
      Interpreter.Listener page,
      Recording recording)
      implements Interpreter.Listener {
    @Override
    public void reading(Reading reading) {
      each.accept(reading);
      packets.warnOfFilter(this::note);
    }

    @Override
    public void problem(Origin origin, String message) {
      output.problem(origin.place(), message);
      page.problem(origin, message);
    }

    @Override
    public void note(String message) {
      output.note(message);
      page.note(message);
    }

    @Override
    public void flush() {
      recording.flush();
    }
  }

  private InetSocketAddress advertised(InetSocketAddress local) {
    String given = advertise != null
        ? advertise
        : local.getAddress().isAnyLocalAddress()
            ? "127.0.0.1"
            : local.getAddress().getHostAddress();
    if (advertise != null && !given.matches("[\\w.-]{1,15}(:\\d+)?")) {
      throw new InputException(
          "--advertise takes an address of up to 15 characters, and perhaps a port");
    }
    return advertise != null && given.contains(":")
        ? InetSocketAddress.createUnresolved(
            given.split(":")[0], port(given.split(":")[1], "--advertise"))
        : InetSocketAddress.createUnresolved(given, 0);
  }

  private static InetSocketAddress address(String text, String flag) {
    int colon = text.lastIndexOf(':');
    int port = port(text.substring(colon + 1), flag);
    var address = colon < 0
        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
        : new InetSocketAddress(text.substring(0, colon), port);
    if (address.isUnresolved()) {
      throw new InputException(flag + ": unknown host '" + address.getHostString() + "'");
    }
    return address;
  }

  private static int port(String text, String flag) {
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 0xFFFF) {
      throw new InputException(flag + " needs a port from 0 to 65535, not '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
