package dev.wirelore.netty;

import dev.wirelore.core.InputException;
import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leads each client that is handed over to the server that its own login named. That server may speak
 * first, so only the port and the client's address can tell which it is. Each server therefore gets a
 * port of its own, unless the user has fixed one and the client's address is enough.
 */
final class HandOvers {
  private static final int MOST_SERVERS = 256;
  private static final int MOST_CLIENTS = 4096;
  private static final int SPARE_PORTS = 16;

  /** A client that has not come by then is taken to have given up. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Proxy proxy;
  private final InetAddress host;
  private final InetSocketAddress advertised;
  private final Map<InetSocketAddress, Channel> ownPorts = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<InetAddress, Visit> visits = new LinkedHashMap<>(16, 0.75f, true);

  /** For a client that comes to the fixed port from another address than it logged in from. */
  private InetSocketAddress latest;

  /** Where the fixed port leads for one client address. */
  private static final class Visit {
    final InetSocketAddress server;
    int awaited;
    long since;

    Visit(InetSocketAddress server) {
      this.server = server;
    }

    boolean isAwaited() {
      return awaited > 0 && System.nanoTime() - since < PATIENCE.toNanos();
    }
  }

  HandOvers(Proxy proxy, InetAddress host, InetSocketAddress advertised, InetSocketAddress first) {
    this.proxy = proxy;
    this.host = host;
    this.advertised = advertised;
    this.latest = first;
  }

  /** Takes the fixed port, if there is one. */
  void open() {
    if (advertised.getPort() != 0) {
      proxy.listen(new InetSocketAddress(host, advertised.getPort()), this::atFixedPort);
    }
  }

  private StreamForwarder atFixedPort(Channel client) {
    Visit visit = visits.get(address(client));
    // A client may ping the port before it connects in earnest, so it has come only when it speaks.
    return visit == null
        ? new StreamForwarder(proxy, client, latest, () -> {})
        : new StreamForwarder(
            proxy, client, visit.server, () -> visit.awaited = Math.max(0, visit.awaited - 1));
  }

  private static InetAddress address(Channel client) {
    return ((InetSocketAddress) client.remoteAddress()).getAddress();
  }

  /** The address to give this client in place of the server's. */
  InetSocketAddress redirect(Channel client, InetSocketAddress server) {
    return InetSocketAddress.createUnresolved(
        advertised.getHostString(),
        advertised.getPort() != 0 && claimFixedPort(address(client), server)
            ? advertised.getPort()
            : ownPort(server));
  }

  private boolean claimFixedPort(InetAddress client, InetSocketAddress server) {
    Visit visit = visits.get(client);
    if (visit == null || !visit.isAwaited()) {
      visit = new Visit(server);
      visits.put(client, visit);
      forgetIdlest(visits, MOST_CLIENTS);
    } else if (!visit.server.equals(server)) {
      return false;
    }
    visit.awaited++;
    visit.since = System.nanoTime();
    latest = server;
    return true;
  }

  private int ownPort(InetSocketAddress server) {
    Channel listener = ownPorts.get(server);
    if (listener == null) {
      listener = listenFor(server);
      ownPorts.put(server, listener);
      Channel idlest = forgetIdlest(ownPorts, MOST_SERVERS);
      if (idlest != null) {
        idlest.close();
      }
      if (advertised.getPort() != 0) {
        proxy.sink.note("port " + advertised.getPort()
            + " awaits a client from the same address for another server, so port " + port(listener)
            + " leads to " + Proxy.text(server));
      }
    }
    return port(listener);
  }

  /** The ports just above a fixed one come first, since a firewall can be opened for them. */
  private Channel listenFor(InetSocketAddress server) {
    int fixed = advertised.getPort();
    for (int port = fixed + 1;
        fixed != 0 && port <= Math.min(fixed + SPARE_PORTS, 0xFFFF);
        port++) {
      try {
        return proxy.listen(new InetSocketAddress(host, port), server);
      } catch (InputException taken) {
        // The next may be free.
      }
    }
    return proxy.listen(new InetSocketAddress(host, 0), server);
  }

  private static int port(Channel listener) {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  private static <K, V> @Nullable V forgetIdlest(Map<K, V> map, int most) {
    return map.size() > most
        ? Objects.requireNonNull(map.remove(map.keySet().iterator().next()))
        : null;
  }
}
