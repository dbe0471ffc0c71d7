package dev.wirelore.core.internal.plan;

import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that reading or writing a struct does. */
public sealed interface Step {
  /** The steps inside it, from all its branches. */
  default List<Step> inner() {
    return List.of();
  }

  /** The sizes that earlier values give it: a block's, or those of a field and of its entries. */
  default List<Length> lengths() {
    var lengths = new ArrayList<Length>();
    Shape shape = this instanceof Read read ? read.shape() : null;
    for (; shape != null; shape = shape instanceof Shape.Array array ? array.element() : null) {
      if (StructPlan.sizeOf(shape) instanceof Size.Counted counted) {
        lengths.add(counted.length());
      }
    }
    Length block = this instanceof Sized sized
        ? sized.length()
        : this instanceof Inflate zlib ? zlib.length() : null;
    return block == null ? lengths : List.of(block);
  }

  /** The terms that reading it evaluates, without those of the steps inside it. */
  default List<Term> terms() {
    var terms = new ArrayList<Term>();
    lengths().forEach(length -> terms.add(length.term()));
    if (this instanceof Read read) {
      Stream.ofNullable(read.scramble()).map(Scramble::read).forEach(terms::add);
      terms.addAll(
          read.shape().innermost() instanceof Shape.Nested nested ? nested.arguments() : List.of());
    } else if (this instanceof Branch branch) {
      terms.add(branch.condition());
    } else if (this instanceof Switch union) {
      terms.add(union.subject());
    } else if (this instanceof Require rule) {
      terms.add(rule.condition());
    } else if (this instanceof Show show) {
      terms.add(show.value());
    } else if (this instanceof Assign assign) {
      terms.add(assign.value());
    }
    return terms;
  }

  /** A field. If it is optional, the message ends here unless {@link #leadBits} remain. */
  record Read(
      Field field, Shape shape, FieldHints hints, @Nullable Scramble scramble) implements Step {
    public int leadBits() {
      return shape instanceof Shape.Text text
              && text.size() instanceof Size.Fixed
              && !text.type().padded()
          ? text.type().bits()
          : field.type().leadBits();
    }
  }

  /** Turns the number on the wire into the value, and back. Both wrap at the field's width. */
  record Scramble(Term read, Term write) {}

  /** Padding, which may be cut short. */
  record Skip(Member.Padding member, boolean highestBitFirst) implements Step {
    public int bits() {
      return member.bits();
    }
  }

  record Expect(Member.Literal member) implements Step {
    public byte[] bytes() {
      return member.bytes();
    }
  }

  /** A value that is not on the wire. */
  record Show(Member.Derived member, Term value) implements Step {}

  record Require(Term condition, String source) implements Step {}

  /** A condition on {@link Term.Input} has no answer while writing, so there the values that are given decide. */
  record Branch(Term condition, String source, List<Step> then, List<Step> otherwise)
      implements Step {
    @Override
    public List<Step> inner() {
      return Stream.concat(then.stream(), otherwise.stream()).toList();
    }
  }

  /** A tagged union: the first case that lists the subject's value is taken. */
  record Switch(Term subject, List<Case> cases, List<Step> otherwise) implements Step {
    @Override
    public List<Step> inner() {
      return Stream.concat(cases.stream().flatMap(each -> each.steps.stream()), otherwise.stream())
          .toList();
    }
  }

  /** {@code condition} says the same as {@code values}. */
  record Case(List<Long> values, Term condition, String source, List<Step> steps) {}

  /** Optional fields in any order. Each entry of {@code member} has the key of the field in its place. */
  record Keyed(Member.Keyed member, List<Read> entries) implements Step {
    /** The key of each entry. */
    public List<byte[]> keys() {
      return member.entries().stream().map(Member.Keyed.Entry::key).toList();
    }

    /** For protobuf, the field that collects the entries with other keys. */
    public @Nullable Read unknown() {
      Field field = member.unknown();
      return field == null
          ? null
          : new Read(field, Shape.Blob.of(new Size.ToEnd()), FieldHints.NONE, null);
    }

    @Override
    public List<Step> inner() {
      return List.copyOf(entries);
    }
  }

  /** Steps that take exactly so many bytes. */
  record Sized(Length length, String source, List<Step> steps) implements Step {
    @Override
    public List<Step> inner() {
      return steps;
    }
  }

  /**
   * Steps that take exactly the content of one zlib stream.
   *
   * @param length of that content, if the layout states it
   * @param marker the key of the stream's span in a tree
   */
  record Inflate(@Nullable Length length, List<Step> steps, Member marker) implements Step {
    @Override
    public List<Step> inner() {
      return steps;
    }
  }

  /** Gives a variable of the connection a value, from the next frame on. */
  record Assign(Term.Variable variable, Term value, String source) implements Step {}

  /** These steps and all within them, in order. It does not enter the fields' own structs. */
  static Stream<Step> all(List<Step> steps) {
    return steps.stream().flatMap(step -> Stream.concat(Stream.of(step), all(step.inner())));
  }

  static List<Read> reads(List<Step> steps) {
    return all(steps).filter(Read.class::isInstance).map(Read.class::cast).toList();
  }

  /** An {@code if}, as a switch where it and those in its {@code else} compare one number with constants. */
  static Step branch(Term condition, String source, List<Step> then, List<Step> otherwise) {
    var values = new ArrayList<Long>();
    Term subject = subject(condition, values);
    Step next = subject != null && otherwise.size() == 1 ? otherwise.get(0) : null;
    var cases = new ArrayList<>(List.of(new Case(values, condition, source, then)));
    if (next instanceof Switch more && more.subject.equals(subject)) {
      cases.addAll(more.cases);
      return new Switch(more.subject, cases, more.otherwise);
    }
    var lastValues = new ArrayList<Long>();
    if (subject != null
        && next instanceof Branch last
        && subject.equals(subject(last.condition, lastValues))) {
      cases.add(new Case(lastValues, last.condition, last.source, last.then));
      return new Switch(subject, cases, last.otherwise);
    }
    return new Branch(condition, source, then, otherwise);
  }

  private static @Nullable Term subject(Term condition, List<Long> values) {
    if (!(condition instanceof Term.Binary binary) || condition.uses(Term.Input.class)) {
      return null;
    }
    if (binary.operator() == Expr.Operator.EQUAL
        && binary.right() instanceof Term.Constant constant) {
      values.add(constant.value());
      return binary.left();
    }
    Term left = binary.operator() == Expr.Operator.OR ? subject(binary.left(), values) : null;
    return left != null && left.equals(subject(binary.right(), values)) ? left : null;
  }
}
