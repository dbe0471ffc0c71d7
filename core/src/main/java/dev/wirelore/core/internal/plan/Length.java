package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Expr;
import org.jspecify.annotations.Nullable;

/**
 * A size that earlier values give, and how a writer works them out from the size.
 *
 * @param field the earlier field that holds the size in some form; null if there is none, or it cannot be undone
 * @param inverse that field's value, with {@link Term.Input} for the size. Check the result against {@code term}.
 */
public record Length(Term term, Term.@Nullable Slot field, Term inverse) {
  /** Undoes additions, subtractions and multiplications by a constant around the leftmost field. */
  public static Length of(Term term) {
    Term inverse = new Term.Input();
    Term rest = term;
    while (rest instanceof Term.Binary binary) {
      boolean constantFirst =
          binary.left() instanceof Term.Constant && binary.operator() != Expr.Operator.SHIFT_LEFT;
      Term other = constantFirst ? binary.left() : binary.right();
      boolean scales = other instanceof Term.Constant factor && factor.value() != 0;
      Expr.Operator opposite = switch (binary.operator()) {
        case PLUS -> Expr.Operator.MINUS;
        case MINUS -> Expr.Operator.PLUS;
        case TIMES -> scales ? Expr.Operator.DIVIDE : null;
        case SHIFT_LEFT -> scales ? Expr.Operator.SHIFT_RIGHT : null;
        default -> null;
      };
      if (opposite == null) {
        break;
      }
      inverse = constantFirst && binary.operator() == Expr.Operator.MINUS
          ? new Term.Binary(Expr.Operator.MINUS, other, inverse)
          : new Term.Binary(opposite, inverse, other);
      rest = constantFirst ? binary.right() : binary.left();
    }
    return new Length(term, rest instanceof Term.Slot slot ? slot : null, inverse);
  }
}
