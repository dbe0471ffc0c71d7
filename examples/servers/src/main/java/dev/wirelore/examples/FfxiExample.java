package dev.wirelore.examples;

import dev.wirelore.core.Endpoint;
import dev.wirelore.ffxi.retail.ChatChannel;
import dev.wirelore.ffxi.retail.ClientMessage;
import dev.wirelore.ffxi.retail.IncomingChat;
import dev.wirelore.ffxi.retail.ServerMessage;
import dev.wirelore.ffxi.retail.Speech;
import io.netty.channel.AddressedEnvelope;
import io.netty.channel.DefaultAddressedEnvelope;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;

/** A zone server that answers chat, and a client that says something, under the emulators' default key. */
public final class FfxiExample {
  private FfxiExample() {}

  static InetSocketAddress server(Sockets sockets, int port) {
    return sockets.listenForDatagrams(
        port,
        Sockets.pipeline(
            Endpoint.server("ffxi", "retail"), ClientMessage::decode, channel -> message -> {
              if (message instanceof AddressedEnvelope<?, ?> envelope
                  && envelope.content() instanceof Speech speech) {
                channel.writeAndFlush(new DefaultAddressedEnvelope<>(
                    new IncomingChat(speech.kind(), 0, 0, "Moogle", speech.text() + ", kupo!"),
                    envelope.sender()));
              }
            }));
  }

  static CompletableFuture<String> client(Sockets sockets, InetSocketAddress server) {
    var result = new CompletableFuture<String>();
    sockets
        .connect(
            NioDatagramChannel.class,
            server,
            Sockets.pipeline(
                Endpoint.client("ffxi", "retail"), ServerMessage::decode, channel -> message -> {
                  if (message instanceof IncomingChat chat) {
                    result.complete(chat.name() + ": " + chat.text());
                  }
                }))
        .writeAndFlush(new Speech(ChatChannel.SAY, 0, "Hello"));
    return result;
  }

  public static void main(String[] args) {
    try (var sockets = new Sockets()) {
      System.out.println(client(sockets, server(sockets, 54230)).join());
    }
  }
}
