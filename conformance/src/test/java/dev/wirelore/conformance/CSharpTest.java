package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import dev.wirelore.netty.GamePipeline;
import dev.wirelore.testing.Outside;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** What {@link ConformanceTest} leaves open for C#: declared frames, awkward names, large layouts and a real connection. */
class CSharpTest {
  @TempDir
  Path folder;

  @Test
  void declaredProtocolsAgreeWithTheEngine() throws Exception {
    var sources = new ArrayList<WireSource>(List.of(
        new WireSource("awkward.wire", CSharpTarget.resource("awkward-in-csharp.wire")), large()));
    try (Stream<Path> files = Files.list(Outside.ROOT.resolve("examples"))) {
      files.filter(WireSource::isWireFile).forEach(file -> sources.addAll(WireSource.read(file)));
    }
    agree(sources.stream().map(CSharpTest::examplesOf).toList());
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "WIRELORE_EVERY_PATCH",
      matches = ".+",
      disabledReason = "it takes minutes")
  void everyPatchAgreesWithTheEngine() throws Exception {
    agree(Stream.of("ffxi", "conquer", "habbo")
        .flatMap(game -> Examples.inEveryPatch(Games.named(game)).stream())
        .toList());
  }

  @Test
  void realTrafficAgreesWithTheEngine() throws Exception {
    var samples = new LinkedHashMap<Codec, List<Sample>>();
    for (String file : List.of(
        "games/ffxi/data/packetviewer-2022/full.log",
        "games/ffxi/data/packetviewer-2022/incoming/0x028.log",
        "games/ffxi/data/packetviewer-2022/incoming/0x00A.log",
        "recordings/kepler-v14-visit.jsonl",
        "recordings/havana-r31.jsonl")) {
      var options = new ReadOptions();
      var interpreter = new Interpreter(options, reading -> {
        if (reading.layout() != null && reading.layout().known()) {
          samples
              .computeIfAbsent(reading.codec(), fresh -> new ArrayList<>())
              .add(new Sample(
                  reading.layout().title() + " in " + file,
                  reading.layout(),
                  reading.packet().body(),
                  null,
                  reading,
                  List.of()));
        }
      });
      new PacketReader(options, interpreter).read(Outside.shared(file));
    }
    agree(samples.entrySet().stream()
        .map(each -> new Suite(each.getKey(), true, each.getValue()))
        .toList());
  }

  private void agree(List<Suite> suites) throws Exception {
    var differences = new Differences();
    assertThat(suites).allMatch(suite -> !suite.numbered().isEmpty());
    new CSharpTarget().run(suites, folder, differences);
    differences.assertNone(
        suites.stream().mapToInt(suite -> suite.numbered().size()).sum());
  }

  private static WireSource large() {
    return new WireSource("large.wire", """
        protocol large { endian little }
        frame { id: u8, body: bytes(prefix u16) }
        enum Item : u16 { %s }
        message Pick = 1 from both { item: Item, kind: u8, switch kind { %s } }
        example Pick { item = item4999, kind = 255, field255 = [7] } = hex "8713 ff 01 07"
        """.formatted(
            IntStream.range(0, 5000)
                .mapToObj(i -> "item" + i + " = " + i)
                .collect(Collectors.joining("\n")),
            IntStream.range(0, 256)
                .mapToObj(i -> i + " { field" + i + ": u8[prefix u8] }")
                .collect(Collectors.joining("\n"))));
  }

  /** Each example under all the states in which it fits, with a header of zeros and with one that asks for compression. */
  private static Suite examplesOf(WireSource source) {
    Definitions definitions = Definitions.with(List.of(source));
    Protocol protocol = definitions.protocol(definitions.ownProtocols().get(0));
    Codec codec = protocol.codec(protocol.defaultPatch());
    Frames frames = ProtocolFrames.of(codec);
    var samples = new ArrayList<Sample>();
    for (Syntax.Example example : Parser.parse(source).examples()) {
      int before = samples.size();
      for (long[] state : states(frames)) {
        for (Sender sender : Sender.values()) {
          for (Layout layout : codec.named(sender, example.message().text())) {
            for (Map<String, Long> header : headers(codec, sender, example)) {
              Packet packet = frames
                  .framing(definitions.game(protocol.name()), state)
                  .frame(layout.id(), sender, header, example.body());
              Reading reading = codec.read(packet);
              if (layout.equals(reading.layout())) {
                samples.add(new Sample(
                    layout.title() + " under " + Arrays.toString(state) + header,
                    layout,
                    example.body(),
                    null,
                    reading,
                    List.of()));
              }
            }
          }
        }
      }
      assertThat(samples).as(example.message().text()).hasSizeGreaterThan(before);
    }
    return new Suite(codec, false, samples);
  }

