package dev.wirelore.cli;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.core.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The server port on which {@code scout --frames} looks: the one given, or that of nearly all foreign traffic. */
final class ObviousPort {
  private static final double NEARLY_ALL = 0.9;
  private static final int MOST_LISTED = 5;
  private static final String NEEDED = "--frames needs the server's port: give one with --port";

  private ObviousPort() {}

  static int of(ReadArguments input, Terminal terminal) {
    if (input.ports.size() == 1) {
      return input.ports.iterator().next();
    }
    // Standard input cannot be read twice.
    if (!input.ports.isEmpty() || input.files.contains("-")) {
      throw new InputException(NEEDED);
    }
    var foreign = new ForeignPorts(packet -> {});
    var reader = new PacketReader(input.options(terminal), foreign);
    input.files.forEach(file -> reader.read(Path.of(file)));
    List<ForeignPorts.Port> ports = foreign.list();
    if (ports.isEmpty()) {
      throw new InputException(NEEDED + "; the input has no TCP or UDP traffic that no game reads");
    }
    ForeignPorts.Port busiest = ports.get(0);
    if (busiest.bytes()
        < NEARLY_ALL * ports.stream().mapToLong(ForeignPorts.Port::bytes).sum()) {
      throw new InputException(NEEDED + "; the busiest are "
          + ports.stream()
              .limit(MOST_LISTED)
              .map(port -> name(port) + " (" + port.bytes() + " bytes)")
              .collect(Collectors.joining(", ")));
    }
    terminal.note("took " + name(busiest) + " for the server's port, as it has "
        + (ports.size() == 1 ? "all" : "nearly all") + " of the foreign traffic"
        + (busiest.otherEnd() == null
            ? ""
            : "; if that is the client's, give --port " + busiest.otherEnd()));
    return busiest.number();
  }

  private static String name(ForeignPorts.Port port) {
    return (port.tcp() ? "tcp " : "udp ") + port.number();
  }
}
