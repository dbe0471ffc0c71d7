package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.Arithmetic;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that terms can see while one body is read or written. */
public final class Scope {
  private static final long[] NO_SLOTS = new long[0];

  /** Those of the present struct run from {@code base} to {@code top}. */
  long[] slots;

  int base;
  int top;
  long index;

  @Nullable
  Map<String, Object> kept;

  final long @Nullable [] context;

  /** What encoding does where the header gives a size. */
  Lengths.InHeader headerSizes = Lengths.InHeader.IGNORE;

  /** The structs that are open, for one that contains itself. */
  private Program @Nullable [] open;

  private int depth;

  Scope(int slotCount, long @Nullable [] context) {
    this.slots = slotCount == 0 ? NO_SLOTS : new long[slotCount];
    this.top = slotCount;
    this.context = context;
  }

  /** Whether a condition over variables and header holds. With no context, these have their first values. */
  public static boolean holds(Term condition, long @Nullable [] context) {
    return new Scope(0, context).evaluate(condition, 0) != 0;
  }

  /** Makes room for a struct's slots and gives it its arguments. Returns its program. */
  Program enter(Op op) {
    Program program =
        op.program == null ? around(((Type.Struct) op.shape.type()).name()) : op.program;
    if (depth == Limits.VALUE_NESTING) {
      throw new PacketException(
          "over the limit of " + Limits.VALUE_NESTING + " structs inside one another");
    }
    Program[] stack = open == null
        ? new Program[4]
        : depth == open.length ? Arrays.copyOf(open, depth * 2) : open;
    open = stack;
    stack[depth++] = program;
    if (top + program.slots > slots.length) {
      slots = Arrays.copyOf(slots, (top + program.slots) * 2);
    }
    if (op.shape instanceof Shape.Nested nested) {
      for (int i = 0; i < nested.arguments().size(); i++) {
        slots[top + program.plan.parameters().get(i).slot()] =
            evaluate(nested.arguments().get(i), 0);
      }
    }
    base = top;
    top += program.slots;
    kept = null;
    return program;
  }

  void leave(int outerBase, @Nullable Map<String, Object> outerKept) {
    depth--;
    top = base;
    base = outerBase;
    kept = outerKept;
  }

  private Program around(String name) {
    for (int i = depth - 1; open != null && i >= 0; i--) {
      if (open[i].plan.name().equals(name)) {
        return open[i];
      }
    }
    throw new PacketException(name + " can only be read as part of itself");
  }

  void keep(String name, Object value) {
    kept = kept == null ? new HashMap<>() : kept;
    kept.put(name, value);
  }

  long evaluate(Term term, long input) {
    if (term instanceof Term.Slot slot) {
      return slots[base + slot.slot()];
    }
    if (term instanceof Term.Constant constant) {
      return constant.value();
    }
    if (term instanceof Term.Binary binary) {
      return binary(binary, input);
    }
    return term instanceof Term.Input ? input : rarer(term, input);
  }

  private long binary(Term.Binary term, long input) {
    long a = evaluate(term.left(), input);
    if (term.operator() == Expr.Operator.AND
        ? a == 0
        : term.operator() == Expr.Operator.OR && a != 0) {
      return a == 0 ? 0 : 1;
    }
    return Arithmetic.apply(term.operator(), a, evaluate(term.right(), input));
  }

  private long rarer(Term term, long input) {
    if (term instanceof Term.Parameter parameter) {
      return slots[base + parameter.slot()];
    }
    if (term instanceof Term.Variable variable) {
      return context == null ? variable.initial() : context[variable.index()];
    }
    if (term instanceof Term.Header header) {
      return context == null ? 0 : context[header.index()];
    }
    if (term instanceof Term.Rotate rotate) {
      return Bytes.rotateLeft(evaluate(rotate.value(), input), rotate.distance(), rotate.width());
    }
    if (term instanceof Term.Popcount ones) {
      return Long.bitCount(evaluate(ones.value(), input) & -1L >>> -ones.width());
    }
    if (term instanceof Term.Total total) {
      List<?> entries = entries(total.array(), input);
      return total.function() == Term.Total.Function.COUNT
          ? entries.size()
          : entries.stream()
              .mapToLong(Long.class::cast)
              .map(each -> total.function() == Term.Total.Function.SUM ? each : Long.bitCount(each))
              .sum();
    }
    return term instanceof Term.Index
        ? index
        : composite(term, input) instanceof Long number ? number : 0;
  }

  private List<?> entries(Term array, long input) {
    return composite(array, input) instanceof List<?> list ? list : List.of();
  }

  private @Nullable Object composite(Term term, long input) {
    if (term instanceof Term.Part part) {
      return composite(part.struct(), input) instanceof Map<?, ?> fields
          ? fields.get(part.name())
          : null;
    }
    if (term instanceof Term.Entry entry) {
      List<?> entries = entries(entry.array(), input);
      long wanted = evaluate(entry.index(), input);
      if (wanted < 0 || wanted >= entries.size()) {
        throw new PacketException("'" + Facade.source(entry.array()) + "' has no entry " + wanted);
      }
      return entries.get((int) wanted);
    }
    return kept == null ? null : kept.get(((Term.Kept) term).name());
  }
}
