package dev.wirelore.codegen.walk;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Structure;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.layout.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The types of one patch, one for each structure, and what holds for all of them. */
public final class Structs {
  private final Supplier<Identifiers> identifiers;
  private final Map<Structure, Struct> byStructure = new HashMap<>();
  private final IdentityHashMap<StructPlan, Struct> byPlan = new IdentityHashMap<>();
  private final Map<Sender, List<Declared>> messages = new HashMap<>();
  private final ContextFields context;

  /** The messages and structs whose values decide between variants. */
  private final Set<String> weighed = new HashSet<>();

  /** The fields that a path may lead to, each as its struct's name and its own. */
  private final Set<List<String>> lookedInto = new HashSet<>();

  private boolean stalePadding;
  private boolean recursive;
  private boolean withFrames;

  public Structs(Codec codec, Supplier<Identifiers> identifiers) {
    this.identifiers = identifiers;
    var all = new ArrayList<Declared>();
    for (Sender sender : Sender.values()) {
      List<Declared> sent = codec.layouts(sender).stream()
          .filter(layout -> layout.known() && layout.id() != Packet.NO_ID)
          .map(layout -> CodecInternals.get().declared(codec, layout))
          .toList();
      messages.put(sender, sent);
      all.addAll(sent);
      for (Declared message : sent) {
        stalePadding = message.stalePadding();
        survey(message.plan(), codec.layouts(sender, message.layout().id()).size() > 1);
      }
    }
    context = new ContextFields(codec, all);
  }

  private void survey(StructPlan plan, boolean hasVariants) {
    if (hasVariants) {
      weighed.add(plan.name());
    }
    Step.all(plan.steps())
        .flatMap(step -> step.terms().stream())
        .flatMap(Term::parts)
        .forEach(term -> {
          if (term instanceof Term.Part part) {
            structsAt(part.struct(), plan)
                .forEach(owner -> lookedInto.add(List.of(owner.name(), part.name())));
          }
        });
    for (Step.Read read : plan.reads()) {
      recursive |= read.shape().innermost() instanceof Shape.Recursion;
      if (read.shape().innermost() instanceof Shape.Nested nested) {
        survey(nested.plan(), hasVariants);
      }
    }
  }

  /** The structs that a path from this one may end in. */
  private static Stream<StructPlan> structsAt(Term path, StructPlan from) {
    if (path instanceof Term.Entry entry) {
      return structsAt(entry.array(), from);
    }
    String name = path instanceof Term.Part part ? part.name() : ((Term.Kept) path).name();
    return (path instanceof Term.Part part ? structsAt(part.struct(), from) : Stream.of(from))
        .flatMap(owner -> owner.reads().stream())
        .filter(read -> read.field().name().equals(name))
        .flatMap(read -> read.shape().innermost() instanceof Shape.Nested nested
            ? Stream.of(nested.plan())
            : Stream.empty());
  }

  /** The numbered messages that have a layout. */
  public List<Declared> messages(Sender sender) {
    return messages.getOrDefault(sender, List.of());
  }

  public ContextFields context() {
    return context;
  }

  public Struct message(Declared message) {
    return new Struct(this, message.plan(), List.of(), identifiers.get());
  }

  Struct frame(FramePlan frame) {
    return new Struct(this, frame.plan(), List.of(), identifiers.get());
  }

  /** The last of some structs that lie inside one another. */
  Struct innermost(List<StructPlan> open) {
    return byPlan.computeIfAbsent(
        open.get(open.size() - 1),
        plan -> byStructure.computeIfAbsent(
            Structure.of(plan, open.subList(0, open.size() - 1)),
            fresh -> new Struct(this, plan, open, identifiers.get())));
  }

  boolean isWeighed(StructPlan plan) {
    return weighed.contains(plan.name());
  }

  boolean isLookedInto(StructPlan owner, Field field) {
    return lookedInto.contains(List.of(owner.name(), field.name()));
  }

  boolean hasStalePadding() {
    return stalePadding;
  }

  /** Whether any struct contains itself. If so, all of them count how deep they lie. */
  boolean isRecursive() {
    return recursive;
  }

  /** For a generator that prints the frames too. Those may use the context where no message does. */
  public static Structs withFrames(Codec codec, Supplier<Identifiers> identifiers) {
    var structs = new Structs(codec, identifiers);
    structs.withFrames = true;
    for (Sender sender : Sender.values()) {
      CodecInternals.get()
          .connection(codec, sender)
          .frames()
          .forEach(frame -> structs.survey(frame.plan(), false));
    }
    return structs;
  }

  Struct outermost(StructPlan plan) {
    return new Struct(this, plan, List.of(), identifiers.get());
  }

  boolean passesContext() {
    return withFrames || context.exists();
  }
}
