package dev.wirelore.workbench;

import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One value of a packet, on the wire or derived, with what the layout's notes say of it.
 *
 * @param path as in {@code targets[0].id}
 * @param node null for what a note derives
 * @param plain as JSON would hold it; null for a struct, an array or a masked secret
 * @param label its name in a table
 */
record Entry(
    String path,
    int depth,
    Type type,
    @Nullable Node node,
    @Nullable Object plain,
    @Nullable String label,
    boolean unsent) {
  private static final Pattern DIGITS = Pattern.compile("-?\\d{1,15}(\\.\\d{1,20})?");

  /** Every value in order, each struct or array before what it holds. */
  static List<Entry> all(Reading reading, Tree tree) {
    var walk = new Walk(reading);
    walk.wire(tree.root(), "", 0, false);
    return walk.entries;
  }

  static boolean isMasked(Reading reading) {
    return reading.packet().origin().tags().contains(Origin.Tag.MASKED);
  }

  private static boolean isScalar(Type type) {
    return !(type instanceof Type.Struct || type instanceof Type.Array);
  }

  boolean isScalar() {
    return isScalar(type);
  }

  @Nullable
  Field field() {
    return node == null ? null : node.field();
  }

  /** The value alone: text in quotes, and a number in decimal. */
  String text() {
    if (plain == null) {
      return isScalar() ? "(masked)" : "";
    }
    return type instanceof Type.Text ? Printable.quote(plain.toString()) : plain.toString();
  }

  /** What stands in brackets after the value, or null. */
  @Nullable
  String words() {
    if (unsent) {
      return "not sent";
    }
    if (label != null) {
      return Printable.escape(label);
    }
    return type instanceof Type.Int whole && whole.names() != null && plain instanceof Number bits
        ? whole.names().describe(bits.longValue())
        : null;
  }

  boolean isFlags() {
    return type instanceof Type.Int whole
        && whole.names() != null
        && whole.names().flags();
  }

  /** Whether it has a place on an axis: a finite number, a boolean, or a number written as text. */
  boolean isPlottable() {
    return !unsent
        && (plain instanceof Number number
            ? Double.isFinite(number.doubleValue())
            : plain instanceof Boolean
                || type instanceof Type.Text
                    && plain instanceof String text
                    && DIGITS.matcher(text).matches());
  }

  /** NaN unless it is plottable. */
  double number() {
    return isPlottable() ? number(plain) : Double.NaN;
  }

  /** A float goes by its decimal form, so that a plot shows the number that the table does. */
  static double number(@Nullable Object plain) {
    if (plain instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    if (plain instanceof Float
        || plain instanceof String text && DIGITS.matcher(text).matches()) {
      return Double.parseDouble(plain.toString());
    }
    return plain instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private static final class Walk {
    final List<Entry> entries = new ArrayList<>();
    private final boolean masked;
    private final Map<String, String> labels;
    private final Set<String> unsent = new HashSet<>();
    private final Map<String, List<Value>> derivedByStruct = new HashMap<>();

    Walk(Reading reading) {
      Glosses glosses = Glosses.of(reading);
      masked = isMasked(reading);
      labels = glosses.labels();
      glosses.unsent().forEach(value -> unsent.add(value.path()));
      for (Value value : glosses.derived()) {
        String path = value.path();
        derivedByStruct
            .computeIfAbsent(
                path.substring(0, Math.max(0, path.lastIndexOf('.'))), key -> new ArrayList<>())
            .add(value);
      }
    }

    void wire(Node parent, String path, int depth, boolean insideUnsent) {
      List<Node> children = parent.children();
      for (int i = 0; i < children.size(); i++) {
        Node node = children.get(i);
        String own = parent.type() instanceof Type.Array
            ? path + "[" + i + "]"
            : path.isEmpty() ? node.name() : path + "." + node.name();
        Field field = node.field();
        boolean scalar = isScalar(node.type());
        boolean hidden = masked && field != null && field.mark() == Field.Mark.SECRET;
        boolean absent = insideUnsent || unsent.contains(own);
        Object plain = scalar && !hidden ? node.value() : null;
        entries.add(new Entry(own, depth, node.type(), node, plain, labels.get(own), absent));
        if (!scalar) {
          wire(node, own, depth + 1, absent);
        }
      }
      derivedByStruct.getOrDefault(path, List.of()).forEach(value -> derived(value, depth));
    }

    private void derived(Value value, int depth) {
      String path = value.path();
      Object plain = isScalar(value.type()) ? value.plain() : null;
      entries.add(new Entry(path, depth, value.type(), null, plain, value.label(), false));
      value.children().forEach(child -> derived(child, depth + 1));
    }
  }
}
