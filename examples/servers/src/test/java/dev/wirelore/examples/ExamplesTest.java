package dev.wirelore.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.netty.Proxy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each client talks to its server through the proxy. TCP is cut into pieces on both sides of it. */
class ExamplesTest {
  private final Sockets sockets = new Sockets();
  private final BlockingQueue<Packet> recorded = new LinkedBlockingQueue<>();

  @AfterEach
  void close() {
    sockets.close();
  }

  private static void trickle(Socket from, Socket to, Random random) {
    new Thread(() -> {
          try (to) {
            to.setTcpNoDelay(true);
            byte[] piece = new byte[7];
            for (int length = 0;
                length >= 0;
                length = from.getInputStream().read(piece, 0, 1 + random.nextInt(7))) {
              to.getOutputStream().write(piece, 0, length);
              Thread.sleep(1);
            }
          } catch (IOException | InterruptedException closed) {
            Thread.currentThread().interrupt();
          }
        })
        .start();
  }

  private static InetSocketAddress splitting(InetSocketAddress target) throws IOException {
    var listener = new ServerSocket(0, 1, target.getAddress());
    new Thread(() -> {
          try (listener) {
            Socket near = listener.accept();
            var far = new Socket(target.getAddress(), target.getPort());
            trickle(near, far, new Random(1));
            trickle(far, near, new Random(2));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        })
        .start();
    return Sockets.loopback(listener.getLocalPort());
  }

  private String through(
      String game,
      InetSocketAddress server,
      BiFunction<Sockets, InetSocketAddress, CompletableFuture<String>> client)
      throws Exception {
    boolean tcp = !game.equals("ffxi");
    try (var proxy = new Proxy(
        Sockets.loopback(0),
        tcp ? splitting(server) : server,
        Sockets.loopback(0),
        new ReadOptions().game(Games.named(game)),
        recorded::add)) {
      return client
          .apply(sockets, tcp ? splitting(proxy.address()) : proxy.address())
          .get(30, TimeUnit.SECONDS);
    }
  }

  @Test
  void conquer() throws Exception {
    assertThat(through("conquer", ConquerExample.server(sockets, 0), ConquerExample::client))
        .isEqualTo("run on map 1002");
    assertThat(recorded)
        .extracting(Packet::id)
        .containsExactly(Packet.NO_ID, Packet.NO_ID, 10005, 10005);
  }

  @Test
  void habbo() throws Exception {
    assertThat(through("habbo", HabboExample.server(sockets, 0), HabboExample::client))
        .isEqualTo("I am visitor 1");
    assertThat(recorded).extracting(Packet::id).containsExactly(0, 900, 52, 24);
  }

  @Test
  void ffxi() throws Exception {
    assertThat(through("ffxi", FfxiExample.server(sockets, 0), FfxiExample::client))
        .isEqualTo("Moogle: Hello, kupo!");
    assertThat(recorded).extracting(Packet::id).containsExactly(0x0B5, 0x017);
  }
}
