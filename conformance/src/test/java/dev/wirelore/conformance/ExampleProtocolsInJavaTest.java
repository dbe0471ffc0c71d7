package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.WireSource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client's generated messages, through two pipelines, for the protocols under {@code examples}. */
class ExampleProtocolsInJavaTest {
  private static final String PROGRAM = """
      package made;

      import dev.wirelore.core.*;
      import dev.wirelore.core.io.*;
      import dev.wirelore.netty.*;
      import io.netty.buffer.*;
      import io.netty.channel.embedded.EmbeddedChannel;
      import java.util.*;

      public class Program {
        public static List<Object> talk(Definitions definitions) {
          var server = new EmbeddedChannel();
          GamePipeline.install(server.pipeline(), Endpoint.server(definitions, "%1$s"), ClientMessage::decode, OnMisfit.PASS_ON);
          var client = new EmbeddedChannel();
          GamePipeline.install(client.pipeline(), Endpoint.client(definitions, "%1$s"), ServerMessage::decode);
          var seen = new ArrayList<Object>();
          for (Object message : List.of(%2$s)) {
            client.writeOutbound(message);
            ByteBuf sent = client.readOutbound();
            seen.add(ByteBufUtil.hexDump(sent));
            server.writeInbound(sent);
            seen.add(server.readInbound().getClass().getSimpleName());
          }
          return seen;
        }
      }
      """;

  @TempDir
  Path folder;

  private List<String> talk(String protocol, String messages) throws Exception {
    Definitions definitions =
        Definitions.with(WireSource.read(Path.of("..", "examples", protocol + ".wire")));
    return UserProgram.compile(definitions, protocol, PROGRAM.formatted(protocol, messages), folder)
        .run("talk");
  }

  @Test
  void minecraftsHandshakeChangesWhatIdZeroMeans() throws Exception {
    assertThat(talk("minecraft", """
            Handshake.builder().protocolVersion(754).serverAddress("a").serverPort(25565).nextPhase(Phase.STATUS).build(),
            new StatusRequest()"""))
        .containsExactly("0800f205016163dd01", "Handshake", "0100", "StatusRequest");
  }

  @Test
  void mqttsHeaderChoosesABranch() throws Exception {
    assertThat(talk("mqtt", """
            new UnknownMessage(PubAck.ID, ByteString.of(new byte[1])),
            Publish.builder().topic("a").packetId(10).payload(ByteString.of(new byte[] {7})).build().withHeader(Map.of("qos", 1L))"""))
        .containsExactly("400100", "Misfit", "3206000161000a07", "Publish");
  }
}
