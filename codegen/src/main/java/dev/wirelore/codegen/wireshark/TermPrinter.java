package dev.wirelore.codegen.wireshark;

import dev.wirelore.core.internal.plan.Term;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Prints terms as calls of the functions in terms.lua. */
final class TermPrinter {
  private static final int DEEPEST = 16;

  private final Lua lua;

  TermPrinter(Lua lua) {
    this.lua = lua;
  }

  String print(Term term) {
    return number(term, 0);
  }

  private String number(Term term, int depth) {
    if (depth == DEEPEST) {
      return lua.part(print(term));
    }
    if (term instanceof Term.Constant constant) {
      return call("constant", Lua.number(constant.value()));
    }
    if (term instanceof Term.Slot slot) {
      return call("slot", slot.slot());
    }
    if (term instanceof Term.Parameter parameter) {
      return call("slot", parameter.slot());
    }
    if (term instanceof Term.Variable variable) {
      return call("context", variable.index());
    }
    if (term instanceof Term.Header header) {
      return call("context", header.index());
    }
    if (term instanceof Term.Input || term instanceof Term.Index) {
      return call(term instanceof Term.Input ? "input" : "index");
    }
    return compound(term, depth + 1);
  }

  private String compound(Term term, int depth) {
    if (term instanceof Term.Binary binary) {
      return call(
          "binary",
          Lua.quote(binary.operator().symbol()),
          number(binary.left(), depth),
          number(binary.right(), depth));
    }
    if (term instanceof Term.Rotate rotate) {
      return call("rotate", number(rotate.value(), depth), rotate.distance(), rotate.width());
    }
    if (term instanceof Term.Popcount ones) {
      return call("popcount", number(ones.value(), depth), ones.width());
    }
    return term instanceof Term.Total total
        ? call("total", Lua.quote(total.function().name()), path(total.array(), depth))
        : call("number", path(term, depth));
  }

  private String path(Term term, int depth) {
    if (term instanceof Term.Part part) {
      return call("part", path(part.struct(), depth), Lua.quote(part.name()));
    }
    return term instanceof Term.Entry entry
        ? call("entry", path(entry.array(), depth), number(entry.index(), depth))
        : call("kept", Lua.quote(((Term.Kept) term).name()));
  }

  private static String call(String function, Object... arguments) {
    return Arrays.stream(arguments)
        .map(String::valueOf)
        .collect(Collectors.joining(",", "term." + function + "(", ")"));
  }
}
