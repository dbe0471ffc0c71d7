package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One packet as the page draws it. Values go as text, since JavaScript's numbers hold only 53 bits. */
final class PacketView {
  private static final int MOST_FIELDS = 10_000;

  private PacketView() {}

  static Object of(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    List<Entry> entries = Entry.all(reading, tree);
    Map<String, @Nullable Object> view = Rows.of(reading);
    view.put("game", packet.game().name());
    view.put("patch", reading.codec().patch());
    view.put("hex", HexFormat.of().formatHex(packet.bytes()));
    view.put("bodyStart", packet.bodyStart());
    view.put("bodyEnd", packet.bodyEnd());
    view.put("restStart", tree.outcome().restStart());
    view.put("tags", packet.origin().tags().stream().map(Origin.Tag::key).toList());
    view.put("context", context(packet));
    view.put(
        "fields", entries.stream().limit(MOST_FIELDS).map(PacketView::field).toList());
    view.put("moreFields", Math.max(0, entries.size() - MOST_FIELDS));
    return view;
  }

  /** The header and the variables of a declared frame, each as its name and value. */
  private static List<String> context(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null || !(packet.game() instanceof DeclaredGame)
        ? List.of()
        : Stream.of(Headers.shown(packet), framed.shownState())
            .flatMap(values -> values.entrySet().stream())
            .map(entry -> entry.getKey() + " " + Json.write(entry.getValue()))
            .toList();
  }

  private static Object field(Entry entry) {
    Node node = entry.node();
    Field field = entry.field();
    String path = entry.path();
    String words = entry.words();
    Map<String, @Nullable Object> view = Json.object();
    view.put("path", path.replace("]", "").replace('[', '.'));
    view.put("label", path.substring(Math.max(path.lastIndexOf('.') + 1, path.lastIndexOf('['))));
    view.put("depth", entry.depth());
    view.put("type", field == null ? "derived" : OffsetTable.describe(entry.type()));
    view.put("start", node == null ? 0 : node.start());
    view.put("end", node == null ? 0 : node.end());
    view.put("msb", node != null && fillsFromHighestBit(node));
    view.put(
        "shown", entry.isScalar() ? text(entry) + (words == null ? "" : " (" + words + ")") : "");
    view.put("value", editable(entry));
    view.put("isText", entry.type() instanceof Type.Text);
    view.put("unsent", entry.unsent());
    view.put("doc", field == null ? "" : field.doc());
    view.put("unknown", field != null && field.unknown());
    return view;
  }

  private static String text(Entry entry) {
    return entry.isFlags() && entry.plain() instanceof Number bits
        ? "0x" + Long.toHexString(bits.longValue())
        : entry.text();
  }

  /** What an edit starts from. Null for what the encoder works out itself. */
  private static @Nullable String editable(Entry entry) {
    Node node = entry.node();
    Field field = entry.field();
    if (node == null || field == null || field.counts() || !entry.isScalar()) {
      return null;
    }
    return entry.isFlags()
        ? "0x" + Long.toHexString(node.number())
        : node.value().toString();
  }

  private static boolean fillsFromHighestBit(Node node) {
    return node.type() instanceof Type.Int whole
        ? whole.coding() == Type.Coding.BITS && whole.bigEndian()
        : node.children().stream().anyMatch(PacketView::fillsFromHighestBit);
  }
}
