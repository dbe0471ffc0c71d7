package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The protocols in examples/, on traffic between programs that others wrote. */
@Timeout(300)
class RealProgramsTest {
  static final Path NODE_MODULES = Outside.ROOT.resolve("target/peers/node_modules");

  private static final Path MQTT = Outside.ROOT.resolve("examples/mqtt.wire");
  private static final Path MINECRAFT = Outside.ROOT.resolve("examples/minecraft.wire");

  /** Wireshark's names for the values in a record. It shows willMessage and password as text. */
  private static final Map<String, String> WIRESHARK = Map.ofEntries(
      entry("length", "len"),
      entry("duplicate", "dupflag"),
      entry("qos", "qos"),
      entry("retain", "retain"),
      entry("protocolName", "protoname"),
      entry("protocolLevel", "ver"),
      entry("hasUserName", "conflag.uname"),
      entry("hasPassword", "conflag.passwd"),
      entry("willRetain", "conflag.retain"),
      entry("willQos", "conflag.qos"),
      entry("hasWill", "conflag.willflag"),
      entry("cleanSession", "conflag.cleansess"),
      entry("keepAlive", "kalive"),
      entry("clientId", "clientid"),
      entry("willTopic", "willtopic"),
      entry("willMessage", "willmsg"),
      entry("userName", "username"),
      entry("password", "passwd"),
      entry("sessionPresent", "conack.flags.sp"),
      entry("returnCode", "conack.val"),
      entry("topic", "topic"),
      entry("filter", "topic"),
      entry("filters", "topic"),
      entry("packetId", "msgid"),
      entry("payload", "msg"),
      entry("maximumQos", "sub.qos"),
      entry("returnCodes", "suback.qos"));

  @TempDir
  Path folder;

  @Test
  void mqttAgreesWithWiresharksOwnDissector() throws Exception {
    Stream.of("mosquitto", "mosquitto_pub", "mosquitto_sub", "tshark").forEach(Outside::program);
    try (var loopback = new Loopback(folder)) {
      Path capture = mqttTraffic(loopback);
      Run run = decode(MQTT, loopback.port, capture);
      assertThat(run.each("/id").stream().distinct()).hasSize(14);

      var ours = new TreeMap<String, List<String>>();
      for (JsonNode record : run.records()) {
        gather("msgtype", record.get("id"), ours);
        gather("len", record.at("/header/length"), ours);
        if (record.get("name").asText().equals("Publish")) {
          Stream.of("duplicate", "qos", "retain")
              .forEach(flag -> gather(flag, record.get("header").get(flag), ours));
        }
        gather("", record.get("fields"), ours);
      }
      assertThat(ours.keySet()).containsAll(WIRESHARK.values());
      ours.get("passwd").replaceAll(hex -> new String(HexFormat.of().parseHex(hex), UTF_8));
      assertThat(ours).isEqualTo(dissected(capture, loopback.port, List.copyOf(ours.keySet())));
      assertEncodesBack(MQTT, loopback.port, capture, run);
      assertScoutFindsTheFrames(loopback.port, capture, run);
    }
  }

  private Path mqttTraffic(Loopback loopback) throws Exception {
    Path settings = Files.writeString(
        folder.resolve("mosquitto.conf"),
        "listener " + loopback.port
            + " 127.0.0.1\nallow_anonymous true\nlog_dest stderr\nlog_type all\n");
    byte[] large = new byte[70_000];
    new Random(1).nextBytes(large);
    Path payload = Files.write(folder.resolve("payload"), large);
    Loopback.Program broker = loopback.start("mosquitto", "-c", settings);
    broker.await(broker.err(), "running");
    Loopback.Program tcpdump = loopback.startCapture();
    Loopback.Program subscriber =
        mqttClient(loopback, "sub", "-i lamp -c -k 5 -q 2 -t home/# -t a/+ -U old/1 -U old/2 -C 4");
    broker.await(broker.err(), "Sending PINGRESP");
    mqttClient(loopback, "pub", "-i one -t home/küche -m 21.5 -r").succeed();
    mqttClient(
            loopback,
            "pub",
            "-i two -q 1 -t a/b -m on -u ann -P secret --will-topic gone --will-payload bye --will-qos 2 --will-retain")
        .succeed();
    mqttClient(loopback, "pub", "-i three -q 1 -t home/photo -f " + payload).succeed();
    mqttClient(loopback, "pub", "-i four -q 2 -t home/door -m open").succeed();
    subscriber.succeed();
    mqttClient(loopback, "sub", "-i lamp -c -t home/# --retained-only -C 1").succeed();
    return loopback.stopCapture(tcpdump);
  }

