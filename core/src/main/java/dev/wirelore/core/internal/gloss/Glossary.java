package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.internal.plan.Annotation;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.syntax.Note;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The notes of one layout, checked and ready to apply. It does not change once it is made. */
public final class Glossary {
  private static final Operand ALWAYS = struct -> 1L;

  private final StructPlan body;
  private final Function<Note, @Nullable Note> picker;
  private final List<Note> notes = new ArrayList<>();
  private final Map<String, Table> tables;
  private final IdentityHashMap<StructPlan, List<Rule>> byPlan = new IdentityHashMap<>();
  private final IdentityHashMap<Field, List<Rule>> byField = new IdentityHashMap<>();
  private final Set<Field> needed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> used = new HashSet<>();
  private final Set<String> usedWhole = new HashSet<>();
  private final Deque<StructPlan> open = new ArrayDeque<>();
  final List<Rule> rules;
  private boolean namesEntities;
  private boolean hasEntities;

  // Smaller ones for the work that every packet costs. Threads may race to make equal ones.
  private volatile @Nullable Glossary forShowing;
  private volatile @Nullable Glossary forNaming;

  private Glossary(
      StructPlan body, Map<String, Table> tables, Function<Note, @Nullable Note> picker) {
    this.body = body;
    this.picker = picker;
    this.tables = tables;
    rules = rules(body);
    // A struct may use a name of one around it, so what is needed is known only now.
    markNeeded(body);
  }

  /** Null if the layout has no notes. Throws a {@code WireException} for a mistake in them. */
  public static @Nullable Glossary of(StructPlan body, Map<String, Table> tables) {
    return hasNotes(body) ? new Glossary(body, tables, note -> note) : null;
  }

  private static boolean hasNotes(StructPlan plan) {
    if (!plan.annotations().isEmpty()) {
      return true;
    }
    for (Step.Read read : plan.reads()) {
      if (read.shape().innermost() instanceof Shape.Nested nested && hasNotes(nested.plan())) {
        return true;
      }
    }
    return false;
  }

  Glossary forShowing() {
    Glossary known = hasEntities ? forShowing : this;
    if (known == null) {
      known = new Glossary(body, tables, note -> note instanceof Note.Entity ? null : note);
      forShowing = known;
    }
    return known;
  }

  Glossary forNaming() {
    Glossary known = forNaming;
    if (known == null) {
      known = new Glossary(body, tables, new NamingNotes(notes));
      forNaming = known;
    }
    return known;
  }

  boolean isEmpty() {
    return notes.isEmpty();
  }

  public boolean namesEntities() {
    return namesEntities;
  }

  public boolean hasEntities() {
    return hasEntities;
  }

  boolean needs(Field field) {
    return needed.contains(field);
  }

  boolean needsWhole(Field field) {
    return !usedWhole.isEmpty() && usedWhole.contains(field.name());
  }

  List<Rule> rulesOf(Field struct) {
    return byField.getOrDefault(struct, List.of());
  }

  static Map<String, Type> values(Type.Struct struct) {
    return values(StructPlan.of(struct));
  }

  /** What a struct's own notes derive. One that has no type of its own counts as a number. */
  public static Map<String, Type> derived(StructPlan plan) {
    var types = new LinkedHashMap<String, Type>();
    for (Annotation annotation : plan.annotations()) {
      if (annotation.note() instanceof Note.Also also) {
        StructPlan reader = annotation.reader();
        types.putIfAbsent(
            also.place().text(),
            reader == null ? Value.NUMBER : reader.reads().get(0).field().type());
      }
    }
    return types;
  }

  private static Map<String, Type> values(StructPlan plan) {
    var types = new LinkedHashMap<String, Type>();
    Step.all(plan.steps()).forEach(step -> {
      if (step instanceof Step.Read read) {
        types.putIfAbsent(read.field().name(), read.field().type());
      } else if (step instanceof Step.Show let) {
        types.put(let.member().name(), Facade.workedOut(let.member().names()));
      }
    });
    types.putAll(derived(plan));
    return types;
  }

  private List<Rule> rules(StructPlan plan) {
    List<Rule> known = byPlan.get(plan);
    if (known != null) {
      return known;
    }
    var compiled = new ArrayList<Rule>();
    byPlan.put(plan, compiled);
    open.push(plan);
    for (Step.Read read : plan.reads()) {
      Shape shape = read.shape().innermost();
      if (shape instanceof Shape.Nested nested) {
        byField.put(read.field(), rules(nested.plan()));
      } else if (shape instanceof Shape.Recursion again) {
        open.stream()
            .filter(outer -> outer.name().equals(again.type().name()))
            .findFirst()
            .ifPresent(outer -> byField.put(read.field(), rules(outer)));
      }
    }
    if (!plan.annotations().isEmpty()) {
      var operands = new Operands(tables, open.stream().map(Glossary::values).toList(), used);
      plan.annotations().forEach(annotation -> compile(annotation, plan, operands, compiled));
    }
    open.pop();
    return compiled;
  }

