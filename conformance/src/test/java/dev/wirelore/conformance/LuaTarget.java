package dev.wirelore.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Tree;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The generated dissector, in tshark. It only reads, so there are no bytes to compare. */
final class LuaTarget implements Target {
  private static final int PORT = 4000;

  @Override
  public void run(Suite suite, Path folder, Differences differences) throws Exception {
    List<Sample> samples = suite.numbered();
    Pcap pcap = new Pcap(PORT, false);
    var frameNumbers = new ArrayList<Integer>();
    for (Sample sample : samples) {
      Packet packet = sample.reading().packet();
      // A connection for each, so that one that is cut wrongly spoils no other.
      pcap.handshake();
      sample
          .before()
          .forEach(earlier -> pcap.send(earlier.sender(), earlier.framing().wire(earlier)));
      pcap.send(packet.sender(), packet.framing().wire(packet));
      frameNumbers.add(pcap.packets.size());
    }
    String protocol = suite.codec().protocol().name();
    Path printer = folder.resolve("print-fields.lua");
    try (InputStream script = LuaTarget.class.getResourceAsStream("print-fields.lua")) {
      Files.copy(script, printer);
    }
    String shown = Outside.run(
        "tshark",
        "-n",
        "-V",
        "-X",
        "lua_script:" + Generators.wireshark(suite.codec(), Set.of(PORT), folder),
        "-X",
        "lua_script:" + printer,
        "-o",
        protocol + ".secrets:TRUE",
        "-r",
        Files.write(folder.resolve("samples.pcap"), pcap.bytes()));
    var frames = new HashMap<Integer, Map<String, List<String>>>();
    shown
        .lines()
        .filter(line -> line.startsWith("field\t"))
        .map(line -> line.split("\t", -1))
        .forEach(cells -> frames
            .computeIfAbsent(Integer.parseInt(cells[1]), fresh -> new TreeMap<>())
            // A name that has several types gets a filter for each, told apart by underscores.
            .computeIfAbsent(cells[2].replaceAll("_+$", ""), fresh -> new ArrayList<>())
            .add(cells[3]));
    for (int i = 0; i < samples.size(); i++) {
      compare(
          samples.get(i),
          protocol,
          frames.getOrDefault(frameNumbers.get(i), Map.of()),
          differences);
    }
  }

  private static void compare(
      Sample sample, String protocol, Map<String, List<String>> shown, Differences differences) {
    Tree tree = sample.reading().tree();
    differences.compare(sample, "Lua's errors", List.of(), texts(shown.get("_ws.lua.error")));
    List<String> errors = texts(shown.get(protocol + ".error"));
    if (tree.outcome().error() != null || !errors.isEmpty()) {
      differences.compare(
          sample,
          "an error (" + tree.outcome().error() + "; " + errors + ")",
          tree.outcome().error() != null,
          !errors.isEmpty());
      return;
    }
    String name = sample.reading().layout().name();
    differences.compare(sample, "name", List.of(name), texts(shown.get(protocol + ".name")));
    String root = protocol + "." + name;
    var expected = new TreeMap<String, List<Node>>();
    collect(tree.root(), root, Map.of(), expected);
    shown.keySet().stream()
        .filter(path -> path.startsWith(root + ".") && !expected.containsKey(path))
        .forEach(path -> differences.add(sample, path + " is shown but was not read"));
    expected.forEach((path, nodes) -> {
      List<String> values = shown.getOrDefault(path, List.of());
      // A derived value is for wirelore's own display, so a dissector may leave it out.
      if (nodes.get(0).field() != null || !values.isEmpty()) {
        differences.compare(sample, path + " occurrences", nodes.size(), values.size());
      }
      for (int i = 0; i < Math.min(nodes.size(), values.size()); i++) {
        compare(sample, path, nodes.get(i), values.get(i), differences);
      }
    });
  }

  /** {@code around} gives the paths of the structs that a node lies in. One that recurs keeps its first filters. */
  private static void collect(
      Node node, String path, Map<String, String> around, Map<String, List<Node>> leaves) {
    if (node.type() instanceof Type.Struct struct) {
      var within = new HashMap<>(around);
      String own =
          node.field() == null ? path : within.computeIfAbsent(struct.name(), first -> path);
      node.children().forEach(child -> collect(child, own + "." + child.name(), within, leaves));
    } else if (node.type() instanceof Type.Array) {
      node.children().forEach(entry -> collect(entry, path, around, leaves));
    } else {
      leaves
          .computeIfAbsent(path.replaceAll("_+$", ""), fresh -> new ArrayList<>())
          .add(node);
    }
  }

  private static void compare(
      Sample sample, String path, Node node, String shown, Differences differences) {
    if (node.type() instanceof Type.Int) {
      Object value = node.value() instanceof Boolean ? node.number() : node.value();
      differences.compare(sample, path, value.toString(), shown);
    } else if (node.type() instanceof Type.Real) {
      String number = shown.replaceAll("-?nan", "NaN").replace("inf", "Infinity");
      differences.compare(
          sample, path, ((Number) node.value()).doubleValue(), Double.valueOf(number));
    } else if (node.type() instanceof Type.Text) {
      String value = (String) node.value();
      if (value.codePoints().noneMatch(LuaTarget::isUndecodable)) {
        // Wireshark's strings cannot hold a zero.
        differences.compare(
            sample, path, value.replaceAll("\0+\\z", "").replace('\0', '␀'), text(shown));
      }
    } else {
      differences.compare(sample, path, node.value(), shown);
    }
  }

  /** Each program has its own way to show bytes that are no text. */
  private static boolean isUndecodable(int character) {
    return character == 0xFFFD || Character.getType(character) == Character.SURROGATE;
  }

  private static String text(String hex) {
    return new String(HexFormat.of().parseHex(hex), UTF_8);
  }

  private static List<String> texts(@Nullable List<String> hex) {
    return hex == null ? List.of() : hex.stream().map(LuaTarget::text).toList();
  }

  @Override
  public String toString() {
    return "the dissector";
  }
}
