package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Collector;
import dev.wirelore.core.internal.gloss.Glosses;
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
  private static final byte[] COMMA = ", ".getBytes(US_ASCII);
  private static final byte[] COLON = ": ".getBytes(US_ASCII);
  private static final byte[] NOTHING = {};
  private static final Label NO_LABEL = new Label("");
  private final TextBuffer inline = new TextBuffer();
  /** The values of single bits, which a struct's text shows by their names alone. */
  private final TextBuffer bits = new TextBuffer();

  /** The values that notes derive, which are known only after the last field. */
  private final TextBuffer derived = new TextBuffer();

  private final FieldMemo<Label> labels = new FieldMemo<>(field -> new Label(field.name()));
  private final IdentityHashMap<Member.Derived, Label> derivedLabels = new IdentityHashMap<>();
  private final Map<String, Label> alsoLabels = new HashMap<>();
  private final Item root = new Item();

  /** Each field stands at its {@link Value#ordinal}. */
  private Item[] items = new Item[0];

  private int count;
  private Item open = root;
  /** How many more bytes than characters the inline text has. */
  private int surplus;

  private @Nullable Collector collector;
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

  /** One value. Items are used again. */
  final class Item {
    Label label = NO_LABEL;
    boolean onWire;
    boolean array;
    /** Whether it is an array of numbers, which stays on one line however long it is. */
    boolean numbers;

    @Nullable
    Item firstMember;

    @Nullable
    Item next;

    int members;
    /** The length of the longest name among its members. */
    int widest;
    /** The length of a struct's or array's text, in characters. */
    int length;

    int startBit;
    int endBit;
    private Item parent = this;
    private TextBuffer text = inline;
    private Item lastMember = this;
    private @Nullable String remark;

    /** Whether notes add to its text, which is then put together as it is printed. */
    private boolean annotated;

    private int from;
    private int to;

    void addTextTo(TextBuffer out) {
      int at = from;
      boolean hasText = to - from > 2;
      for (Item member = annotated ? firstMember : null; member != null; member = member.next) {
        if (member.text == derived) {
          out.add(text, at, to - 1);
          at = to - 1;
          out.add(hasText ? COMMA : NOTHING);
          out.add(member.label.text);
          out.add(COLON);
          member.addTextTo(out);
          hasText = true;
        } else if (member.annotated && member.text == inline) {
          out.add(text, at, member.from);
          member.addTextTo(out);
          at = member.to;
        }
      }
      out.add(text, at, to);
      addRemarkTo(out);
    }

    private void lengthen(int characters) {
      annotated = true;
      length += characters;
      if (text == inline && parent != this) {
        parent.lengthen(characters);
      }
    }

    /** For a struct or array whose members take the place of its text. */
    void addRemarkTo(TextBuffer out) {
      if (remark != null) {
        out.add(remark);
      }
    }
  }

  Outcome read(Reading reading) {
    inline.cut(0);
    bits.cut(0);
    derived.cut(0);
    count = 0;
    surplus = 0;
    doubt = null;
    masked = reading.packet().origin().tags().contains(Origin.Tag.MASKED);
    open = root;
    root.members = 0;
    root.widest = 0;
    root.firstMember = null;
    collector = Glosses.collector(reading);
    Outcome outcome = reading.decode(this);
    if (collector != null && outcome.error() == null) {
      annotate(Glosses.of(collector, reading));
    }
    return outcome;
  }

  /** The whole body. It has no text. */
  Item root() {
    return root;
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
    item.members = 0;
    item.firstMember = null;
    item.next = null;
    item.remark = null;
    item.annotated = false;
    item.parent = open;
    if (open.members == 0) {
      open.firstMember = item;
    } else {
      open.lastMember.next = item;
    }
    open.lastMember = item;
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
    surplus += out == bits ? 0 : out.length() - before - words.length();
  }

  private static void end(Item item) {
    item.to = item.text.length();
  }

  private void annotate(Glosses glosses) {
    for (Value value : glosses.labelled()) {
      remark(value, " (" + Printable.escape(String.valueOf(value.label())) + ")");
    }
    for (Value value : glosses.unsent()) {
      remark(value, " (not sent)");
    }
    glosses.derived().forEach(this::addDerived);
  }

  private void remark(Value value, String remark) {
    Item item = value.isOnWire() ? items[value.ordinal()] : null;
    if (item != null && item.remark == null) {
      item.remark = remark;
      item.lengthen(remark.length());
    }
  }

  /** What notes derive comes after the last field of its struct. */
  private void addDerived(Value value) {
    int struct = Objects.requireNonNull(value.parent()).ordinal();
    open = struct == Value.NO_ORDINAL ? root : items[struct];
    boolean hasText =
        open.to - open.from > 2 || open.members > 0 && open.lastMember.text == derived;
    Item item = add(alsoLabels.computeIfAbsent(value.name(), Label::new), 0, 0);
    item.onWire = false;
    item.text = derived;
    item.from = derived.length();
    surplus = 0;
    show(value);
    end(item);
    open.lengthen((hasText ? COMMA.length : 0)
        + item.label.width
        + COLON.length
        + item.to
        - item.from
        - surplus);
  }

  /** As {@link Value#shown}, but with no string made for a struct or for plain text. */
  private void show(Value value) {
    boolean array = value.type() instanceof Type.Array;
    if (array || value.type() instanceof Type.Struct) {
      derived.add(array ? '[' : '{');
      for (int i = 0; i < value.children().size(); i++) {
        Value member = value.children().get(i);
        derived.add(i == 0 ? NOTHING : COMMA);
        if (!array) {
          write(member.name(), derived);
          derived.add(COLON);
        }
        show(member);
      }
      derived.add(array ? ']' : '}');
    } else if (!(value.type() instanceof Type.Text text
        && value.label() == null
        && text.codec().keepsAscii()
        && derived.quoteAscii(value.bytes(), 0, value.bytes().length))) {
      write(value.shown(), derived);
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
    if (collector != null) {
      collector.number(field, type, value, start, end);
    }
    Label label = labels.get(field);
    Item item = type.bool() && type.bits() == 1 && open != root && !open.array
        ? beginBit(label, value != 0, start, end)
        : begin(label, start, end);
    if (!hides(field, item.text)) {
      whole(label, type, value, item.text);
    }
    end(item);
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
    if (collector != null) {
      collector.real(field, type, value, start, end);
    }
    Item item = begin(labels.get(field), start, end);
    if (!hides(field, inline)) {
      if (Double.doubleToRawLongBits(value) == 0) {
        inline.add(ZERO);
      } else {
        inline.add(type.bits() == 32 ? Float.toString((float) value) : Double.toString(value));
      }
    }
    end(item);
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    if (collector != null) {
      collector.text(field, type, bytes, from, to, start, end);
    }
    Item item = begin(labels.get(field), start, end);
    if (!hides(field, inline)
        && !(type.codec().keepsAscii() && inline.quoteAscii(bytes, from, to))) {
      write(Printable.quote(type.codec().decode(bytes, from, to)), inline);
    }
    end(item);
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    if (collector != null) {
      collector.blob(field, type, bytes, from, to, start, end);
    }
    Item item = begin(labels.get(field), start, end);
    if (!hides(field, inline)) {
      inline.hex(bytes, from, to);
    }
    end(item);
  }

  @Override
  public void derived(Member.Derived let, long value) {
    if (collector != null) {
      collector.derived(let, value);
    }
    Label label = derivedLabels.computeIfAbsent(let, each -> new Label(each.name()));
    Item item = begin(label, 0, 0);
    item.onWire = false;
    whole(label, Facade.workedOut(let.names()), value, inline);
    end(item);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    if (collector != null) {
      collector.enter(field, type, start, inner);
    }
    Item item = begin(labels.get(field), start, start);
    item.array = type instanceof Type.Array;
    item.numbers = type instanceof Type.Array array
        && (array.element() instanceof Type.Int || array.element() instanceof Type.Real);
    item.widest = 0;
    item.length = surplus - item.from;
    open = item;
    inline.add(item.array ? '[' : '{');
  }

  @Override
  public void leave(Field field, Type type, int end) {
    if (collector != null) {
      collector.leave(field, type, end);
    }
    inline.add(open.array ? ']' : '}');
    end(open);
    open.length += open.to - surplus;
    open.endBit = end;
    open = open.parent;
  }

  @Override
  public void doubt(String why) {
    doubt = why;
  }
}