  private void compile(
      Annotation annotation, StructPlan plan, Operands operands, List<Rule> compiled) {
    Note note = picker.apply(annotation.note());
    if (note == null) {
      return;
    }
    notes.add(note);
    Field guard = annotation.guard();
    Syntax.Term condition = note.when();
    Operand when = condition == null ? ALWAYS : operands.of(condition).operand();
    if (guard != null) {
      used.add(guard.name());
    }
    if (note instanceof Note.Label label) {
      compiled.add(new Rule(
          guard, when, label(operands.value(label.subject()).operand(), label.table(), operands)));
    } else if (note instanceof Note.Sent sent) {
      // What was not sent must be known before any other note looks at it.
      compiled.add(0, new Rule(guard, struct -> when.holds(struct) ? 0L : 1L, unsent(sent, plan)));
    } else if (note instanceof Note.Entity entity) {
      compiled.add(new Rule(guard, when, entity(entity, plan, operands)));
    } else if (note instanceof Note.Also also) {
      compiled.add(new Rule(guard, when, also(also, annotation.reader(), operands)));
      if (also.table() != null) {
        compiled.add(new Rule(
            guard,
            when,
            label(struct -> struct.child(also.place().text()), also.table(), operands)));
      }
    }
  }

  private static Rule.Label label(Operand subject, Token table, Operands operands) {
    return new Rule.Label(subject, table.is(Table.ENTITIES) ? null : operands.table(table));
  }

  private Rule.Unsent unsent(Note.Sent sent, StructPlan plan) {
    Set<String> known = values(plan).keySet();
    for (Token field : sent.fields()) {
      if (!known.contains(field.text())) {
        throw field.error(
            "no field is named '" + field.text() + "'", Spelling.advice(field.text(), known));
      }
      used.add(field.text());
    }
    return new Rule.Unsent(sent.fields().stream().map(Token::text).toList());
  }

  private Rule.Also also(Note.Also also, @Nullable StructPlan reader, Operands operands) {
    if (reader == null) {
      return new Rule.Also(also.place().text(), whole(also.value(), operands), null);
    }
    rules(reader);
    return new Rule.Also(
        also.place().text(), operands.value(also.value()).operand(), reader.toType());
  }

  /** An operand that is copied, and so is needed with all that is inside it. */
  private Operand whole(Syntax.Term term, Operands operands) {
    usedWhole.add(term.token().text());
    return operands.of(term).operand();
  }

  private Rule.Entity entity(Note.Entity entity, StructPlan plan, Operands operands) {
    var attributes = new LinkedHashMap<String, Operand>();
    var others = new LinkedHashMap<>(entity.withOthers() ? values(plan) : Map.<String, Type>of());
    var named = new LinkedHashMap<String, Table>();
    for (Note.Attribute attribute : entity.attributes()) {
      if (attribute.table() != null) {
        named.put(attribute.name().text(), operands.table(attribute.table()));
      }
      attributes.put(attribute.name().text(), operands.of(attribute.value()).operand());
      others.remove(attribute.name().text());
      others.remove(attribute.value().token().text());
    }
    plan.reads().stream()
        .map(Step.Read::field)
        .filter(field -> field.unknown() || field.counts())
        .forEach(field -> others.remove(field.name()));
    if (others.containsKey(Glosses.NAME)) {
      used.add(Glosses.NAME);
    }
    hasEntities = true;
    namesEntities |= attributes.containsKey(Glosses.NAME) || others.containsKey(Glosses.NAME);
    Operand id = attributes.remove("id");
    return new Rule.Entity(
        id == null ? ALWAYS : id, attributes, named, List.copyOf(others.keySet()));
  }

  /** Returns whether anything inside the struct is needed. */
  private boolean markNeeded(StructPlan plan) {
    boolean any = !byPlan.getOrDefault(plan, List.of()).isEmpty();
    for (Step.Read read : plan.reads()) {
      Shape shape = read.shape().innermost();
      boolean inside = shape instanceof Shape.Nested nested
          ? markNeeded(nested.plan())
          : shape instanceof Shape.Recursion;
      if (inside || used.contains(read.field().name())) {
        needed.add(read.field());
      }
      any |= inside;
    }
    return any;
  }
}
