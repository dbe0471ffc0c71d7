package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands before another sink, and learns which server ports carry data that no game reads. */
public final class ForeignPorts implements PacketSink {
  private static final int MOST_PAIRS = 1 << 16;
  private static final int FIRST_USER_PORT = 1024;
  private static final int FIRST_EPHEMERAL_PORT = 32_768;
  private static final int NO_PORT = -1;
  private final PacketSink sink;
  private final Map<Pair, Port> pairs = new LinkedHashMap<>();

  /** The client's port is kept only where no handshake shows that it is the client's. */
  private record Pair(boolean tcp, int server, int client) {}

  /**
   * The traffic of one server port.
   *
   * @param otherEnd the port that may be the server's instead, if nothing shows which is
   */
  public record Port(
      boolean tcp,
      int number,
      long connections,
      long bytes,
      @Nullable Integer otherEnd) {
    private Port servedBy(int server) {
      int client = number;
      return new Port(tcp, /* number= */ server, connections, bytes, /* otherEnd= */ client);
    }

    private Port plus(Port more) {
      boolean alike = otherEnd != null && otherEnd.equals(more.otherEnd);
      return new Port(
          tcp, number, connections + more.connections, bytes + more.bytes, alike ? otherEnd : null);
    }
  }

  public ForeignPorts(PacketSink sink) {
    this.sink = sink;
  }

  /** Null unless that sink wants to know. */
  public static @Nullable ForeignPorts of(PacketSink sink) {
    return sink instanceof ForeignPorts ports ? ports : null;
  }

  /** A connection whose handshake shows the server. */
  void addKnown(int server, long bytes) {
    add(new Pair(true, server, NO_PORT), bytes);
  }

  /** A connection that was joined late, or a flow of datagrams, by the ports of its first segment. */
  void addGuessed(boolean tcp, int source, int target, long bytes) {
    Pair pair =
        rank(source) < rank(target) ? new Pair(tcp, source, target) : new Pair(tcp, target, source);
    add(pairs.size() < MOST_PAIRS ? pair : new Pair(tcp, pair.server, NO_PORT), bytes);
  }

  /** A server's port tends to be of a lower range than its client's. */
  private static int rank(int port) {
    return port < FIRST_USER_PORT ? 0 : port < FIRST_EPHEMERAL_PORT ? 1 : 2;
  }

  private void add(Pair pair, long bytes) {
    Integer otherEnd = pair.client == NO_PORT || pair.client == pair.server ? null : pair.client;
    pairs.merge(pair, new Port(pair.tcp, pair.server, 1, bytes, otherEnd), Port::plus);
  }

  /** The busiest first. Of two ends in one range, that which talks to more ports is taken for the server. */
  public List<Port> list() {
    var partners = new HashMap<Pair, Integer>();
    for (Pair pair : pairs.keySet()) {
      partners.merge(new Pair(pair.tcp, pair.server, NO_PORT), 1, Integer::sum);
      partners.merge(new Pair(pair.tcp, pair.client, NO_PORT), 1, Integer::sum);
    }
    var ports = new LinkedHashMap<Pair, Port>();
    for (Port port : pairs.values()) {
      Port settled = port;
      Integer other = port.otherEnd;
      if (other != null
          && rank(other) == rank(port.number)
          && partners.getOrDefault(new Pair(port.tcp, other, NO_PORT), 0)
              > partners.getOrDefault(new Pair(port.tcp, port.number, NO_PORT), 0)) {
        settled = port.servedBy(other);
      }
      ports.merge(new Pair(settled.tcp, settled.number, NO_PORT), settled, Port::plus);
    }
    return ports.values().stream()
        .sorted(Comparator.comparingLong(Port::bytes).reversed())
        .toList();
  }

  @Override
  public void packet(Packet packet) {
    sink.packet(packet);
  }

  @Override
  public void problem(Origin origin, String message) {
    sink.problem(origin, message);
  }

  @Override
  public void note(String message) {
    sink.note(message);
  }

  @Override
  public void flush() {
    sink.flush();
  }

  @Override
  public void progress(long bytesRead, long size) {
    sink.progress(bytesRead, size);
  }
}
