package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.gloss.Glossary;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns declarations into checked layouts for one patch and one sender. */
public final class Resolver {
  private final Declarations declarations;
  private final Patch patch;
  private final Sender sender;
  private final TypeResolver builtInTypes;
  private final TypeResolver ownTypes;
  private final @Nullable String charset;
  private @Nullable FrameResolver frames;

  /** A character set, if given, stands in for the protocol's usual one. */
  public Resolver(Declarations declarations, Patch patch, Sender sender, @Nullable String charset) {
    this.declarations = declarations;
    this.patch = patch;
    this.sender = sender;
    this.builtInTypes = new TypeResolver(
        declarations, patch, sender, charset, false, () -> frames().surroundings());
    this.ownTypes = new TypeResolver(
        declarations, patch, sender, charset, true, () -> frames().surroundings());
    this.charset = charset;
  }

  private FrameResolver frames() {
    frames = frames == null ? new FrameResolver(declarations, patch, sender, charset) : frames;
    return frames;
  }

  public ConnectionPlan connection() {
    return frames().plan();
  }

  /** The layouts of an id. The user's hide the built-in ones, and those with a body hide bare names. */
  public List<Layout> layouts(int id) {
    return declared(id).stream().map(Declared::layout).toList();
  }

  public List<Declared> declared(int id) {
    var layouts = new ArrayList<Declared>();
    for (var winner : declarations.inForce(id, patch, sender)) {
      TypeResolver types = winner.own() ? ownTypes : builtInTypes;
      Layout layout = layout(winner.declaration(), types);
      Declared declared = declared(winner.declaration(), layout, types);
      if (layouts.stream()
          .anyMatch(other -> other.layout().title().equals(layout.title())
              && Objects.equals(other.when(), declared.when()))) {
        throw winner
            .declaration()
            .name()
            .error(
                layout.title() + " is declared twice for the " + sender + " in version " + patch,
                "give each its own versions, or a name after 'variant'");
      }
      layouts.add(declared);
    }
    return List.copyOf(layouts);
  }

  private Declared declared(Syntax.Message message, Layout layout, TypeResolver types) {
    var hints = new IdentityHashMap<Field, FieldHints>();
    StructPlan plan = StructPlan.of(layout.body());
    plan.allSteps().forEach(step -> {
      if (step instanceof Step.Read read && read.hints().saysAnything()) {
        hints.put(read.field(), read.hints());
      }
    });
    Syntax.Condition when = message.when();
    return new Declared(
        layout,
        confirms(message, patch),
        declarations.settings().patches().stream()
            .filter(each -> confirms(message, each))
            .toList(),
        types == ownTypes,
        declarations.settings().stalePadding(patch),
        plan.has(Step.Assign.class),
        message.provenance().dialects(),
        hints,
        when == null
            ? null
            : new Declared.When(
                new Terms(types, new Sight(null)).number(when.term(), null), when.source()),
        Glossary.of(plan, declarations.tables()));
  }

  /** A message that names no source is taken at its word, in every version that it covers. */
  private boolean confirms(Syntax.Message message, Patch version) {
    Settings settings = declarations.settings();
    List<Syntax.Range> confirmed = message.provenance().confirmed();
    return settings.covers(message.scope().versions(), version)
        && (confirmed == null
            || !confirmed.isEmpty() && settings.covers(confirmed, version)
            || message.checked() != null && settings.covers(message.checked(), version));
  }

  private Layout layout(Syntax.Message message, TypeResolver types) {
    Settings settings = declarations.settings();
    List<Syntax.Item> items = message.items();
    var body = new BodyResolver(
        types,
        message.name(),
        settings.origin(patch),
        message.mayEndEarly() || settings.mayEndEarly(patch),
        new Sight(null),
        false);
    Type.Struct struct =
        body.struct(message.doc(), items == null ? List.of() : items).toType();
    boolean checked = message.checked() != null && settings.covers(message.checked(), patch);
    String versions = message.scope().versions().stream()
        .map(Resolver::describe)
        .collect(Collectors.joining(", "));
    return new Layout(
        message.name().text(),
        message.id(),
        sender,
        message.variant(),
        List.copyOf(message.aliases()),
        struct,
        items != null,
        checked,
        holdsSecret(struct),
        versions);
  }

  private static String describe(Syntax.Range range) {
    String first = range.first() == null ? "" : range.first().text();
    String last = range.last() == null ? "" : range.last().text();
    return first.equals(last) ? first : first + ".." + last;
  }

  private static boolean holdsSecret(Type type) {
    if (type instanceof Type.Array array) {
      return holdsSecret(array.element());
    }
    return type instanceof Type.Struct struct
        && struct.fields().stream()
            .anyMatch(field -> field.mark() == Field.Mark.SECRET || holdsSecret(field.type()));
  }

  /** The type that a plain name such as {@code string} stands for, or null. */
  public @Nullable Type named(String name) {
    Shape shape = ownTypes.declared(name);
    return shape == null ? null : shape.type();
  }

  /** Resolves every type of one layer, so that a mistake in an unused one shows too. */
  void checkTypes(boolean own) {
    connection();
    (own ? ownTypes : builtInTypes).checkAll();
  }
}
