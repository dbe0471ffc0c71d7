package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * A sealed interface over the variants of each message, with the accessors that they share. Where
 * variants hold different structs under one name, those get such an interface too.
 */
final class VariantInterfaces {
  private final JavaTypes types;
  private final List<TypeSpec> made = new ArrayList<>();
  private final Map<Set<ClassName>, ClassName> overStructs = new HashMap<>();

  VariantInterfaces(JavaTypes types) {
    this.types = types;
  }

  List<TypeSpec> classes() {
    return made;
  }

  void overMessage(ClassName self, String id, List<ClassName> variants, Set<Sender> senders) {
    TypeSpec.Builder type = over(self, variants)
        .addField(
            FieldSpec.builder(int.class, "ID", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .initializer(id)
                .build());
    senders.forEach(sender -> type.addSuperinterface(types.side(sender)));
    for (ClassName variant : variants) {
      types
          .record(variant)
          .type()
          .addJavadoc("@see $T the type of all its variants, which a handler should take\n", self);
    }
    made.add(type.build());
  }

  private TypeSpec.Builder over(ClassName self, List<ClassName> records) {
    TypeSpec.Builder type = TypeSpec.interfaceBuilder(self)
        .addJavadoc(
            "Any of $L, with what they share.\n",
            records.stream()
                .map(record -> CodeBlock.of("{@link $T}", record))
                .collect(CodeBlock.joining(", ")))
        .addModifiers(Modifier.PUBLIC, Modifier.SEALED)
        .addPermittedSubclasses(records);
    records.forEach(record -> types.record(record).type().addSuperinterface(self));
    for (String accessor : types.record(records.get(0)).accessors().keySet()) {
      List<TypeName> returned = returned(records, accessor);
      TypeName common = returned.size() == records.size()
          ? common(returned, self.simpleName() + JavaNames.upper(accessor))
          : null;
      if (common != null) {
        type.addMethod(MethodSpec.methodBuilder(accessor)
            .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
            .returns(common)
            .build());
      }
    }
    return type;
  }

  private List<TypeName> returned(List<ClassName> records, String accessor) {
    return records.stream()
        .map(record -> types.record(record).accessors().get(accessor))
        .filter(Objects::nonNull)
        .toList();
  }

  /** A type that all of these have, or null. {@code name} is for an interface that has to be made. */
  private @Nullable TypeName common(List<TypeName> all, String name) {
    List<TypeName> distinct = all.stream().distinct().toList();
    if (distinct.size() == 1) {
      return distinct.get(0);
    }
    if (distinct.stream().allMatch(ParameterizedTypeName.class::isInstance)) {
      TypeName entry = common(
          distinct.stream()
              .map(list -> ((ParameterizedTypeName) list).typeArguments().get(0))
              .toList(),
          name);
      return entry == null
          ? null
          : ParameterizedTypeName.get(ClassName.get(List.class), WildcardTypeName.subtypeOf(entry));
    }
    return distinct.stream().allMatch(types::isRecord)
        ? overStructs(distinct.stream().map(ClassName.class::cast).toList(), name)
        : null;
  }

  /** {@code RoomUser} and {@code SpacedRoomUser} give {@code AnyRoomUser}. */
  private ClassName overStructs(List<ClassName> structs, String otherwise) {
    ClassName self = overStructs.get(Set.copyOf(structs));
    if (self == null) {
      List<String> names = structs.stream().map(ClassName::simpleName).toList();
      self = types.named(types.names.claim(names.stream()
          .filter(stem -> names.stream().allMatch(other -> other.contains(stem)))
          .findFirst()
          .map(stem -> "Any" + stem)
          .orElse(JavaNames.upper(otherwise))));
      overStructs.put(Set.copyOf(structs), self);
      made.add(over(self, structs).build());
    }
    return self;
  }
}
