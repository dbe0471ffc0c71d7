package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Picks the fields that an expression uses out of a packet, as plain values. A packet whose layout
 * has none of them is not decoded.
 */
final class FieldValues implements FieldVisitor {
  private final Predicate<String> wanted;
  private final boolean wantsLabels;
  private final MessageMemo<Boolean> holdsAny;
  /** What takes the members of the body, and of each wanted struct or array that is open. */
  private final Deque<BiConsumer<String, Object>> open = new ArrayDeque<>();

  private int skippedDepth;

  private FieldValues(Predicate<String> wanted, boolean wantsLabels) {
    this.wantsLabels = wantsLabels;
    this.wanted = wanted;
    this.holdsAny = new MessageMemo<>(
        reading -> reading.layout() != null && holdsAny(reading.layout().body().members(), wanted));
  }

  /** Where {@code fields} stands with no plain name after it, all fields are wanted. */
  static FieldValues usedBy(List<Clause> clauses) {
    Set<Object> names = new HashSet<>();
    boolean all = false;
    boolean labels = false;
    for (Clause clause : clauses) {
      for (KeyPath path : clause.paths) {
        if (path.key().equals("fields")) {
          all |= path.steps().isEmpty();
          labels |= !clause.texts.isEmpty();
          path.steps().stream().limit(1).forEach(names::add);
        }
      }
    }
    return new FieldValues(all ? name -> true : names::contains, labels);
  }

  /** Whether a field is compared with text, which may be its label. */
  boolean wantsLabels() {
    return wantsLabels;
  }

  private static boolean holdsAny(List<Member> members, Predicate<String> wanted) {
    for (Member member : members) {
      boolean holds = member instanceof Member.Branch branch
          ? holdsAny(branch.then(), wanted) || holdsAny(branch.otherwise(), wanted)
          : member instanceof Member.Derived derived
              ? wanted.test(derived.name())
              : Member.fields(List.of(member)).stream().map(Field::name).anyMatch(wanted);
      if (holds) {
        return true;
      }
    }
    return false;
  }

  Map<String, Object> of(Reading reading) {
    var values = new LinkedHashMap<String, Object>();
    if (holdsAny.get(reading)) {
      open.clear();
      open.push(values::put);
      skippedDepth = 0;
      reading.decode(this);
    }
    return values;
  }

  private boolean takes(String name) {
    return skippedDepth == 0 && (open.size() > 1 || wanted.test(name));
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    if (!takes(field.name())) {
      return;
    }
    if (type.bool() && value >>> 1 == 0) {
      open.element().accept(field.name(), value == 1);
    } else {
      Object number = value < 0 && type.unsigned64()
          ? new BigInteger(Long.toUnsignedString(value))
          : (Object) value;
      open.element().accept(field.name(), Named.of(number, type.names()));
    }
  }

  /** A float equals the digits that were printed for it. */
  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    if (takes(field.name())) {
      open.element()
          .accept(
              field.name(),
              type.bits() == 32 ? Double.parseDouble(Float.toString((float) value)) : value);
    }
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    if (takes(field.name())) {
      open.element().accept(field.name(), type.codec().decode(bytes, from, to));
    }
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    if (takes(field.name())) {
      open.element().accept(field.name(), HexFormat.of().formatHex(bytes, from, to));
    }
  }

  @Override
  public void derived(Member.Derived derived, long value) {
    if (takes(derived.name())) {
      open.element().accept(derived.name(), Named.of(value, derived.names()));
    }
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    if (!takes(field.name())) {
      skippedDepth++;
    } else if (type instanceof Type.Array) {
      var entries = new ArrayList<Object>();
      open.element().accept(field.name(), entries);
      open.push((name, value) -> entries.add(value));
    } else {
      var members = new LinkedHashMap<String, Object>();
      open.element().accept(field.name(), members);
      open.push(members::put);
    }
  }

  @Override
  public void leave(Field field, Type type, int end) {
    if (skippedDepth > 0) {
      skippedDepth--;
    } else {
      open.pop();
    }
  }
}
