package dev.wirelore.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.codegen.Generators;
import dev.wirelore.conquer.v5517.MsgWalk;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.RandomValues;
import dev.wirelore.testing.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorsTest {
  @TempDir
  Path folder;

  private static Codec codec(String game, String patch) {
    Protocol protocol = Definitions.builtIn().protocol(game);
    return protocol.codec(protocol.patch(patch));
  }

  /** Generates Java into the package {@code made}, and compiles it. */
  private ClassLoader compile(Codec codec) throws IOException {
    Path out = Files.createTempDirectory(folder, "java");
    Generators.java(codec, "made", out);
    var errors = new ByteArrayOutputStream();
    try (Stream<Path> files = Files.list(out.resolve("made"))) {
      assertThat(ToolProvider.getSystemJavaCompiler()
              .run(
                  null,
                  null,
                  errors,
                  Stream.concat(
                          Stream.of("-proc:none", "-d", out.toString()), files.map(Path::toString))
                      .toArray(String[]::new)))
          .as("%s", errors)
          .isZero();
    }
    return new URLClassLoader(new URL[] {out.toUri().toURL()}, getClass().getClassLoader());
  }

  private static WireMessage decode(
      ClassLoader loader, String in, Sender sender, int id, byte[] body)
      throws ReflectiveOperationException {
    return (WireMessage) loader
        .loadClass(in + (sender == Sender.CLIENT ? ".ClientMessage" : ".ServerMessage"))
        .getMethod("decode", int.class, byte[].class, int.class, int.class)
        .invoke(null, id, body, 0, body.length);
  }

  /** Every value of the engine's tree must be in the record, except the counts that a record leaves out. */
  private static void assertAgree(Node node, Object value) throws ReflectiveOperationException {
    if (node.type() instanceof Type.Struct) {
      for (Node child :
          node.children().stream().filter(child -> child.field() != null).toList()) {
        Object found = null;
        for (var component : value.getClass().getRecordComponents()) {
          found = found == null
                  && component
                      .getName()
                      .replace("_", "")
                      .equalsIgnoreCase(child.name().replace("_", ""))
              ? component.getAccessor().invoke(value)
              : found;
        }
        if (found != null || !child.field().counts()) {
          assertAgree(child, Objects.requireNonNull(found, child.name()));
        }
      }
    } else if (node.type() instanceof Type.Array array) {
      assertThat(array.extent() instanceof Extent.Fixed
              || ((List<?>) value).size() == node.children().size())
          .isTrue();
      for (int i = 0; i < node.children().size(); i++) {
        assertAgree(node.children().get(i), ((List<?>) value).get(i));
      }
    } else if (node.type() instanceof Type.Int) {
      assertThat(
              value instanceof Boolean flag
                  ? flag ? 1 : 0
                  : ((Number)
                          (value instanceof Record
                              ? value.getClass().getMethod("value").invoke(value)
                              : value))
                      .longValue())
          .as(node.name())
          .isEqualTo(
              value instanceof Boolean ? Long.signum(Math.abs(node.number())) : node.number());
    } else {
      assertThat(value.toString()).as(node.name()).isEqualTo(node.value().toString());
    }
  }

  private static List<Reading> realPackets() {
    var readings = new ArrayList<Reading>();
    for (PacketFile file : PacketFile.all()) {
      new PacketReader(file.options(), new Interpreter(file.options(), readings::add))
          .read(file.path());
    }
    return readings.stream()
        .filter(reading -> reading.layout() != null
            && reading.layout().known()
            && reading.packet().damage() == null
            && reading.packet().id() != Packet.NO_ID)
        .toList();
  }

  @Test
  void generatedJavaAgreesWithTheEngineOnEveryRealPacket() throws Exception {
    var compiled = new HashMap<String, ClassLoader>();
    List<Reading> readings = realPackets();
    assertThat(readings).hasSizeGreaterThan(8000);
    for (Reading reading : readings) {
      Packet packet = reading.packet();
      String patch = reading.codec().patch().name();
      boolean shipped = !List.of("5808", "r31").contains(patch);
      if (!shipped && !compiled.containsKey(patch)) {
        compiled.put(patch, compile(codec(packet.game().name(), patch)));
      }
      String in =
          shipped ? Generators.packageFor("dev.wirelore." + packet.game().name(), patch) : "made";
      ClassLoader loader = compiled.getOrDefault(patch, getClass().getClassLoader());
      // A Flash packet of another build is read by its name, so its own id is not the layout's.
      int id = reading.layout().id();
      WireMessage message = decode(loader, in, packet.sender(), id, packet.body());
      assertThatCode(() -> assertAgree(reading.tree().root(), message))
          .as("%s in %s at %s", reading.layout().title(), patch, packet.origin())
          .doesNotThrowAnyException();
      assertThat(decode(loader, in, packet.sender(), id, message.toBody())).isEqualTo(message);
    }
  }

  @ParameterizedTest
  @CsvSource({"ffxi, retail", "conquer, 5017", "conquer, 6609", "habbo, v14", "habbo, flash"})
  void shippedClassesReadAndWriteRandomValuesAsTheEngineDoes(String game, String patch)
      throws Exception {
    Codec codec = codec(game, patch);
    var random = new Random(5);
    for (Sender sender : Sender.values()) {
      for (Layout layout : codec.layouts(sender).stream()
          .filter(layout -> layout.known()
              && layout.id() >= 0
              && codec.layouts(sender, layout.id()).size() == 1)
          .toList()) {
        byte[] body = codec.encode(layout, RandomValues.of(layout, random), null);
        WireMessage message = decode(
            getClass().getClassLoader(),
            Generators.packageFor("dev.wirelore." + game, patch),
            sender,
            layout.id(),
            body);
        assertAgree(Tree.decode(layout, body, 0, body.length, 0).root(), message);
        assertThat(message.toBody()).as(layout.title()).isEqualTo(body);
      }
    }
  }

  @Test
  void aViewReadsInPlaceAndAnEnumKeepsUnknownValues() {
    byte[] body = HexFormat.of().parseHex("ff" + "7200000029201a0063000000822d3ff500000000");
    var view = new MsgWalk.View().wrap(body, 1, body.length);
    assertThat(List.of(view.character(), view.mode(), view.timestamp()))
        .containsExactly(1712169L, 99L, 0xF53F2D82L);
    assertThat(MsgWalk.decode(body, 1, body.length).mode().value()).isEqualTo(99);
  }

  @Test
  void awkwardNamesAndCommentsStillCompile() throws IOException {
    Path wire = Files.writeString(folder.resolve("odd.wire"), """
        protocol class
        /// */ \\u002a/ @param <b> $L {@code
        enum List : u8 { of = 0, OF = 1, value = 2, List = 2, _ = 3 }
        struct String { in: u8, out: u8, toString: text(2) secret, _: bit, __: bits(7), _1: List }
        message Object = 1 from both { class: String[2][2], Class: u8, java: u8, List: List[Class], yield: u64, ID: f32 }
        message object = 2 from client may end early { wireId: u8, bodyLength: bytes(until 0), if wireId { a: u8 } else { a: text(1) } }
        message View = 3 from server { from: u8, to: bool, bytes: i16, record: u8[to], var: u8, null: u8 }
        message ID = 4 from server {}
        """);
    Protocol odd = Definitions.with(WireSource.read(wire)).protocol("class");
    assertThat(compile(odd.codec(odd.defaultPatch())).getResource("made/ClientMessage.class"))
        .isNotNull();
  }

  @ParameterizedTest
  @CsvSource({
    "conquer, 5517, games/conquer/data/proxy-comments.txt",
    "conquer, 6609, games/conquer/data/late-patch-comments.txt",
    "habbo, v14, games/habbo/data/made/kepler.log",
    "ffxi, retail, games/ffxi/data/packetviewer-2022/full-battle.log"
  })
  void tsharkWithTheDissectorAgreesWithDecode(String game, String patch, String file)
      throws Exception {
    var options = new ReadOptions().patch(patch).showSecrets(true);
    var lines = new ByteArrayOutputStream();
    var writer = new JsonLinesWriter(lines, false);
    new PacketReader(options, new Interpreter(options, writer::write)).read(Outside.shared(file));
    writer.flush();
    List<JsonNode> records = lines.toString(UTF_8).lines().map(Records::parse).toList();
    Pcap pcap = Pcap.connected(4000);
    var expected = new TreeMap<String, List<String>>();
    for (JsonNode record : records) {
      pcap.scatter(
          Sender.named(record.get("from").asText()),
          Pcap.hex(record.get("hex")),
          new Random(record.get("n").asInt()));
      collect(record.get("fields"), game + "." + record.get("name").asText(), expected);
    }
    String shown = dissect(game, patch, pcap);
    var found = new TreeMap<String, List<String>>();
    Pattern.compile("<field name=\"(" + game + "\\.\\w+\\.[\\w.]+?)_*\" [^>]*? show=\"(-?\\d+)\"")
        .matcher(shown)
        .results()
        .forEach(match ->
            found.computeIfAbsent(match.group(1), name -> new ArrayList<>()).add(match.group(2)));
    assertThat(shown).doesNotContain("Lua Error", game + ".error");
    assertThat(expected).hasSizeGreaterThan(15);
    assertThat(found).containsAllEntriesOf(expected);
  }

  @ParameterizedTest
  @ValueSource(shorts = {1051, 1086, 1090, 1636})
  void theDissectorExpectsNoFooterOnAccountMessages(short type) throws Exception {
    byte[] account = ByteBuffer.allocate(8)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putShort((short) 8)
        .putShort(type)
        .array();
    Pcap pcap =
        Pcap.connected(4000).send(Sender.CLIENT, account).send(Sender.CLIENT, Pcap.walks(1));
    assertThat(dissect("conquer", "5517", pcap)).contains("conquer.MsgWalk.map");
  }

  private String dissect(String game, String patch, Pcap pcap) throws Exception {
    Generators.wireshark(codec(game, patch), Set.of(4000), folder);
    return Outside.run(
        "tshark",
        "-X",
        "lua_script:" + folder.resolve(game + ".lua"),
        "-o",
        game + ".secrets:TRUE",
        "-r",
        Files.write(folder.resolve("a.pcap"), pcap.bytes()),
        "-T",
        "pdml");
  }

  private static void collect(JsonNode value, String path, Map<String, List<String>> numbers) {
    if (value.isIntegralNumber() || value.isBoolean()) {
      numbers
          .computeIfAbsent(path, fresh -> new ArrayList<>())
          .add(value.isBoolean() ? value.asBoolean() ? "1" : "0" : value.asText());
    } else if (value.isArray()) {
      value.forEach(entry -> collect(entry, path, numbers));
    } else {
      value
          .properties()
          .forEach(entry -> collect(entry.getValue(), path + "." + entry.getKey(), numbers));
    }
  }
}
