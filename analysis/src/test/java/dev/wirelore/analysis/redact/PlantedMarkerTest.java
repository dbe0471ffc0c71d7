package dev.wirelore.analysis.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.syntax.Exposure;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.RandomValues;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plants a marker in every text and blob of every built-in layout, and looks for it in the copy. */
class PlantedMarkerTest {
  private static final int ROUNDS = 4;

  /** Random numbers could spell the marker, or the part of it that fits a short field. */
  private static final int SHORTEST_SURE = 4;

  private final UnaryOperator<Reading> copier = new Redactor(false).newCopier();
  private final Random random = new Random(13);
  private final Set<String> faults = new TreeSet<>();
  private String marker;
  private int planted;
  private int kept;

  @ParameterizedTest
  @CsvSource({"habbo, zqxj", "conquer, zqxj", "ffxi, zqxj", "habbo, 5551234", "conquer, 5551234"})
  void noMarkerIsLeftOutsidePublicFieldsAndEveryCopyDecodes(String game, String marker) {
    this.marker = marker;
    Protocol protocol = Definitions.builtIn().protocol(game);
    for (Patch patch : protocol.patches()) {
      Codec codec = protocol.codec(patch);
      for (Sender sender : Sender.values()) {
        for (Layout layout : codec.layouts(sender)) {
          int checked = 0;
          for (int tries = 0; layout.known() && checked < ROUNDS; tries++) {
            assertThat(tries).as(layout.title()).isLessThan(200);
            checked += check(game, codec, layout) ? 1 : 0;
          }
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(planted).isGreaterThan(300);
    assertThat(kept).as("markers that stayed in public fields").isPositive();
  }

  /** False if these values make no packet. */
  private boolean check(String game, Codec codec, Layout layout) {
    byte[] plain = codec.encode(layout, RandomValues.of(layout, random), null);
    Node root = Tree.decode(layout, plain, 0, plain.length, 0).root();
    byte[] body = codec.encode(layout, withMarkers(root), null);
    Packet packet;
    try {
      packet = Games.named(game)
          .framing(codec.patch())
          .frame(layout.id(), layout.sender(), Map.of(), body);
    } catch (PacketException e) {
      // A random number may hold the byte that ends a frame.
      return false;
    }
    Reading safe;
    try {
      safe = copier.apply(new Reading(1, packet, codec, layout));
    } catch (PacketException e) {
      faults.add(layout.title() + " was left out: " + e.getMessage());
      return true;
    }
    Tree tree = safe.tree();
    if (tree.outcome().error() != null) {
      faults.add(layout.title() + " does not decode: " + tree.outcome().error());
      return true;
    }
    codec.encode(layout, tree.root().fields(), null);
    byte[] bytes = safe.packet().bytes().clone();
    search(tree.root(), CodecInternals.get().declared(codec, layout), layout.title(), bytes);
    if (new String(bytes, ISO_8859_1).contains(marker)) {
      faults.add(layout.title() + " keeps the marker in its bytes");
    }
    return true;
  }

  private Map<String, Object> withMarkers(Node struct) {
    var values = new LinkedHashMap<String, Object>();
    for (Node child : struct.children()) {
      if (child.field() != null) {
        values.put(child.name(), marked(child, child.field()));
      }
    }
    return values;
  }

  private Object marked(Node node, Field field) {
    if (node.type() instanceof Type.Struct) {
      return withMarkers(node);
    }
    if (node.type() instanceof Type.Array) {
      return node.children().stream().map(entry -> marked(entry, field)).toList();
    }
    // A text that a condition compares must keep the value that the rest was made for.
    if (node.type() instanceof Type.Text text && field.slot() < 0) {
      planted++;
      int size = node.value().toString().length();
      if (text.extent() instanceof Extent.Fixed fixed) {
        return marker.substring(0, Math.min(marker.length(), fixed.count()));
      }
      return repeated(
          text.extent() instanceof Extent.Counted ? size : Math.max(size, marker.length()));
    }
    if (node.type() instanceof Type.Blob blob && !field.name().equals("unknownEntries")) {
      planted++;
      int size = node.value().toString().length() / 2;
      boolean free = blob.extent() instanceof Extent.Prefixed;
      return HexFormat.of().formatHex(repeated(free ? marker.length() : size).getBytes(ISO_8859_1));
    }
    return node.value();
  }

  private String repeated(int length) {
    return marker.repeat(length).substring(0, length);
  }

  /** Wipes the public fields from the bytes, and notes any other that holds a part of the marker. */
  private void search(Node node, Declared declared, String path, byte[] bytes) {
    Field field = node.field();
    if (field != null && mayStay(declared, field)) {
      kept += holdsMarker(node) ? 1 : 0;
      Arrays.fill(bytes, node.start() / 8, node.end() / 8, (byte) 0);
      return;
    }
    if (holdsMarker(node)) {
      faults.add(path + " keeps the marker");
    }
    node.children().forEach(child -> search(child, declared, path + "." + child.name(), bytes));
  }

  private boolean holdsMarker(Node node) {
    String start = marker.substring(0, SHORTEST_SURE);
    if (node.type() instanceof Type.Blob) {
      return node.value().toString().contains(HexFormat.of().formatHex(start.getBytes(ISO_8859_1)));
    }
    return node.type() instanceof Type.Text && node.value().toString().contains(start);
  }

  private boolean mayStay(Declared declared, Field field) {
    var hints = declared.hints(field);
    return hints.exposure().kind() == Exposure.Kind.PUBLIC
        || Character.isDigit(marker.charAt(0))
            && (hints.digits() || hints.exposure().showsNumber(Long.parseLong(marker)));
  }
}
