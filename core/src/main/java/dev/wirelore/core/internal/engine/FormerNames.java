package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lets values be given under the names that their fields had in earlier releases. */
public final class FormerNames {
  private FormerNames() {}

  public static Map<String, ?> replaced(Map<String, ?> values, Declared declared) {
    return declared.hints().isEmpty()
        ? values
        : inStruct(values, declared.layout().body(), declared);
  }

  private static Map<String, Object> inStruct(
      Map<?, ?> values, Type.Struct struct, Declared declared) {
    var renamed = new LinkedHashMap<String, Object>();
    values.forEach((key, value) -> renamed.put(key.toString(), value));
    List<Field> fields = struct.fields();
    for (Field field : fields) {
      for (String former : declared.hints(field).formerNames()) {
        if (renamed.containsKey(former)
            && !renamed.containsKey(field.name())
            && fields.stream().noneMatch(other -> other.name().equals(former))) {
          renamed.put(field.name(), renamed.remove(former));
        }
      }
      renamed.computeIfPresent(field.name(), (name, value) -> in(value, field.type(), declared));
    }
    return renamed;
  }

  private static Object in(Object value, Type type, Declared declared) {
    if (type instanceof Type.Struct struct && value instanceof Map<?, ?> map) {
      return inStruct(map, struct, declared);
    }
    return type instanceof Type.Array array && value instanceof List<?> list
        ? list.stream().map(entry -> in(entry, array.element(), declared)).toList()
        : value;
  }
}
