package dev.wirelore.netty;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.spi.Link;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** One end of a loopback connection that speaks a game's protocol, a step at a time. */
final class Peer implements AutoCloseable {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  static final int PATIENCE_MILLIS = 60_000;
  final Socket socket;
  private final Endpoint endpoint;
  private final Link link;
  private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
  private final Queue<Packet> received = new ArrayDeque<>();

  Peer(Socket socket, Endpoint endpoint) throws IOException {
    this.socket = socket;
    this.endpoint = endpoint;
    socket.setSoTimeout(PATIENCE_MILLIS);
    link = endpoint.game().link(endpoint);
    link.open(unsent::writeBytes);
  }

  static ServerSocket listener() throws IOException {
    var listener = new ServerSocket(0, 8, LOOPBACK);
    listener.setSoTimeout(PATIENCE_MILLIS);
    return listener;
  }

  static void exchangeKeys(Peer client, Peer server) throws IOException {
    server.flush();
    for (Peer each : List.of(client, server)) {
      while (!each.link.ready()) {
        each.read();
      }
    }
  }

  /** What this end has yet to send, for a test that sends it in pieces. */
  byte[] takeUnsent() {
    byte[] bytes = unsent.toByteArray();
    unsent.reset();
    return bytes;
  }

  Peer queue(WireMessage message) {
    Packet packet =
        link.framing().frame(message.wireId(), endpoint.side(), Map.of(), message.toBody());
    link.send(List.of(packet), unsent::writeBytes);
    return this;
  }

  void flush() throws IOException {
    socket.getOutputStream().write(takeUnsent());
  }

  /** Returns how many bytes came. */
  int read() throws IOException {
    byte[] bytes = new byte[4096];
    int length = socket.getInputStream().read(bytes);
    if (length < 0) {
      throw new EOFException();
    }
    link.receive(Arrays.copyOf(bytes, length), received::add, unsent::writeBytes);
    flush();
    return length;
  }

  byte[] nextBody() throws IOException {
    while (received.isEmpty()) {
      read();
    }
    return received.remove().body();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
