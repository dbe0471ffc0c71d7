package dev.wirelore.codegen.java;

import com.palantir.javapoet.TypeName;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Layout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classes that an earlier release generated for one patch. Programs written against them must go on compiling. */
final class ReleasedJava {
  static final ReleasedJava NONE = new ReleasedJava();

  private final Map<List<Object>, String> messageNames = new HashMap<>();
  private final Map<String, Signature> signatures = new HashMap<>();
  private final Set<String> typeNames = new HashSet<>();

  /** The components of a record, and whether the length of its body follows them. */
  record Signature(List<Typed> components, boolean withLength) {
    /** Whether its constructor has to fill this field of a branch, which then holds one that it always took. */
    boolean fillsBranchOf(Struct struct, Component present) {
      return alwaysHad(present) || struct.inBranchWith(present).stream().anyMatch(this::alwaysHad);
    }

    private boolean alwaysHad(Component present) {
      return components.stream()
          .filter(each -> !each.component.conditional())
          .map(each -> each.component.field().name())
          .anyMatch(name -> name.equals(present.field().name())
              || present.read().hints().formerNames().contains(name));
    }
  }

  /** A component with its Java type, which is all that the types of two releases can be compared by. */
  record Typed(Component component, TypeName type) {
    String name() {
      return component.name();
    }

    TypeName declared() {
      return component.conditional() ? type.box() : type;
    }

    List<String> formerNames() {
      return component.read().hints().formerNames();
    }
  }

  private static List<Object> key(Layout layout, Sender sender) {
    return List.of(sender, layout.id(), layout.title());
  }

  void addMessage(Layout layout, Sender sender, String className) {
    messageNames.put(key(layout, sender), className);
  }

  void addType(String className) {
    typeNames.add(className);
  }

  void addRecord(String className, Signature signature) {
    signatures.put(className, signature);
  }

  @Nullable
  String messageName(Layout layout, Sender sender) {
    return messageNames.get(key(layout, sender));
  }

  /** Whether any class had this name. */
  boolean has(String className) {
    return typeNames.contains(className) || messageNames.containsValue(className);
  }

  @Nullable
  Signature signature(String className) {
    return signatures.get(className);
  }
}
