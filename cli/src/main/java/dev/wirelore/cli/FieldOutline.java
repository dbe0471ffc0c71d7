package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.memo.FieldMemo;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.TextBuffer;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One packet's values in wire order, each as {@link Printable#inline} words it. All are written
 * once, as the fields come: the text of a member is a part of the text of its struct.
 */
final class FieldOutline implements FieldVisitor {
  private static final byte[] MASKED = "(masked)".getBytes(US_ASCII);
  private static final byte[] TRUE = "true".getBytes(US_ASCII);
  private static final byte[] FALSE = "false".getBytes(US_ASCII);
  private static final byte[] ZERO = "0.0".getBytes(US_ASCII);
  private static final Label NO_LABEL = new Label("");
  private final TextBuffer inline = new TextBuffer();
  /** The values of single bits, which a struct's text shows by their names alone. */
  private final TextBuffer bits = new TextBuffer();

  private final FieldMemo<Label> labels = new FieldMemo<>(field -> new Label(field.name()));
  private final IdentityHashMap<Member.Derived, Label> derivedLabels = new IdentityHashMap<>();
  private final Map<String, Label> alsoLabels = new HashMap<>();
  private final Item root = new Item();
  private Item[] items = new Item[0];
  private int count;
  private Item open = root;
  /** How many more bytes than characters the inline text has. */
  private int surplus;

  private final TextGlosses glosses = new TextGlosses();
  private int reported;
  private boolean masked;
  private @Nullable String doubt;

  /** A field's name, and the words for some values of its enum or flags. */
  static final class Label {
    private static final int MOST_VALUES = 128;
    final byte[] text;
    final int width;
    private final Map<Long, String> values = new HashMap<>();

    private Label(String name) {
      text = name.getBytes(UTF_8);
      width = name.length();
    }

    private String named(Type.Int type, Names names, long value) {
      String words = values.get(value);
      if (words == null) {
        String name = names.describe(value);
        words = (names.flags() ? "0x" + Long.toHexString(value) : plain(type, value))
            + (name == null ? "" : " (" + name + ")");
        if (values.size() < MOST_VALUES) {
          values.put(value, words);
        }
      }
      return words;
    }

    private static String plain(Type.Int type, long value) {
      if (type.bool() && value >>> 1 == 0) {
        return Boolean.toString(value == 1);
      }
      return type.unsigned64() ? Long.toUnsignedString(value) : Long.toString(value);
    }
  }

  /** One value. Those inside it follow it, up to the index {@code after}. Items are used again. */
  final class Item {
    Label label = NO_LABEL;
    boolean onWire;
    boolean array;
    /** Whether it is an array of numbers, which stays on one line however long it is. */
    boolean numbers;

    int after;
    int members;
    /** The length of the longest name among its members. */
    int widest;
    /** The length of a struct's or array's text, in characters. */
    int length;

    int startBit;
    int endBit;
    private Item parent = this;
    private TextBuffer text = inline;
    private int ordinal;
    private int from;
    private int to;

    void addTextTo(TextBuffer out) {
      out.add(text, from, to);
    }

    /** For a struct or array whose members take the place of its text. */
    void addRemarkTo(TextBuffer out) {
      out.add(Objects.requireNonNullElse(glosses.remark(ordinal), ""));
    }
  }

  Outcome read(Reading reading) {
    inline.cut(0);
    bits.cut(0);
    count = 0;
    surplus = 0;
    doubt = null;
    masked = reading.packet().origin().tags().contains(Origin.Tag.MASKED);
    open = root;
    root.members = 0;
    root.widest = 0;
    glosses.read(reading);
    reported = 0;
    Outcome outcome = reading.decode(this);
    addDerived(TextGlosses.ROOT);
    root.after = count;
    return outcome;
  }

  /** The whole body, whose first member has the index 0. It has no text. */
  Item root() {
    return root;
  }

  Item item(int index) {
    return items[index];
  }

  @Nullable
  String doubt() {
    return doubt;
  }

  private Item add(Label label, int start, int end) {
    if (count == items.length) {
      grow();
    }
    Item item = items[count++];
    item.label = label;
    item.onWire = true;
    item.after = count;
    item.members = 0;
    item.startBit = start;
    item.endBit = end;
    open.members++;
    open.widest = Math.max(open.widest, label.width);
    return item;
  }

  private void grow() {
    items = Arrays.copyOf(items, Math.max(64, count * 2));
    for (int i = count; i < items.length; i++) {
      items[i] = new Item();
    }
  }