  private static List<long[]> states(Frames frames) {
    List<long[]> states = List.of(frames.initialState());
    for (int i = 0; i < frames.variables().size(); i++) {
      Type.Int type = frames.variables().get(i).type();
      int place = i;
      int values =
          type.bool() ? 2 : type.names() == null ? 0 : type.names().entries().size();
      states = values == 0
          ? states
          : states.stream()
              .flatMap(state -> IntStream.range(0, values).mapToObj(value -> {
                long[] changed = state.clone();
                changed[place] = value;
                return changed;
              }))
              .toList();
    }
    return states;
  }

  private static List<Map<String, Long>> headers(
      Codec codec, Sender sender, Syntax.Example example) {
    var given = new HashMap<String, Long>();
    boolean compresses = false;
    for (var field : CodecInternals.get().connection(codec, sender).header()) {
      if (example.given().get(field.name()) instanceof Number number) {
        given.put(field.name(), number.longValue());
      }
      compresses |= field.name().equals("dataLength");
    }
    return compresses ? List.of(given, Map.of("dataLength", 1L)) : List.of(given);
  }

  @Test
  void aVariableThatIsSetFromASecretIsNotPrinted() throws Exception {
    Protocol protocol =
        Definitions.with(List.of(GeneratedContextTest.WITH_A_SECRET)).protocol("locked");
    Generators.csharp(protocol.codec(protocol.defaultPatch()), "Locked", folder);
    Files.writeString(
        folder.resolve("Program.cs"),
        "System.Console.WriteLine(new Locked.Context { Key = 99, Seat = 7 });");
    assertThat(Dotnet.run(Dotnet.build(folder)).lines())
        .containsExactly("Context { Key = (masked), Seat = 7 }");
  }

  @Test
  void theExampleClientTalksToANettyServer() throws Exception {
    Outside.program("dotnet");
    Path example = Outside.ROOT.resolve("examples/csharp");
    Definitions definitions = Definitions.with(WireSource.read(example.resolve("chat.wire")));
    Protocol protocol = definitions.protocol("chat");
    Codec codec = protocol.codec(protocol.defaultPatch());
    for (String file : List.of("ChatClient.csproj", "Program.cs")) {
      Files.copy(example.resolve(file), folder.resolve(file));
    }
    Generators.csharp(codec, "Chat", folder);
    Path client = Dotnet.build(folder);
    var group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    try {
      Channel server = new ServerBootstrap()
          .group(group)
          .channel(NioServerSocketChannel.class)
          .childHandler(new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
              GamePipeline.install(channel.pipeline(), Endpoint.server(definitions, "chat"));
              channel.pipeline().addLast(new ChatServer(definitions.game("chat"), codec));
            }
          })
          .bind(InetAddress.getLoopbackAddress(), 0)
          .sync()
          .channel();
      String printed = Dotnet.run(
          client, ((InetSocketAddress) server.localAddress()).getPort(), "Zoe", "hello there");
      assertThat(printed.lines())
          .containsExactly("joined as player 7, with Ann and Zoe", "7 says: HELLO THERE");
    } finally {
      group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }
  }

  private static final class ChatServer extends SimpleChannelInboundHandler<Packet> {
    private final Game game;
    private final Codec codec;

    ChatServer(Game game, Codec codec) {
      this.game = game;
      this.codec = codec;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Packet packet) {
      Reading reading = codec.read(packet);
      Map<String, Object> fields = reading.tree().root().fields();
      boolean joins = reading.layout().name().equals("Join");
      Layout answer = codec.named(Sender.SERVER, joins ? "Welcome" : "Said").get(0);
      Map<String, Object> values = joins
          ? Map.of("player", 7L, "present", List.of("Ann", fields.get("name")))
          : Map.of("player", 7L, "text", fields.get("text").toString().toUpperCase(Locale.ROOT));
      context.writeAndFlush(game.framing(codec.patch())
          .frame(answer.id(), Sender.SERVER, Map.of(), codec.encode(answer, values, null)));
    }
  }
}
