package dev.wirelore.examples;

import dev.wirelore.core.Endpoint;
import dev.wirelore.examples.hotel.ClientChat;
import dev.wirelore.examples.hotel.ClientMessage;
import dev.wirelore.examples.hotel.Hello;
import dev.wirelore.examples.hotel.ServerChat;
import dev.wirelore.examples.hotel.ServerMessage;
import dev.wirelore.examples.hotel.Visitors;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A v14 server that repeats chat, and a client that says something. The Maven plugin generates its messages. */
public final class HabboExample {
  private HabboExample() {}

  static InetSocketAddress server(Sockets sockets, int port) {
    var visitors = new AtomicInteger();
    return sockets.listen(
        port, Sockets.pipeline(Endpoint.server("habbo", "v14"), ClientMessage::decode, channel -> {
          channel.write(new Hello());
          channel.writeAndFlush(new Visitors(visitors.incrementAndGet()));
          return message -> {
            if (message instanceof ClientChat chat) {
              channel.writeAndFlush(new ServerChat(0, chat.text()));
            }
          };
        }));
  }

  static CompletableFuture<String> client(Sockets sockets, InetSocketAddress server) {
    var result = new CompletableFuture<String>();
    sockets.connect(
        NioSocketChannel.class,
        server,
        Sockets.pipeline(
            Endpoint.client("habbo", "v14"), ServerMessage::decode, channel -> message -> {
              if (message instanceof Visitors visitors) {
                channel.writeAndFlush(new ClientChat("I am visitor " + visitors.count()));
              } else if (message instanceof ServerChat chat) {
                result.complete(chat.text());
              }
            }));
    return result;
  }

  public static void main(String[] args) {
    try (var sockets = new Sockets()) {
      System.out.println(client(sockets, server(sockets, 30000)).join());
    }
  }
}
