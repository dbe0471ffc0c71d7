package dev.wirelore.examples;

import dev.wirelore.conquer.v5517.ClientMessage;
import dev.wirelore.conquer.v5517.MoveMode;
import dev.wirelore.conquer.v5517.MsgWalk;
import dev.wirelore.conquer.v5517.ServerMessage;
import dev.wirelore.core.Endpoint;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;

/** A patch 5517 game server that confirms each step, and a client that takes one. The key exchange runs by itself. */
public final class ConquerExample {
  private ConquerExample() {}

  static InetSocketAddress server(Sockets sockets, int port) {
    return sockets.listen(
        port,
        Sockets.pipeline(
            Endpoint.server("conquer", "5517"), ClientMessage::decode, channel -> message -> {
              if (message instanceof MsgWalk walk) {
                channel.writeAndFlush(new MsgWalk(
                    walk.direction(), walk.character(), walk.mode(), walk.timestamp(), 1002));
              }
            }));
  }

  static CompletableFuture<String> client(Sockets sockets, InetSocketAddress server) {
    var result = new CompletableFuture<String>();
    sockets
        .connect(
            NioSocketChannel.class,
            server,
            Sockets.pipeline(
                Endpoint.client("conquer", "5517"), ServerMessage::decode, channel -> message -> {
                  if (message instanceof MsgWalk walk) {
                    result.complete(walk.mode() + " on map " + walk.map());
                  }
                }))
        .writeAndFlush(new MsgWalk(2, 1_000_001, MoveMode.RUN, 7000, 0));
    return result;
  }

  public static void main(String[] args) {
    try (var sockets = new Sockets()) {
      System.out.println(client(sockets, server(sockets, 5816)).join());
    }
  }
}
