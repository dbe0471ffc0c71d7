package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that are in sight at one place of a struct, and the paths through them. */
final class Sight {
  /** A term, and the shape of its value where that is a field's. */
  record Value(Term term, @Nullable Shape shape) {
    @Nullable
    Names names() {
      return shape instanceof Shape.Number number ? number.type().names() : null;
    }
  }

  /** What one struct's terms have asked for so far. */
  static final class Needs {
    final Map<Term.Parameter, Term> arguments = new LinkedHashMap<>();
    final Set<String> kept = new HashSet<>();
    int slots;

    /** Whether a name meant a variable or header field, which a field elsewhere could hide. */
    boolean usesSurroundings;

    /** The parameter by which a term of the struct around this one comes in. */
    Term parameter(Term outer) {
      return arguments.entrySet().stream()
          .filter(known -> known.getValue().equals(outer))
          .map(Map.Entry::getKey)
          .findAny()
          .orElseGet(() -> {
            var fresh = new Term.Parameter(Facade.source(outer), slots++);
            arguments.put(fresh, outer);
            return fresh;
          });
    }
  }

  final Needs needs;

  /** The place where this struct is used; null in a message or frame. */
  final @Nullable Sight outer;

  private final Map<String, Value> names;

  Sight(@Nullable Sight outer) {
    this(outer, new Needs(), new LinkedHashMap<>());
  }

  private Sight(@Nullable Sight outer, Needs needs, Map<String, Value> names) {
    this.outer = outer;
    this.needs = needs;
    this.names = names;
  }

  /** The view inside a branch: what is declared there is out of sight after it. */
  Sight inner() {
    return new Sight(outer, needs, new LinkedHashMap<>(names));
  }

  /** The view for the entries of an array. */
  Sight inArray() {
    Sight inner = inner();
    inner.names.putIfAbsent("index", new Value(new Term.Index(), null));
    return inner;
  }

  void declare(Step.Read read) {
    Field field = read.field();
    names.put(
        field.name(),
        new Value(
            field.slot() < 0
                ? new Term.Kept(field.name())
                : new Term.Slot(field.name(), field.slot()),
            read.shape()));
  }

  void declare(String name, Value value) {
    names.put(name, value);
  }

  @Nullable
  Value own(String name) {
    return names.get(name);
  }

  boolean outerHas(String name) {
    return outer != null && (outer.own(name) != null || outer.outerHas(name));
  }

  List<String> known() {
    return Stream.concat(
            names.keySet().stream(), outer == null ? Stream.empty() : outer.known().stream())
        .toList();
  }
}