  /** Adds an item whose text comes next. */
  private Item begin(Label label, int start, int end) {
    if (open != root) {
      introduce(label);
      if (!open.array) {
        inline.add(':');
        inline.add(' ');
      }
    }
    Item item = add(label, start, end);
    item.text = inline;
    item.from = inline.length();
    return item;
  }

  private void introduce(Label label) {
    if (open.array ? open.members > 0 : inline.length() > open.from + 1) {
      inline.add(',');
      inline.add(' ');
    }
    if (!open.array) {
      inline.add(label.text);
      surplus += label.text.length - label.width;
    }
  }

  private void write(String words, TextBuffer out) {
    int before = out.length();
    out.add(words);
    surplus += out == inline ? out.length() - before - words.length() : 0;
  }

  /** Ends a value's text with its name or the mark that it was not sent. */
  private void end(Item item, int ordinal) {
    String remark = glosses.remark(ordinal);
    if (remark != null) {
      write(remark, item.text);
    }
    item.to = item.text.length();
  }

  /** What notes derive comes after the last field of its struct. */
  private void addDerived(int struct) {
    for (Value value : glosses.derivedIn(struct)) {
      Item item = begin(alsoLabels.computeIfAbsent(value.name(), Label::new), 0, 0);
      item.onWire = false;
      write(value.shown(), inline);
      item.to = inline.length();
    }
  }

  private boolean hides(Field field, TextBuffer out) {
    boolean hidden = masked && field.mark() == Field.Mark.SECRET;
    if (hidden) {
      out.add(MASKED);
    }
    return hidden;
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    Label label = labels.get(field);
    Item item = type.bool() && type.bits() == 1 && open != root && !open.array
        ? beginBit(label, value != 0, start, end)
        : begin(label, start, end);
    if (!hides(field, item.text)) {
      whole(label, type, value, item.text);
    }
    end(item, reported++);
  }

  private Item beginBit(Label label, boolean set, int start, int end) {
    if (set) {
      introduce(label);
    }
    Item item = add(label, start, end);
    item.text = bits;
    item.from = bits.length();
    return item;
  }

  private void whole(Label label, Type.Int type, long value, TextBuffer out) {
    Names names = type.names();
    if (names != null) {
      write(label.named(type, names, value), out);
    } else if (type.bool() && value >>> 1 == 0) {
      out.add(value == 1 ? TRUE : FALSE);
    } else if (value < 0 && type.unsigned64()) {
      out.add(Long.toUnsignedString(value));
    } else {
      out.number(value);
    }
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    Item item = begin(labels.get(field), start, end);
    if (!hides(field, inline)) {
      if (Double.doubleToRawLongBits(value) == 0) {
        inline.add(ZERO);
      } else {
        inline.add(type.bits() == 32 ? Float.toString((float) value) : Double.toString(value));
      }
    }
    end(item, reported++);
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    Item item = begin(labels.get(field), start, end);
    if (!hides(field, inline)
        && !(type.codec().keepsAscii() && inline.quoteAscii(bytes, from, to))) {
      write(Printable.quote(type.codec().decode(bytes, from, to)), inline);
    }
    end(item, reported++);
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    Item item = begin(labels.get(field), start, end);
    if (!hides(field, inline)) {
      inline.hex(bytes, from, to);
    }
    end(item, reported++);
  }

  @Override
  public void derived(Member.Derived derived, long value) {
    Label label = derivedLabels.computeIfAbsent(derived, each -> new Label(each.name()));
    Item item = begin(label, 0, 0);
    item.onWire = false;
    whole(label, Facade.workedOut(derived.names()), value, inline);
    end(item, reported++);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    Item item = begin(labels.get(field), start, start);
    item.array = type instanceof Type.Array;
    item.numbers = type instanceof Type.Array array
        && (array.element() instanceof Type.Int || array.element() instanceof Type.Real);
    item.widest = 0;
    item.length = surplus - item.from;
    item.parent = open;
    item.ordinal = reported++;
    open = item;
    inline.add(item.array ? '[' : '{');
  }

  @Override
  public void leave(Field field, Type type, int end) {
    addDerived(open.ordinal);
    inline.add(open.array ? ']' : '}');
    end(open, open.ordinal);
    open.length += open.to - surplus;
    open.after = count;
    open.endBit = end;
    open = open.parent;
  }

  @Override
  public void doubt(String why) {
    doubt = why;
  }
}
