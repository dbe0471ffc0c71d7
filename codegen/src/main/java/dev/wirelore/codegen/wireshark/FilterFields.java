package dev.wirelore.codegen.wireshark;

import dev.wirelore.core.layout.Names;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the fields of Wireshark's tree, each under its filter name. */
final class FilterFields {
  private final Lua lua;

  /** Wireshark allows one filter name only one type. */
  private final Map<String, String> kinds = new HashMap<>();

  private final Map<String, String> declared = new HashMap<>();

  FilterFields(Lua lua) {
    this.lua = lua;
  }

  /** Returns the entry that gives a table its field. {@code kind} names a function of Wireshark's ProtoField. */
  String shown(String path, String kind, @Nullable Names names) {
    String filter = path;
    while (!kind.equals(kinds.computeIfAbsent(filter, fresh -> kind))) {
      filter += "_";
    }
    String label = path.substring(path.lastIndexOf('.') + 1);
    String field = "field(%s,%s,%s,%s)"
        .formatted(Lua.quote(kind), Lua.quote(filter), Lua.quote(label), labels(names));
    return ",shown=" + declared.computeIfAbsent(field, lua::part);
  }

  private static String labels(@Nullable Names names) {
    return names == null || names.flags()
        ? "nil"
        : Lua.table(names.entries().stream()
            .filter(entry -> Lua.isExact(entry.value()))
            .map(entry -> Lua.key(entry.value()) + Lua.quote(entry.name())));
  }
}
