package dev.wirelore.codegen.json;

import static dev.wirelore.codegen.json.Nodes.kind;

import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Term;
import java.util.Locale;

/** Expressions. */
final class TermJson {
  private TermJson() {}

  static Object of(Length length) {
    Term.Slot field = length.field();
    return Nodes.object(
        "value", of(length.term()),
        "slot", field == null ? null : field.slot(),
        "inverse", field == null ? null : of(length.inverse()));
  }

  static Object of(Term term) {
    if (term instanceof Term.Constant constant) {
      return kind("constant", "value", Nodes.number(constant.value()));
    } else if (term instanceof Term.Slot slot) {
      return kind("slot", "name", slot.name(), "slot", slot.slot());
    } else if (term instanceof Term.Parameter parameter) {
      return kind("slot", "name", parameter.source(), "slot", parameter.slot());
    } else if (term instanceof Term.Variable variable) {
      return kind("variable", "name", variable.name());
    } else if (term instanceof Term.Header header) {
      return kind("header", "name", header.name());
    } else if (term instanceof Term.Kept kept) {
      return kind("field", "name", kept.name());
    } else if (term instanceof Term.Part part) {
      return kind("part", "of", of(part.struct()), "name", part.name());
    } else if (term instanceof Term.Entry entry) {
      return kind("entry", "of", of(entry.array()), "index", of(entry.index()));
    } else if (term instanceof Term.Total total) {
      return kind(
          "total",
          "function",
          total.function().name().toLowerCase(Locale.ROOT),
          "of",
          of(total.array()));
    } else if (term instanceof Term.Popcount ones) {
      return kind("popcount", "of", of(ones.value()), "width", ones.width());
    } else if (term instanceof Term.Rotate turn) {
      return kind(
          "rotate", "of", of(turn.value()), "distance", turn.distance(), "width", turn.width());
    } else if (term instanceof Term.Binary binary) {
      return kind(
          "binary",
          "operator",
          binary.operator().symbol(),
          "left",
          of(binary.left()),
          "right",
          of(binary.right()));
    }
    return kind(term instanceof Term.Index ? "index" : "input");
  }
}
