package dev.wirelore.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.conquer.v5517.MoveMode;
import dev.wirelore.conquer.v5517.MsgConnectExAccepted;
import dev.wirelore.conquer.v5517.MsgWalk;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hand-overs and key exchanges through the proxy, over loopback sockets. */
@Timeout(120)
class ConquerProxyTest {
  private static final MsgWalk STEP = new MsgWalk(0, 7, MoveMode.WALK, 8, 1002);
  private static final Endpoint CLIENT = Endpoint.client("conquer", "5517");
  private static final Endpoint SERVER = Endpoint.server("conquer", "5517");
  private final Queue<Packet> seen = new ConcurrentLinkedQueue<>();

  private Proxy proxy(ServerSocket server, int advertised) {
    return new Proxy(
        new InetSocketAddress(Peer.LOOPBACK, 0),
        (InetSocketAddress) server.getLocalSocketAddress(),
        InetSocketAddress.createUnresolved("127.0.0.1", advertised),
        new ReadOptions().game(Games.named("conquer")),
        seen::add);
  }

  private static Socket connect(Proxy proxy) throws IOException {
    return new Socket(Peer.LOOPBACK, proxy.address().getPort());
  }

  private static int freePort() throws IOException {
    try (ServerSocket probe = Peer.listener()) {
      return probe.getLocalPort();
    }
  }

  private static MsgConnectExAccepted handOver(ServerSocket game) {
    return new MsgConnectExAccepted(1, 2, game.getLocalPort(), 0, "127.0.0.1");
  }

  private static int portIn(byte[] body) {
    return (int) MsgConnectExAccepted.decode(body, 0, body.length).port();
  }

  /** Returns the port that the client is sent on to. */
  private static int logIn(Proxy proxy, ServerSocket account, ServerSocket game)
      throws IOException {
    try (var client = new Peer(connect(proxy), CLIENT.account());
        var server = new Peer(account.accept(), SERVER.account())) {
      server.queue(handOver(game)).flush();
      return portIn(client.nextBody());
    }
  }

  private static void assertLeadsTo(int port, ServerSocket game) throws IOException {
    try (var client = new Peer(new Socket(Peer.LOOPBACK, port), CLIENT);
        var server = new Peer(game.accept(), SERVER)) {
      Peer.exchangeKeys(client, server);
      client.queue(STEP).flush();
      assertThat(server.nextBody()).isEqualTo(STEP.toBody());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoLoginsFromOneAddressEachReachTheirOwnServer(boolean fixed) throws IOException {
    try (ServerSocket account = Peer.listener();
        ServerSocket first = Peer.listener();
        ServerSocket second = Peer.listener();
        Proxy proxy = proxy(account, fixed ? freePort() : 0)) {
      for (boolean inOrder : new boolean[] {true, false}) {
        int toFirst = logIn(proxy, account, first);
        int toSecond = logIn(proxy, account, second);
        assertLeadsTo(inOrder ? toFirst : toSecond, inOrder ? first : second);
        assertLeadsTo(inOrder ? toSecond : toFirst, inOrder ? second : first);
      }
    }
  }

  @Test
  void aFixedPortServesOneServerAfterAnother() throws IOException {
    try (ServerSocket account = Peer.listener();
        ServerSocket first = Peer.listener();
        ServerSocket second = Peer.listener()) {
      int fixed = freePort();
      try (Proxy proxy = proxy(account, fixed)) {
        for (ServerSocket game : new ServerSocket[] {first, second, first}) {
          assertThat(logIn(proxy, account, game)).isEqualTo(fixed);
          assertLeadsTo(fixed, game);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"01", "010203", "040039305451536572766572", "0800ffff01020304", "2000230401"})
  void aShortFirstMessageIsNotHeldBack(String hex) throws IOException {
    byte[] greeting = HexFormat.of().parseHex(hex);
    try (ServerSocket listener = Peer.listener();
        Proxy proxy = proxy(listener, 0);
        Socket client = connect(proxy);
        Socket server = listener.accept()) {
      client.setSoTimeout(Peer.PATIENCE_MILLIS);
      server.getOutputStream().write(greeting);
      assertThat(client.getInputStream().readNBytes(greeting.length)).isEqualTo(greeting);
    }
  }

  /** Sends the first bytes one by one, each only when the one before has arrived. */
  private static void trickle(Peer from, Peer to, int count) throws IOException {
    byte[] bytes = from.takeUnsent();
    for (int i = 0; i < count; i++) {
      from.socket.getOutputStream().write(bytes[i]);
      assertThat(to.read()).isOne();
    }
    from.socket.getOutputStream().write(Arrays.copyOfRange(bytes, count, bytes.length));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOfferWhoseLengthHasGoneAheadKeepsThatLength(boolean shorter) throws IOException {
    var random = new Random(1) {
      @Override
      public void nextBytes(byte[] bytes) {
        super.nextBytes(bytes);
        if (shorter && bytes.length == 32) {
          // 5 to the power of 215 is 63 bytes long, and the prime 64.
          Arrays.fill(bytes, (byte) 0);
          bytes[31] = (byte) 215;
        }
      }
    };
    try (ServerSocket listener = Peer.listener();
        Proxy proxy = proxy(listener, 0);
        var client = new Peer(connect(proxy), CLIENT);
        var server = new Peer(listener.accept(), SERVER.withRandom(random))) {
      trickle(server, client, 14);
      Peer.exchangeKeys(client, server);
      server.queue(STEP).flush();
      assertThat(client.nextBody()).isEqualTo(STEP.toBody());
    }
    assertThat(seen.stream().map(Packet::id))
        .containsExactly(Packet.NO_ID, Packet.NO_ID, MsgWalk.ID);
  }

  @Test
  void aHandOverThatComesInPiecesStillNamesTheProxy() throws IOException {
    try (ServerSocket account = Peer.listener();
        ServerSocket game = Peer.listener();
        Proxy proxy = proxy(account, 0);
        var client = new Peer(connect(proxy), CLIENT.account());
        var server = new Peer(account.accept(), SERVER.account())) {
      trickle(server.queue(handOver(game)), client, 4);
      int port = portIn(client.nextBody());
      assertThat(port).isNotEqualTo(game.getLocalPort());
      assertLeadsTo(port, game);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"5065", "5517", "5619", "6609"})
  void withNoPatchNamedTheCipherIsFoundAndSuggestsThePatch(String patch) throws IOException {
    for (boolean clientFirst : new boolean[] {true, false}) {
      seen.clear();
      try (ServerSocket listener = Peer.listener();
          Proxy proxy = proxy(listener, 0);
          var client = new Peer(connect(proxy), Endpoint.client("conquer", patch));
          var server = new Peer(listener.accept(), Endpoint.server("conquer", patch))) {
        Peer.exchangeKeys(client, server);
        for (boolean fromClient : new boolean[] {clientFirst, !clientFirst}) {
          (fromClient ? client : server).queue(STEP).flush();
          assertThat((fromClient ? server : client).nextBody()).isEqualTo(STEP.toBody());
        }
      }
      assertThat(seen.stream().filter(packet -> packet.id() == MsgWalk.ID))
          .extracting(packet -> packet.framing().usualPatch())
          .containsExactly(patch, patch);
    }
  }
}
