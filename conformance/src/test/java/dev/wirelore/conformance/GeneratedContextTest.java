package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.WireSource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's program, compiled against the classes of a protocol with variables and header fields. */
class GeneratedContextTest {
  private static final String WIRE = """
      protocol lobby {
        tcp 7000
        var playing: bool = false
        var width: u8 = 1
      }
      frame { length: u8, id: u8, urgent: bool, body: bytes(length - 3) }
      struct Option { value: u8, if value > 0 { set width = value } }
      message Join = 1 from client when !playing { options: Option[prefix u8], set playing = true }
      message Move = 1 from client when playing { steps: u8[width] }
      message Leave = 2 from client when playing may end early { a: u8, set width = a, b: u8, set playing = false }
      message Moved = 1 from server { steps: u8[width], if urgent { ticket: u8 } }
      message Rest = 2 from server { data: bytes(length - 3) }
      """;

  static final WireSource WITH_A_SECRET = new WireSource("locked.wire", """
      protocol locked { var key: u8 = 0, var seat: u8 = 0 }
      frame { id: u8, body: bytes(2) }
      message Enter = 1 from client { pin: u8 secret, at: u8, set key = pin, set seat = at }
      """);

  private static final String PROGRAM = """
      package made;

      import dev.wirelore.core.*;
      import dev.wirelore.core.io.*;
      import dev.wirelore.netty.GamePipeline;
      import io.netty.buffer.*;
      import io.netty.channel.embedded.EmbeddedChannel;
      import java.util.*;

      public class Program {
        static final Context PLAYING = Context.initial().withPlaying(true);

        static String hex(byte[] bytes) { return HexFormat.of().formatHex(bytes); }

        static String refusal(Runnable call) {
          try { call.run(); return "no error"; } catch (PacketException e) { return e.getMessage(); }
        }

        public static List<Object> dispatch(Definitions definitions) {
          byte[] body = {1, 2};
          return List.of(
              ClientMessage.decode(1, body, 0, 2, Context.initial()),
              ClientMessage.decode(1, body, 0, 2, PLAYING.withWidth(2)),
              ClientMessage.decode(2, body, 0, 2, Context.initial()));
        }

        public static List<Object> sets(Definitions definitions) {
          Context joined = new Join(List.of(new Option(3), new Option(0))).after(Context.initial());
          return List.of(joined.playing(), joined.width(), Leave.decode(new byte[] {5}, 0, 1).after(PLAYING).variables(), new Leave(5, 0).after(PLAYING).variables());
        }

        public static List<Object> lacking(Definitions definitions) {
          var moved = new Moved(List.of(7), 9);
          return List.of(
              refusal(moved::toBody),
              refusal(() -> moved.toBody(PLAYING)),
              hex(moved.toBody(PLAYING.withUrgent(true))),
              hex(new Rest(ByteString.of(new byte[2])).toBody()));
        }

        public static List<Object> pipeline(Definitions definitions) {
          var server = new EmbeddedChannel();
          GamePipeline.install(server.pipeline(), Endpoint.server(definitions, "lobby"), ClientMessage::decode);
          var client = new EmbeddedChannel();
          GamePipeline.install(client.pipeline(), Endpoint.client(definitions, "lobby"), ServerMessage::decode);
          client.writeOutbound(new Join(List.of(new Option(2))), new Move(List.of(8, 9)));
          ByteBuf sent = Unpooled.wrappedBuffer(client.<ByteBuf>readOutbound(), client.<ByteBuf>readOutbound());
          String request = ByteBufUtil.hexDump(sent);
          server.writeInbound(sent);
          server.writeOutbound(new Moved(List.of(8, 9), 4).withHeader(Map.of("urgent", 1L)));
          ByteBuf answered = server.readOutbound();
          String answer = ByteBufUtil.hexDump(answered);
          client.writeInbound(answered);
          return List.of(request, server.readInbound(), server.readInbound(), answer, client.readInbound());
        }
      }
      """;

  private static UserProgram program;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    program = UserProgram.compile(
        Definitions.with(List.of(new WireSource("lobby.wire", WIRE))), "lobby", PROGRAM, folder);
  }

  @Test
  void theVariablesPickTheMessage() throws Exception {
    assertThat(program.run("dispatch"))
        .containsExactly(
            "Join[options=[Option[value=2]]]",
            "Move[steps=[1, 2]]",
            "UnknownMessage[wireId=2, body=0102]");
  }

  @Test
  void onlyTheSetsThatAreReachedApply() throws Exception {
    assertThat(program.run("sets"))
        .containsExactly("true", "3", "{playing=1, width=5}", "{playing=0, width=5}");
  }

  @Test
  void aMessageCanTakeBackWhatItsFrameSets(@TempDir Path folder) throws Exception {
    String wire = """
        protocol counted { var seen: u8 = 4 }
        frame { id: u8, body: bytes(1), set seen = seen + 1 }
        message Tick = 1 from client { a: u8 }
        message Idle = 2 from client { a: u8, set seen = seen }
        """;
    String source = """
        package made;

        public class Program {
          public static java.util.List<Object> seen(dev.wirelore.core.Definitions definitions) {
            return java.util.List.of(new Tick(0).after(Context.initial()).seen(), new Idle(0).after(Context.initial()).seen());
          }
        }
        """;
    Definitions counted = Definitions.with(List.of(new WireSource("counted.wire", wire)));
    assertThat(UserProgram.compile(counted, "counted", source, folder).run("seen"))
        .containsExactly("5", "4");
  }

  @Test
  void aVariableThatIsSetFromASecretIsNotPrinted(@TempDir Path folder) throws Exception {
    String source = """
        package made;

        public class Program {
          public static java.util.List<Object> shown(dev.wirelore.core.Definitions definitions) {
            Context after = new Enter(99, 7).after(Context.initial());
            return java.util.List.of(after, after.key());
          }
        }
        """;
    Definitions locked = Definitions.with(List.of(WITH_A_SECRET));
    assertThat(UserProgram.compile(locked, "locked", source, folder).run("shown"))
        .containsExactly("Context[variables={key=(masked), seat=7}, header={}]", "99");
  }

  @Test
  void aContextIsNeverAssumed() throws Exception {
    assertThat(program.run("lacking"))
        .containsExactly(
            "Moved depends on the connection's variables or its frame's header, so it needs a Context",
            "the header field 'urgent' is not given",
            "0709",
            "0000");
  }

  @Test
  void aPipelineSuppliesTheContextBothWays() throws Exception {
    assertThat(program.run("pipeline"))
        .containsExactly(
            "0501000102" + "0501000809",
            "Join[options=[Option[value=2]]]",
            "Move[steps=[8, 9]]",
            "060101080904",
            "Moved[steps=[8, 9], ticket=4]");
  }
}
