package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The property of each component of one struct. */
final class Properties {
  private final Map<String, Property> byVariable = new LinkedHashMap<>();

  record Property(String name, Component component, Held held) {}

  Properties(Struct struct, String typeName) {
    for (Component component : struct.components()) {
      String name = CSharpNames.capitalised(component.name());
      // C# allows no member the name of its type.
      String free = name.equals(typeName)
          ? CSharpNames.capitalised(struct.identifiers().variable(name))
          : name;
      byVariable.put(component.name(), new Property(free, component, Held.of(struct, component)));
    }
  }

  @Nullable
  Property named(String variable) {
    return byVariable.get(variable);
  }

  Property of(Component component) {
    return Objects.requireNonNull(byVariable.get(component.name()));
  }

  /** Those that the record declares. */
  List<Property> kept() {
    return byVariable.values().stream()
        .filter(each -> !each.component.workedOut())
        .toList();
  }
}
