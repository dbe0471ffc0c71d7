package dev.wirelore.netty;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.conquer.v5517.MoveMode;
import dev.wirelore.conquer.v5517.MsgAccount1051;
import dev.wirelore.conquer.v5517.MsgConnectExAccepted;
import dev.wirelore.conquer.v5517.MsgWalk;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Link;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.ResourceLeakDetector;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The proxy over real loopback sockets. */
@Timeout(120)
class ProxyTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory());
  private final Queue<Packet> seen = new ConcurrentLinkedQueue<>();

  @AfterEach
  void stop() {
    group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
  }

  private static ChannelInitializer<Channel> pipeline(
      Endpoint endpoint, BiConsumer<Channel, Packet> onPacket) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        GamePipeline.install(channel.pipeline(), endpoint);
        channel.pipeline().addLast(new SimpleChannelInboundHandler<Packet>() {
          @Override
          protected void channelRead0(ChannelHandlerContext context, Packet packet) {
            onPacket.accept(channel, packet);
          }
        });
      }
    };
  }

  private InetSocketAddress serve(Endpoint endpoint, BiConsumer<Channel, Packet> onPacket) {
    return (InetSocketAddress) new ServerBootstrap()
        .group(group)
        .channel(NioServerSocketChannel.class)
        .childHandler(pipeline(endpoint, onPacket))
        .bind(ANY_PORT)
        .syncUninterruptibly()
        .channel()
        .localAddress();
  }

  private Channel connect(InetSocketAddress address, Endpoint endpoint, Consumer<Packet> onPacket) {
    return new Bootstrap()
        .group(group)
        .channel(NioSocketChannel.class)
        .handler(pipeline(endpoint, (channel, packet) -> onPacket.accept(packet)))
        .connect(address)
        .syncUninterruptibly()
        .channel();
  }

  private Proxy proxy(String game, InetSocketAddress server) {
    return new Proxy(
        ANY_PORT,
        server,
        InetSocketAddress.createUnresolved("127.0.0.2", 0),
        new ReadOptions().game(Games.named(game)),
        seen::add);
  }

  private static MsgWalk step(long character, long time) {
    return new MsgWalk(0, character, MoveMode.WALK, time, 1002);
  }

  @Test
  void fiveHundredEncipheredConnectionsLoseAndReorderNothing() throws Exception {
    assertThat(ResourceLeakDetector.getLevel()).isEqualTo(ResourceLeakDetector.Level.PARANOID);
    var errors = new ByteArrayOutputStream();
    var leakLog = new StreamHandler(errors, new SimpleFormatter());
    Logger.getLogger("").addHandler(leakLog);
    try (Proxy proxy =
        proxy("conquer", serve(Endpoint.server("conquer", "5517"), Channel::writeAndFlush))) {
      var done = new CountDownLatch(500 * 10);
      var echoes = new ConcurrentHashMap<Long, List<Long>>();
      List<Channel> clients = IntStream.range(0, 500)
          .mapToObj(i -> connect(proxy.address(), Endpoint.client("conquer", "5517"), packet -> {
            MsgWalk walk = MsgWalk.decode(packet.bytes(), packet.bodyStart(), packet.bodyEnd());
            echoes
                .computeIfAbsent(walk.character() == i ? i : -1L, fresh -> new ArrayList<>())
                .add(walk.timestamp());
            done.countDown();
          }))
          .toList();
      for (int time = 0; time < 10; time++) {
        for (int i = 0; i < 500; i++) {
          clients.get(i).writeAndFlush(step(i, time));
        }
      }
      done.await();
      assertThat(echoes)
          .hasSize(500)
          .allSatisfy((character, times) ->
              assertThat(times).isEqualTo(LongStream.range(0, 10).boxed().toList()));
    }
    assertThat(seen.stream().filter(packet -> packet.id() == MsgWalk.ID)).hasSize(10_000);
    // A leak is reported at the first allocation after its buffer was collected.
    System.gc();
    ByteBufAllocator.DEFAULT.buffer().release();
    leakLog.flush();
    assertThat(errors.toString(UTF_8)).doesNotContain("LEAK");
  }

  /** Makes the random filler that opens a key exchange record start with these bytes. */
  private static Endpoint withFiller(Endpoint endpoint, int start) {
    return endpoint.withRandom(new Random(1) {
      @Override
      public void nextBytes(byte[] bytes) {
        super.nextBytes(bytes);
        ByteBuffer.wrap(bytes).putInt(start);
      }
    });
  }

  private static int firstBytes(Endpoint endpoint, BiConsumer<Link, Consumer<byte[]>> action) {
    var wire = new ByteArrayOutputStream();
    action.accept(endpoint.game().link(endpoint), wire::writeBytes);
    return ByteBuffer.wrap(wire.toByteArray()).getInt();
  }

  @ParameterizedTest
  @CsvSource({"1004, 4", "1055, 4", "1055, 1000"})
  void aKeyExchangeThatStartsLikeAMessageIsStillFollowed(int id, int size) throws Exception {
    Endpoint server = Endpoint.server("conquer", "5517");
    int keystream = firstBytes(withFiller(server, 0), Link::open);
    for (Endpoint lookalike : List.of(server.account(), server.account().plain())) {
      int header = firstBytes(
          lookalike,
          (link, wire) -> link.send(
              List.of(link.framing().frame(id, Sender.SERVER, Map.of(), new byte[size])), wire));
      // The relay sees the record enciphered, and the recorder sees it plain.
      for (int filler : List.of(header ^ keystream, header)) {
        seen.clear();
        try (Proxy proxy =
            proxy("conquer", serve(withFiller(server, filler), Channel::writeAndFlush))) {
          var answers = new LinkedBlockingQueue<Packet>();
          connect(
                  proxy.address(),
                  withFiller(Endpoint.client("conquer", "5517"), filler),
                  answers::add)
              .writeAndFlush(step(7, 8));
          assertThat(answers.poll(30, TimeUnit.SECONDS)).isNotNull();
        }
        assertThat(seen.stream().map(Packet::id))
            .containsExactly(Packet.NO_ID, Packet.NO_ID, 10005, 10005);
      }
    }
  }

  @Test
  void theHandOverLeadsBackThroughTheProxy() throws Exception {
    InetSocketAddress game = serve(Endpoint.server("conquer", "5517"), Channel::writeAndFlush);
    InetSocketAddress account = serve(
        Endpoint.server("conquer", "5517").account(),
        (channel, login) ->
            channel.writeAndFlush(new MsgConnectExAccepted(1, 2, game.getPort(), 0, "127.0.0.1")));
    try (Proxy proxy = proxy("conquer", account)) {
      var answers = new LinkedBlockingQueue<Packet>();
      connect(proxy.address(), Endpoint.client("conquer", "5517").account(), answers::add)
          .writeAndFlush(new MsgAccount1051("tester", ByteString.of(new byte[16]), "Meteor"));
      byte[] body = answers.take().body();
      var answer = MsgConnectExAccepted.decode(body, 0, body.length);
      assertThat(answer.address()).isEqualTo("127.0.0.2");
      connect(
              new InetSocketAddress(ANY_PORT.getAddress(), (int) answer.port()),
              Endpoint.client("conquer", "5517"),
              answers::add)
          .writeAndFlush(step(7, 8));
      assertThat(answers.take().body()).isEqualTo(step(7, 8).toBody());
    }
    assertThat(seen.stream().map(Packet::id))
        .containsExactly(1051, 1055, Packet.NO_ID, Packet.NO_ID, 10005, 10005);
  }

  @ParameterizedTest
  @CsvSource({"5065, 30, 8, 24", "5517, 48, 16, 8", "5619, 84, 52, 48"})
  void everyFormOfTheHandOverNamesTheProxy(String patch, int size, int address, int port)
      throws Exception {
    Endpoint server = Endpoint.server("conquer", patch).account();
    byte[] body = new byte[size];
    body[0] = 1;
    Bytes.put(body, port, 4, false, 5816);
    System.arraycopy("127.0.0.9".getBytes(US_ASCII), 0, body, address, 9);
    Packet answer = server.game().framing(null).frame(1055, Sender.SERVER, Map.of(), body);
    try (Proxy proxy =
        proxy("conquer", serve(server, (channel, login) -> channel.writeAndFlush(answer)))) {
      var answers = new LinkedBlockingQueue<Packet>();
      connect(proxy.address(), Endpoint.client("conquer", patch).account(), answers::add)
          .writeAndFlush(new MsgAccount1051("tester", ByteString.of(new byte[16]), "Meteor"));
      byte[] redirected = answers.take().body();
      assertThat(new String(redirected, address, 9, US_ASCII)).isEqualTo("127.0.0.2");
      assertThat(Bytes.i32le(redirected, port)).isNotEqualTo(5816);
    }
  }
}
