package dev.wirelore.analysis.redact;

import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.engine.Texts;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.Exposure;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides which values of one layout are known to be safe. The rest of the package carries that out. */
final class Policy {
  /** Short enough for a long. */
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?[0-9]{1,18}");

  /** A number up to this is no printable character, so it cannot be part of a misread text. */
  private static final int LAST_UNPRINTABLE = 31;

  private final boolean keepUnexplained;
  private final IdentityHashMap<Field, FieldHints> hints = new IdentityHashMap<>();
  private final Set<String> consulted = new HashSet<>();
  private final Set<Comparison> comparisons = new HashSet<>();

  /** A field, and a constant that a condition compares it with. */
  private record Comparison(String field, long constant) {}

  /**
   * What holds for a field and all that is in it.
   *
   * @param open whether it is marked public
   * @param doubted whether the packet may have been misread, so that no mark can be trusted
   */
  record Scope(Field.Mark mark, boolean unknown, boolean open, boolean doubted) {
    static final Scope BODY = new Scope(Field.Mark.NONE, false, false, false);
    static final Scope DOUBTED = new Scope(Field.Mark.NONE, false, false, true);
  }

  Policy(List<StructPlan> plans, boolean keepUnexplained) {
    this.keepUnexplained = keepUnexplained;
    plans.stream().flatMap(StructPlan::allSteps).forEach(this::note);
  }

  static Policy of(Reading reading, boolean keepUnexplained) {
    Layout layout = reading.layout();
    return new Policy(
        layout == null ? List.of() : List.of(StructPlan.of(layout.body())), keepUnexplained);
  }

  private void note(Step step) {
    if (step instanceof Step.Read read && read.hints().saysAnything()) {
      hints.put(read.field(), read.hints());
    } else if (step instanceof Step.Switch union) {
      union.cases().forEach(each -> each.condition().parts().forEach(this::note));
    }
    step.terms().stream().flatMap(Term::parts).forEach(this::note);
  }

  private void note(Term term) {
    consulted.add(fieldOf(term));
    if (term instanceof Term.Binary binary && binary.right() instanceof Term.Constant constant) {
      comparisons.add(new Comparison(fieldOf(binary.left()), constant.value()));
    }
  }

  /** Empty for a term that is no field. */
  private static String fieldOf(Term term) {
    if (term instanceof Term.Parameter parameter) {
      return parameter.source().substring(parameter.source().lastIndexOf('.') + 1);
    }
    return term instanceof Term.Slot slot
        ? slot.name()
        : term instanceof Term.Part part ? part.name() : "";
  }

  private FieldHints hints(Field field) {
    return hints.isEmpty() ? FieldHints.NONE : hints.getOrDefault(field, FieldHints.NONE);
  }

  /** The outermost of the marks that hide a value decides, and any of them outranks {@code public}. */
  Scope enter(Scope outer, Field field) {
    Exposure.Kind exposure = hints(field).exposure().kind();
    Field.Mark own = exposure == Exposure.Kind.PRIVATE ? Field.Mark.SECRET : field.mark();
    Field.Mark mark = outer.mark == Field.Mark.NONE ? own : outer.mark;
    boolean open = outer.open || exposure == Exposure.Kind.PUBLIC;
    boolean unknown = exposure != Exposure.Kind.PUBLIC && (outer.unknown || field.unknown());
    return mark == outer.mark && open == outer.open && unknown == outer.unknown
        ? outer
        : new Scope(mark, unknown, open, outer.doubted);
  }

  private boolean unexplained(Scope scope) {
    return !keepUnexplained && (scope.unknown || scope.doubted);
  }

  Treatment ofNumber(Scope scope) {
    if (scope.mark != Field.Mark.NONE) {
      return Treatment.BLANK;
    }
    return unexplained(scope) ? Treatment.UNEXPLAINED : Treatment.KEEP;
  }

  /** Whether the shape of a packet in doubt may hang on this number, so that zero would not do. */
  boolean steers(Scope scope, Field field) {
    return unexplained(scope)
        && scope.doubted
        && scope.mark == Field.Mark.NONE
        && consulted.contains(field.name());
  }

  /** Such a number if it is small or the layout itself names it; otherwise the largest small one. */
  long steering(Field field, long value) {
    return value >= -1 && value <= LAST_UNPRINTABLE
            || comparisons.contains(new Comparison(field.name(), value))
        ? value
        : LAST_UNPRINTABLE;
  }

  Treatment ofBlob(Scope scope) {
    Treatment treatment = ofNumber(scope);
    return treatment == Treatment.KEEP && !scope.open && !keepUnexplained
        ? Treatment.UNEXPLAINED
        : treatment;
  }

  Treatment ofText(Scope scope, Field field, Type.Text type, String text) {
    boolean notation = type.codec() instanceof Notation;
    if (scope.mark == Field.Mark.SECRET || scope.mark == Field.Mark.CHAT) {
      return Treatment.BLANK;
    }
    if (scope.mark == Field.Mark.NONE && isComparedWith(field, type, text)) {
      return Treatment.KEEP;
    }
    if (unexplained(scope)) {
      return Treatment.UNEXPLAINED;
    }
    if (scope.mark == Field.Mark.PLAYER) {
      return isPublicNumber(field, text)
          ? Treatment.KEEP
          : notation ? Treatment.BLANK : Treatment.RENAME;
    }
    return scope.open
            || scope.unknown && !notation
            || hints(field).digits() && WHOLE_NUMBER.matcher(text).matches()
            || isPublicNumber(field, text)
        ? Treatment.KEEP
        : Treatment.BLANK;
  }

  private boolean isPublicNumber(Field field, String text) {
    Exposure exposure = hints(field).exposure();
    return exposure.kind() == Exposure.Kind.PUBLIC_NUMBERS
        && WHOLE_NUMBER.matcher(text).matches()
        && exposure.showsNumber(Long.parseLong(text));
  }

  /** Such a text is the layout's own word, and what follows it depends on it. */
  private boolean isComparedWith(Field field, Type.Text type, String text) {
    if (field.slot() < 0 || !text.chars().allMatch(c -> c < 0x80)) {
      return false;
    }
    byte[] bytes = type.codec().encode(text);
    return comparisons.contains(new Comparison(field.name(), Texts.key(bytes, 0, bytes.length)));
  }

  /** What stands for a text that is removed: nothing, unless a condition would then go another way. */
  String blank(Field field, Type.Text type, String text) {
    if (type.codec() instanceof Notation notation) {
      return notation.decode(new byte[notation.bytes()], 0, notation.bytes());
    }
    return !text.isEmpty() && isComparedWith(field, type, "") ? "*" : "";
  }
}
