package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.engine.Bits;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the notes of its layout say about one packet. A damaged packet has none of this. */
public final class Glosses {
  /** The value of an entity that labels its id. */
  public static final String NAME = "name";

  private static final Glosses NONE = new Glosses(null, Lore.NONE, 0, Purpose.SHOWING);

  private final @Nullable Glossary glossary;
  private final Lore lore;
  private final long number;
  private final Purpose purpose;
  private final List<Value> labelled = new ArrayList<>();
  private final List<Value> unsent = new ArrayList<>();
  private final List<Value> derived = new ArrayList<>();
  private final List<Value> unsplit = new ArrayList<>();
  private final List<Sighting> sightings = new ArrayList<>();
  private @Nullable Coverage coverage;
  private int reread;

  private enum Purpose {
    SHOWING,
    NAMING,
    LISTING,
    JUDGING
  }

  /** An entity, with the values that one packet gives it. */
  public record Sighting(long id, Map<String, Value> values) {
    /** Null where the packet gives none. */
    public @Nullable String name() {
      Value name = values.get(NAME);
      String text = name == null ? null : name.text();
      return text == null || text.isEmpty() ? null : text;
    }
  }

  /**
   * The values on the wire, by {@link Value#ordinal}, that notes explain.
   *
   * @param named those that have a table or a second name
   * @param split those that were read again as another type
   */
  public record Coverage(BitSet named, BitSet split, BitSet unsplit) {}

  private Glosses(@Nullable Glossary glossary, Lore lore, long number, Purpose purpose) {
    this.glossary = glossary;
    this.lore = lore;
    this.number = number;
    this.purpose = purpose;
  }

  public static Glosses of(Reading reading) {
    return of(reading, Purpose.SHOWING);
  }

  /** The entities that a packet tells of, without the values that it did not send. */
  public static List<Sighting> sightings(Reading reading) {
    Glossary glossary = glossary(reading);
    return glossary != null && glossary.hasEntities()
        ? of(reading, Purpose.LISTING).sightings
        : List.of();
  }

  public static Coverage coverage(Reading reading) {
    Glosses glosses = of(reading, Purpose.JUDGING);
    Coverage coverage = glosses.coverage;
    if (coverage == null) {
      return new Coverage(new BitSet(), new BitSet(), new BitSet());
    }
    glosses.unsplit.forEach(value -> mark(value, coverage.unsplit()));
    return coverage;
  }

  private static void mark(Value value, BitSet ordinals) {
    if (value.isOnWire() && value.ordinal != Value.NO_ORDINAL) {
      ordinals.set(value.ordinal);
      value.children.forEach(child -> mark(child, ordinals));
    }
  }

  /** As {@link #sightings}, but sure to hold only their names. */
  static List<Sighting> namings(Reading reading) {
    return of(reading, Purpose.NAMING).sightings;
  }

  static @Nullable Glossary glossary(Reading reading) {
    Layout layout = reading.layout();
    return layout == null
        ? null
        : CodecInternals.get().declared(reading.codec(), layout).glossary();
  }

  /** For a caller that decodes the packet anyway. Null if there is nothing to show. */
  public static @Nullable Collector collector(Reading reading) {
    return collector(reading, Purpose.SHOWING);
  }

  private static @Nullable Collector collector(Reading reading, Purpose purpose) {
    Glossary whole = glossary(reading);
    Layout layout = reading.layout();
    if (whole == null || layout == null || reading.packet().damage() != null) {
      return null;
    }
    Glossary glossary = purpose == Purpose.SHOWING
        ? whole.forShowing()
        : purpose == Purpose.NAMING ? whole.forNaming() : whole;
    if (glossary.isEmpty()) {
      return null;
    }
    var root = new Value("", layout.body(), null);
    root.rules = glossary.rules;
    return new Collector(glossary, root, purpose == Purpose.LISTING);
  }

  private static Glosses of(Reading reading, Purpose purpose) {
    Collector collector = collector(reading, purpose);
    if (collector == null) {
      return NONE;
    }
    Packet packet = reading.packet();
    var decoder = new Decoder(
        (Type.Struct) collector.root.type,
        packet.bytes(),
        packet.bodyStart(),
        packet.bodyEnd(),
        Framed.context(packet, reading.codec()),
        collector);
    return decoder.decode(0).error() == null ? of(collector, reading, purpose) : NONE;
  }

  /** Once the collector has been shown the whole packet. */
  public static Glosses of(Collector collector, Reading reading) {
    return of(collector, reading, Purpose.SHOWING);
  }

  private static Glosses of(Collector collector, Reading reading, Purpose purpose) {
    var glosses =
        new Glosses(collector.glossary, Lore.of(reading.packet()), reading.number(), purpose);
    if (purpose == Purpose.JUDGING) {
      glosses.coverage = new Coverage(new BitSet(), new BitSet(), new BitSet());
    }
    glosses.apply(collector.root);
    return glosses;
  }

  /** The values that have a name, derived ones included. */
  public List<Value> labelled() {
    return labelled;
  }

  /** The fields that hold no value, since the sender did not fill them. */
  public List<Value> unsent() {
    return unsent;
  }

  /** The values that {@code also} gives. */
  public List<Value> derived() {
    return derived;
  }

  public boolean isEmpty() {
    return labelled.isEmpty() && unsent.isEmpty() && derived.isEmpty();
  }