  private static Loopback.Program mqttClient(Loopback loopback, String kind, String args)
      throws Exception {
    return loopback.start("mosquitto_" + kind, (Object[])
        ("-h 127.0.0.1 -V mqttv311 -p " + loopback.port + " " + args).split(" "));
  }

  private static void gather(String name, JsonNode value, Map<String, List<String>> values) {
    if (value.isObject()) {
      value.fieldNames().forEachRemaining(member -> gather(member, value.get(member), values));
    } else if (value.isArray()) {
      value.forEach(entry -> gather(name, entry, values));
    } else {
      values
          .computeIfAbsent(WIRESHARK.getOrDefault(name, name), key -> new ArrayList<>())
          .add(value.isBoolean() ? Integer.toString(value.asInt()) : value.asText());
    }
  }

  /** Every value of each field, in the order of the capture. */
  private static Map<String, List<String>> dissected(Path capture, int port, List<String> fields)
      throws Exception {
    var args = new ArrayList<Object>(
        List.of("-n", "-r", capture, "-d", "tcp.port==" + port + ",mqtt", "-T", "json"));
    fields.forEach(field -> args.addAll(List.of("-e", "mqtt." + field)));
    var values = new TreeMap<String, List<String>>();
    for (JsonNode frame : Records.parse(Outside.run("tshark", args.toArray()))) {
      for (String field : fields) {
        for (JsonNode value : frame.at("/_source/layers/mqtt." + field)) {
          // Later releases write booleans as words.
          values
              .computeIfAbsent(field, key -> new ArrayList<>())
              .add(value.asText().replaceAll("^True$", "1").replaceAll("^False$", "0"));
        }
      }
    }
    return values;
  }

  @Test
  void minecraftAgreesWithWhatTheLibrarySent() throws Exception {
    Stream.of("node", "tshark").forEach(Outside::program);
    Outside.require(
        Files.isDirectory(NODE_MODULES.resolve("minecraft-protocol")),
        "npm's minecraft-protocol, as .ci/run installs it");
    try (var loopback = new Loopback(folder)) {
      Loopback.Program peers = loopback.start(
          "node", Outside.ROOT.resolve("cli/src/test/resources/minecraft-peers.js"), loopback.port);
      peers.await(peers.out(), "listening");
      Loopback.Program tcpdump = loopback.startCapture();
      try (var go = peers.process().getOutputStream()) {
        go.write('\n');
      }
      peers.succeed();
      Path capture = loopback.stopCapture(tcpdump);
      Run run = decode(MINECRAFT, loopback.port, capture);
      assertScoutFindsTheFrames(loopback.port, capture, run);

      List<JsonNode> sent =
          Outside.lines(peers.out()).stream().skip(1).map(Records::parse).toList();
      for (String side : List.of("client", "server")) {
        assertThat(run.records().stream()
                .filter(each -> each.get("from").asText().equals(side))
                .map(RealProgramsTest::asRead))
            .isEqualTo(sent.stream()
                .filter(each -> each.get("from").asText().equals(side))
                .map(RealProgramsTest::asSent)
                .toList());
      }
      assertThat(run.each("/name"))
          .containsAll(Run.of(
                  "list",
                  "--format",
                  "jsonl",
                  "--game",
                  "minecraft",
                  "--defs",
                  MINECRAFT.toString())
              .each("/name"));
      assertThat(run.records().stream()
              .filter(each -> each.at("/header/dataLength").asInt() > 0)
              .map(each -> each.get("name").asText()))
          .contains("LoginSuccess", "null");
      assertEncodesBack(MINECRAFT, loopback.port, capture, run);
    }
  }

