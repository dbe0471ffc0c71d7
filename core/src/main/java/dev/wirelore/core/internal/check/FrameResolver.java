package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the variables and frames of one patch and sender. */
final class FrameResolver {
  private static final int MOST_HEADER_FIELDS = Long.SIZE;

  /** Variables and header fields by name. A variable is also under "var NAME", since a header field may hide it. */
  private final Map<String, Sight.Value> surroundings = new LinkedHashMap<>();

  private final List<Frames.Variable> variables = new ArrayList<>();
  private final Map<String, Shape.Number> header = new LinkedHashMap<>();
  private final ConnectionPlan plan;

  FrameResolver(Declarations declarations, Patch patch, Sender sender, @Nullable String charset) {
    var types = new TypeResolver(declarations, patch, sender, charset, true, () -> surroundings);
    declarations.variables().forEach(variable -> declare(variable, types));
    var builtInTypes =
        new TypeResolver(declarations, patch, sender, charset, false, () -> surroundings);
    // The user's frames come before the built-in ones.
    List<FramePlan> frames = declarations.frames().stream()
        .filter(frame -> declarations.applies(frame.declaration().scope(), patch, sender))
        .sorted(Comparator.comparing(frame -> !frame.own()))
        .map(frame -> frame(frame.declaration(), frame.own() ? types : builtInTypes))
        .toList();
    var fields = new ArrayList<ConnectionPlan.HeaderField>();
    header.forEach((name, shape) -> {
      surroundings.put(
          name, new Sight.Value(new Term.Header(name, variables.size() + fields.size()), shape));
      fields.add(new ConnectionPlan.HeaderField(name, shape.type()));
    });
    plan = new ConnectionPlan(List.copyOf(variables), frames, List.copyOf(fields));
  }

  ConnectionPlan plan() {
    return plan;
  }

  Map<String, Sight.Value> surroundings() {
    return surroundings;
  }

  private void declare(Syntax.Variable variable, TypeResolver types) {
    Token name = variable.name();
    Shape.Number shape = types.integer(variable.type());
    if (!(new Terms(types, new Sight(null))
            .number(variable.initial(), shape.type().names())
        instanceof Term.Constant initial)) {
      throw name.error(
          "a variable's first value must be a constant",
          "write a number, true, false or an enum's value");
    }
    TypeResolver.requireFit(name.text(), initial.value(), shape, name);
    var value =
        new Sight.Value(new Term.Variable(name.text(), variables.size(), initial.value()), shape);
    if (surroundings.put(name.text(), value) != null) {
      throw name.error("'" + name.text() + "' is declared twice", "rename one of them");
    }
    surroundings.put("var " + name.text(), value);
    variables.add(new Frames.Variable(name.text(), shape.type(), initial.value()));
  }

  private FramePlan frame(Syntax.Frame frame, TypeResolver types) {
    Token place = frame.keyword();
    StructPlan struct = new BodyResolver(types, place, 0, false, new Sight(null), true)
        .struct(frame.doc(), frame.items());
    if (!alwaysHasBody(struct.steps())) {
      throw place.error(
          "this frame has no body, or not in every branch",
          "add a field such as body: bytes(length), or body: message");
    }
    if (struct
        .allSteps()
        .anyMatch(
            step -> step instanceof Step.Read read && read.field().mark() == Field.Mark.SECRET)) {
      throw place.error("a frame's fields cannot be masked", "move the secret into the messages");
    }
    Step.all(struct.steps()).forEach(step -> {
      if (step instanceof Step.Read read) {
        note(read.field().name(), read.shape(), place);
      } else if (step instanceof Step.Show show) {
        if (show.member().name().equals(FramePlan.ID)) {
          throw place.error(
              "the id must be on the wire",
              "make it a field; id: bits(9) and id: u8 = raw ^ 1 are ways to cut or turn it");
        }
        note(
            show.member().name(),
            Primitives.meaning(
                Primitives.number(Type.Coding.BYTES, 8, true, false),
                false,
                show.member().names()),
            place);
      }
    });
    Term when = frame.when() == null
        ? null
        : new Terms(types, new Sight(null)).number(frame.when().term(), null);
    return new FramePlan(when, frame.when() == null ? "" : frame.when().source(), struct.toType());
  }

  private void note(String name, Shape shape, Token place) {
    if (name.equals(FramePlan.BODY)
        ? !(shape instanceof Shape.Blob)
        : name.equals(FramePlan.ID) && !(shape instanceof Shape.Number)) {
      throw place.error(
          "a frame's id must be a whole number, and its body bytes",
          "write id: u16, and body: bytes(length) or body: message");
    }
    if (shape instanceof Shape.Number number && !name.equals(FramePlan.ID)) {
      header.putIfAbsent(name, number);
    }
    if (header.size() > MOST_HEADER_FIELDS) {
      throw place.error(
          "the frames have more than " + MOST_HEADER_FIELDS + " numbers",
          "gather some in a struct");
    }
  }

  private static boolean alwaysHasBody(List<Step> steps) {
    return steps.stream().anyMatch(step -> {
      if (step instanceof Step.Branch branch) {
        return alwaysHasBody(branch.then()) && alwaysHasBody(branch.otherwise());
      }
      if (step instanceof Step.Switch union) {
        return alwaysHasBody(union.otherwise())
            && union.cases().stream().allMatch(each -> alwaysHasBody(each.steps()));
      }
      return step instanceof Step.Read read
          ? read.field().name().equals(FramePlan.BODY)
          : !(step instanceof Step.Keyed) && alwaysHasBody(step.inner());
    });
  }
}
