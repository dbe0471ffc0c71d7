package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.DeclaredTransport;
import dev.wirelore.core.spi.Transport;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The UDP datagrams between two addresses, offered to each game until one takes them. */
final class DatagramFlow {
  private final Traffic traffic;
  private final Ends ends;
  private final IdentityHashMap<Transport, Transport.Flow> flows = new IdentityHashMap<>(2);
  private @Nullable Address server;
  private @Nullable String stream;
  private boolean saidSnapped;
  private long foreignBytes;

  DatagramFlow(Traffic traffic, List<Transport> transports, Ends ends) {
    this.ends = ends;
    this.traffic = traffic;
    // A declared protocol is known by its port, and leaves nothing to guess.
    boolean declared = !transports.isEmpty() && transports.get(0) instanceof DeclaredTransport;
    (declared ? transports.subList(0, 1) : transports)
        .forEach(transport -> flows.put(transport, transport.flow()));
  }

  boolean isGame() {
    return stream != null;
  }

  void accept(Segment datagram, int frames) {
    if (datagram.missing() > 0) {
      lost(datagram, frames, Connection.SNAPPED);
      return;
    }
    byte[] payload = Arrays.copyOfRange(datagram.bytes(), datagram.from(), datagram.to());
    for (var entry : flows.entrySet()) {
      Sender shown = shown(entry.getKey(), datagram);
      if (entry.getValue().datagram(shown, payload, sender -> origin(datagram, sender)) != null) {
        return;
      }
    }
    traffic.foreignFrames += frames;
    foreignBytes += payload.length;
  }

  /** Takes the start of a datagram whose rest is not there. */
  void lost(Segment datagram, int frames, String message) {
    for (var entry : flows.entrySet()) {
      Sender shown = shown(entry.getKey(), datagram);
      if (shown != null) {
        boolean snapped = datagram.missing() > 0;
        if (!snapped || !saidSnapped) {
          traffic.problem(origin(datagram, shown), message);
        }
        if (entry.getValue() instanceof DeclaredTransport.Datagrams declared) {
          declared.missed();
        }
        saidSnapped |= snapped;
        return;
      }
    }
    traffic.foreignFrames += frames;
  }

  void countAsForeign() {
    if (traffic.foreignPorts != null && foreignBytes > 0) {
      traffic.foreignPorts.addGuessed(
          false, ends.first().port(), ends.second().port(), foreignBytes);
    }
  }

  void close() {
    flows.values().forEach(Transport.Flow::close);
  }

  private @Nullable Sender shown(Transport transport, Segment datagram) {
    return server != null
        ? server.equals(datagram.source()) ? Sender.SERVER : Sender.CLIENT
        : byPort(transport, datagram);
  }

  /** The client may use the server's port number too, which then shows nothing. */
  private @Nullable Sender byPort(Transport transport, Segment datagram) {
    boolean fromServer = traffic.isCertain(transport, datagram.source(), datagram.target());
    if (fromServer != traffic.isCertain(transport, datagram.target(), datagram.source())) {
      return fromServer ? Sender.SERVER : Sender.CLIENT;
    }
    if (!(transport instanceof DeclaredTransport)) {
      return null;
    }
    traffic.note(origin(datagram, Sender.CLIENT).place()
        + ": both ends use a server's port, so the one that speaks first is taken for the client");
    return Sender.CLIENT;
  }

  private Origin origin(Segment datagram, Sender sender) {
    server = sender == Sender.SERVER ? datagram.source() : datagram.target();
    stream = stream != null
        ? stream
        : traffic.nameStream(
            sender == Sender.SERVER ? datagram.target() : datagram.source(), server);
    return traffic.origin(stream, datagram.time());
  }
}
