package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.io.WireWriter;
import java.net.InetSocketAddress;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The account server's answer, which names the game server. */
final class HandOver {
  private static final TextCodec ASCII = TextCodec.of(US_ASCII);

  private HandOver() {}

  /** Overwrites each address in the packet's bytes with another. A refusal stays as it is. */
  static void redirect(Packet packet, UnaryOperator<InetSocketAddress> instead) {
    byte[] message = packet.bytes();
    // The forms differ in size, so at most one fits, whichever patch was named.
    Protocol protocol = Definitions.builtIn().protocol(ConquerGame.NAME);
    protocol.patches().stream()
        .map(patch -> protocol.codec(patch).read(packet))
        .filter(reading ->
            reading.layout() != null && "accepted".equals(reading.layout().variant()))
        .map(Reading::tree)
        .filter(tree -> tree.outcome().error() == null)
        .findFirst()
        .ifPresent(tree -> {
          replace(message, tree.root().child("address"), tree.root().child("port"), instead);
          replace(
              message,
              tree.root().child("secondAddress"),
              tree.root().child("secondPort"),
              instead);
        });
  }

  private static void replace(
      byte[] message,
      @Nullable Node address,
      @Nullable Node port,
      UnaryOperator<InetSocketAddress> instead) {
    if (address == null || port == null || address.value().equals("")) {
      return;
    }
    InetSocketAddress proxy = instead.apply(InetSocketAddress.createUnresolved(
        address.value().toString(), (int) port.number() & 0xFFFF));
    int size = (address.end() - address.start()) / 8;
    var out = new WireWriter();
    out.padded(ASCII.encode(proxy.getHostString()), size, ASCII);
    System.arraycopy(out.toBytes(), 0, message, address.start() / 8, size);
    Bytes.put(message, port.start() / 8, 4, false, proxy.getPort());
  }
}