  /** The phase, the id, and the values in their order; in play, the body. */
  private static List<String> asRead(JsonNode record) {
    String phase = List.of("handshaking", "status", "login", "play")
        .get(record.at("/state/phase").asInt());
    var values = new ArrayList<>(List.of(
        phase,
        HexFormat.of().toHexDigits((byte) record.get("id").asInt()),
        record.path("rest").asText()));
    record.get("fields").forEach(value -> values.add(value.asText()));
    return values;
  }

  private static List<String> asSent(JsonNode sent) {
    String phase = sent.get("phase").asText();
    String plain = sent.get("plain").asText();
    var values = new ArrayList<>(
        List.of(phase, plain.substring(0, 2), phase.equals("play") ? plain.substring(2) : ""));
    if (!phase.equals("play")) {
      sent.get("params").fieldNames().forEachRemaining(name -> {
        JsonNode value = sent.get("params").get(name);
        // The library gives a long as its two halves, and passes values that only later versions
        // send.
        if (name.equals("time")) {
          values.add(
              Long.toString(value.get(0).asLong() << 32 | value.get(1).asLong() & 0xFFFF_FFFFL));
        } else if (!List.of("properties", "signature", "playerUUID").contains(name)) {
          values.add(value.asText());
        }
      });
    }
    if (sent.get("name").asText().equals("login_plugin_response")) {
      values.add(Boolean.toString(sent.get("params").has("data")));
    }
    return values;
  }

  private static Run decode(Path protocol, int port, Path capture) {
    Run run = Run.decode("--defs", protocol, "--port", port, "--show-secrets", capture);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.records()).noneMatch(record -> record.has("doubt") || record.has("error"));
    return run;
  }

  private static void assertScoutFindsTheFrames(int port, Path capture, Run declared)
      throws IOException {
    Run found = ScoutFramesTest.decodedByDraft(capture, port);
    assertThat(found.each("/hex")).isEqualTo(declared.each("/hex"));
    assertThat(found.each("/id")).isEqualTo(declared.each("/id"));
  }

  /** What each side of each connection sent, as tshark sees it, must be what its records encode to. */
  private static void assertEncodesBack(Path protocol, int port, Path capture, Run run)
      throws Exception {
    var sent = new LinkedHashMap<String, String>();
    Outside.run(
            "tshark",
            "-n",
            "-r",
            capture,
            "-Y",
            "tcp.len > 0 && !tcp.analysis.retransmission",
            "-T",
            "fields",
            "-e",
            "tcp.stream",
            "-e",
            "tcp.dstport",
            "-e",
            "tcp.payload")
        .lines()
        .map(line -> line.split("\t"))
        .forEach(row -> sent.merge(
            row[0] + " " + row[1].equals(Integer.toString(port)), row[2], String::concat));
    List<JsonNode> records = run.records();
    for (String input : List.of(run.out(), run.out().replaceAll(",\"hex\":\"\\w*\"", ""))) {
      Run encoded = Run.withInput(input, "encode", "--defs", protocol.toString(), "-");
      assertThat(encoded.err()).isEmpty();
      List<String> packets = encoded.out().lines().toList();
      var built = new LinkedHashMap<String, String>();
      for (int i = 0; i < records.size(); i++) {
        built.merge(
            records.get(i).get("stream") + " " + records.get(i).get("from"),
            packets.get(i),
            String::concat);
      }
      assertThat(built.values()).containsExactlyInAnyOrderElementsOf(sent.values());
    }
  }
}