  /** The names by path. */
  public Map<String, String> labels() {
    var labels = new LinkedHashMap<String, String>();
    labelled.forEach(value -> labels.put(value.path(), String.valueOf(value.label)));
    return labels;
  }

  /** The derived values, in structs and arrays that are shaped like the packet's own. */
  public Map<String, Object> derivedTree() {
    return Mirror.of(derived, Value::plain);
  }

  /** The names, in structs and arrays that are shaped like the packet's own. */
  public Map<String, Object> labelTree() {
    return Mirror.of(labelled, value -> String.valueOf(value.label));
  }

  private void apply(Value container) {
    List<Rule> rules = container.rules;
    int next = 0;
    for (; next < rules.size() && rules.get(next).effect() instanceof Rule.Unsent; next++) {
      apply(rules.get(next), container);
    }
    // Inner structs come first, so that an outer note can use what they derive.
    for (int i = 0; i < container.children.size(); i++) {
      Value child = container.children.get(i);
      if (!child.isScalar() && !child.unsent) {
        apply(child);
      }
    }
    for (; next < rules.size(); next++) {
      apply(rules.get(next), container);
    }
  }

  private void apply(Rule rule, Value struct) {
    Rule.Effect effect = rule.effect();
    if (!rule.appliesTo(struct)) {
      return;
    }
    if (effect instanceof Rule.Label label && label.subject().in(struct) instanceof Value subject) {
      label(subject, label.table());
    } else if (effect instanceof Rule.Unsent group) {
      for (String name : group.fields()) {
        Value field = struct.child(name);
        if (field != null && !field.unsent) {
          field.unsent = true;
          unsent.add(field);
        }
      }
    } else if (effect instanceof Rule.Also also && struct.child(also.name()) == null) {
      derive(also, struct);
    } else if (effect instanceof Rule.Entity entity) {
      sight(entity, struct);
    }
  }

  private static boolean isUsable(Value value) {
    return !value.isUnsent() && !value.isSecret();
  }

  private void label(Value value, @Nullable Table table) {
    if (coverage != null) {
      mark(value, coverage.named());
    }
    if (value.type instanceof Type.Array) {
      value.children.forEach(entry -> label(entry, table));
    } else if (value.label == null && isUsable(value)) {
      value.label = lore.label(value, table, number);
      if (value.label != null) {
        labelled.add(value);
      }
    }
  }

  private void derive(Rule.Also also, Value struct) {
    Object source = also.value().in(struct);
    Value made;
    if (source instanceof Value value) {
      if (coverage != null && also.reader() == null) {
        mark(value, coverage.named());
      }
      made = !isUsable(value)
          ? null
          : also.reader() == null
              ? value.copy(also.name())
              : reread(value, also.name(), also.reader());
    } else {
      made = workedOut(also.name(), source);
    }
    if (made != null) {
      made.derived = true;
      struct.add(made);
      if (struct.isOnWire()) {
        derived.add(made);
        struct.markAsHoldingDerived();
      }
      apply(made);
    }
  }

  private static @Nullable Value workedOut(String name, @Nullable Object result) {
    if (result instanceof String text) {
      return Value.ofText(name, text);
    }
    if (result instanceof Long whole) {
      var value = new Value(name, Value.NUMBER, null);
      value.number = whole;
      return value;
    }
    return null;
  }

  /** Null unless it fits, with only zeros left over. Of an array, the entries that fit. */
  private @Nullable Value reread(Value source, String name, Type.Struct reader) {
    if (source.type instanceof Type.Array) {
      var entries =
          new Value(name, new Type.Array(reader.fields().get(0).type(), new Extent.ToEnd()), null);
      for (Value entry : source.children) {
        Value made = reread(entry, name, reader);
        if (made != null) {
          made.index = entries.children.size();
          entries.add(made);
        }
      }
      return entries.children.isEmpty() ? null : entries;
    }
    byte[] bytes = source.raw();
    if (glossary == null || bytes.length == 0 || ++reread > Limits.PACKET_VALUES) {
      return null;
    }
    var holder = new Value("", reader, null);
    Outcome outcome = new Decoder(
            reader, bytes, 0, bytes.length, null, new Collector(glossary, holder, true))
        .decode(0);
    if (outcome.error() != null
        || Bits.firstSet(bytes, outcome.restStart() * 8, bytes.length * 8) >= 0) {
      unsplit.add(source);
      return null;
    }
    if (coverage != null) {
      mark(source, coverage.split());
    }
    return holder.child(name);
  }

  private void sight(Rule.Entity entity, Value struct) {
    Long id = entity.id().number(struct);
    if (id == null || entity.id().in(struct) instanceof Value value && !isUsable(value)) {
      return;
    }
    var values = new LinkedHashMap<String, Value>();
    entity.attributes().forEach((name, operand) -> {
      Object result = operand.in(struct);
      Value value = result instanceof Value own ? own : workedOut(name, result);
      if (value != null && isUsable(value)) {
        values.put(name, value);
      }
    });
    entity.tables().forEach((name, table) -> {
      Value value = values.get(name);
      if (value != null && purpose == Purpose.LISTING) {
        label(value, table);
      }
    });
    for (String name : entity.others()) {
      Value value = struct.child(name);
      if (value != null && value.isScalar() && isUsable(value)) {
        values.put(name, value);
      }
    }
    sightings.add(new Sighting(id, values));
  }
}
