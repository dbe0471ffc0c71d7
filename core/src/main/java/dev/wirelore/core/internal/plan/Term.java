package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Expr;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on 64-bit numbers. A comparison gives 0 or 1; {@code &&} and {@code ||} stop early. */
public sealed interface Term {
  default List<Term> operands() {
    return List.of();
  }

  /** Whether it, or any part of it, is of this kind. */
  default boolean uses(Class<? extends Term> kind) {
    return kind.isInstance(this) || operands().stream().anyMatch(operand -> operand.uses(kind));
  }

  /** This term and all those within it. */
  default Stream<Term> parts() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Term::parts));
  }

  record Constant(long value) implements Term {}

  /** An earlier number of the same struct, or the key of a compared text. */
  record Slot(String name, int slot) implements Term {
    // Every switch compares slots, and a record's own versions are slow to start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Slot that && slot == that.slot && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode() * 31 + slot;
    }
  }

  /** A number that the struct is given by the one around it. */
  record Parameter(String source, int slot) implements Term {}

  /** A variable of the connection. */
  record Variable(String name, int index, long initial) implements Term {}

  /** A field of the frame's header, or 0 if this frame lacks it. Its index follows those of the variables. */
  record Header(String name, int index) implements Term {}

  /** In a scramble, the number to be turned; in a {@link Length}, the size; elsewhere, how many bytes remain. */
  record Input() implements Term {}

  /** Which entry of an array is being read, from 0. */
  record Index() implements Term {}

  /** An earlier struct or array of the same struct. It is no number, so it stands only inside the next three. */
  record Kept(String name) implements Term {}

  /** A field of a struct; 0 if it is absent. */
  record Part(Term struct, String name) implements Term {
    @Override
    public List<Term> operands() {
      return List.of(struct);
    }
  }

  /** An entry of an array. One that is not there is an error. */
  record Entry(Term array, Term index) implements Term {
    @Override
    public List<Term> operands() {
      return List.of(array, index);
    }
  }

  /** A function of a whole array. */
  record Total(Function function, Term array) implements Term {
    public enum Function {
      COUNT,
      SUM,
      POPCOUNT
    }

    @Override
    public List<Term> operands() {
      return List.of(array);
    }
  }

  /** How many bits of a number are set, among the lowest {@code width}. */
  record Popcount(Term value, int width) implements Term {
    @Override
    public List<Term> operands() {
      return List.of(value);
    }
  }

  /** The lowest {@code width} bits, rotated left; a negative distance rotates right. */
  record Rotate(Term value, int distance, int width) implements Term {
    @Override
    public List<Term> operands() {
      return List.of(value);
    }
  }

  /** The right operand of a division or remainder is a constant other than zero. */
  record Binary(Expr.Operator operator, Term left, Term right) implements Term {
    @Override
    public List<Term> operands() {
      return List.of(left, right);
    }
  }
}
