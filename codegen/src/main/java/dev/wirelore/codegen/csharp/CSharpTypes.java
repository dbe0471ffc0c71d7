package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.layout.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The names of one patch's types. A struct or enum is printed once some other code has asked for its name. */
final class CSharpTypes {
  final CSharpNames names = CSharpNames.forTypes();
  final Constants constants = new Constants();
  final ContextType context;

  /** The declarations, by the name of their file. */
  final Map<String, String> declarations = new TreeMap<>();

  final String namespace;
  private final Map<List<Struct>, String> variantInterfaces = new HashMap<>();
  private final Map<Struct, String> structs = new HashMap<>();
  private final Map<Names, String> enums = new HashMap<>();
  private final Map<Struct, Properties> properties = new HashMap<>();
  private final Deque<Struct> unprinted = new ArrayDeque<>();

  CSharpTypes(String namespace, ContextFields fields) {
    this.namespace = namespace;
    context = new ContextType(this, fields);
  }

  /** For an expression, where a property of the same name would hide the type. */
  String qualified(String type) {
    return "global::" + namespace + "." + type;
  }

  void nameMessage(Struct message, String name) {
    structs.put(message, name);
  }

  String struct(Struct struct) {
    return structs.computeIfAbsent(struct, fresh -> {
      unprinted.add(struct);
      return names.claim(CSharpNames.pascal(struct.plan().name()));
    });
  }

  Properties properties(Struct struct) {
    return properties.computeIfAbsent(struct, fresh -> new Properties(struct, struct(struct)));
  }

  /** The interface of a message's variants, with the properties that all of them have. */
  String variantsOf(String message, List<Struct> variants, List<String> sides) {
    return variantInterfaces.computeIfAbsent(variants, fresh -> {
      String name = names.claim("I" + CSharpNames.pascal(message));
      List<List<String>> members = variants.stream()
          .map(variant -> properties(variant).kept().stream()
              .map(each -> declared(each) + " " + each.name())
              .toList())
          .toList();
      var source = new Source();
      source.summary("Any variant of " + message + ".");
      source.block(
          "public interface " + name + " : " + String.join(", ", sides),
          () -> members.get(0).stream()
              .filter(member -> members.stream().allMatch(others -> others.contains(member)))
              .forEach(member -> source.line(
                  (member.endsWith(" Id") || member.endsWith(" NeedsContext") ? "new " : "")
                      + member + " { get; }")));
      declarations.put(name, source.toString());
      return name;
    });
  }

  void printStructs() {
    while (!unprinted.isEmpty()) {
      Struct struct = unprinted.remove();
      declarations.put(struct(struct), new RecordType(this, struct).struct());
    }
  }

  String enumeration(Names values) {
    return enums.computeIfAbsent(values, fresh -> {
      String name = names.claim(CSharpNames.pascal(values.name()));
      declarations.put(name, enumeration(name, values));
      return name;
    });
  }

  /** 64 bits wide, since fields of different widths may use one enum. */
  private static String enumeration(String name, Names values) {
    var source = new Source();
    CSharpNames members = CSharpNames.none();
    source.summary(values.doc() + " Values that have no name are kept.");
    if (values.flags()) {
      source.line("[global::System.Flags]");
    }
    source.block("public enum " + name + (values.flags() ? " : ulong" : " : long"), () -> {
      for (Names.Entry entry : values.entries()) {
        source.summary(entry.doc());
        source.line(members.claim(CSharpNames.pascal(entry.name())) + " = "
            + (values.flags() ? "0x%X".formatted(entry.value()) : Long.toString(entry.value()))
            + ",");
      }
    });
    return source.toString();
  }

  String of(Held held) {
    if (held.type() instanceof ValueType.Enumeration named) {
      return enumeration(named.names());
    }
    if (held.type() instanceof ValueType.RecordOf record) {
      return struct(record.struct());
    }
    if (!(held.type() instanceof ValueType.Plain plain)) {
      return "WireList<" + of(held.element()) + ">";
    }
    return switch (plain) {
      case BOOLEAN -> "bool";
      case INT, LONG -> held.integer();
      case FLOAT -> "float";
      case DOUBLE -> "double";
      case TEXT -> "string";
      case BYTES -> "WireBytes";
    };
  }

  String declared(Properties.Property property) {
    return of(property.held()) + (property.component().conditional() ? "?" : "");
  }

  /** A 64-bit number, which needs no brackets, as a value of the type. */
  String fromNumber(Held held, String number) {
    return held.type() == ValueType.Plain.BOOLEAN
        ? "(" + number + " != 0)"
        : of(held).equals("long") ? number : "(" + of(held) + ")" + number;
  }
}
