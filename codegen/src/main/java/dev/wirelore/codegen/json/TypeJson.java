package dev.wirelore.codegen.json;

import static dev.wirelore.codegen.json.Nodes.ifTrue;
import static dev.wirelore.codegen.json.Nodes.kind;
import static dev.wirelore.codegen.json.Nodes.object;
import static dev.wirelore.codegen.json.Nodes.unlessEmpty;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Structs and enums. Each is listed once, after those that it uses, and referred to by its place. */
final class TypeJson {
  private final Map<Object, Integer> structs = new LinkedHashMap<>();
  private final Map<Object, Integer> enums = new LinkedHashMap<>();
  private final IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();

  List<Object> structs() {
    return List.copyOf(structs.keySet());
  }

  List<Object> enums() {
    return List.copyOf(enums.keySet());
  }

  int struct(StructPlan plan) {
    Integer place = places.get(plan);
    if (place == null) {
      Object json = object(
          "name", plan.name(),
          "doc", unlessEmpty(plan.doc()),
          "bits", known(plan.bits()),
          "parameters", plan.parameters().stream().map(Term.Parameter::slot).toList(),
          "steps", steps(plan.steps()));
      place = structs.computeIfAbsent(json, fresh -> structs.size());
      places.put(plan, place);
    }
    return place;
  }

  private @Nullable Integer names(@Nullable Names names) {
    if (names == null) {
      return null;
    }
    return places.computeIfAbsent(
        names,
        fresh -> enums.computeIfAbsent(
            object(
                "name", names.name(),
                "doc", unlessEmpty(names.doc()),
                "flags", ifTrue(names.flags()),
                "entries",
                    names.entries().stream()
                        .map(entry -> object(
                            "name",
                            entry.name(),
                            "value",
                            Nodes.number(entry.value()),
                            "doc",
                            unlessEmpty(entry.doc())))
                        .toList()),
            json -> enums.size()));
  }

  private static @Nullable Integer known(int number) {
    return number < 0 ? null : number;
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }

  private List<Object> steps(List<Step> steps) {
    return steps.stream().map(this::step).toList();
  }

  private Object step(Step step) {
    if (step instanceof Step.Read read) {
      return field(read);
    } else if (step instanceof Step.Skip skip) {
      return kind("pad", "bits", skip.bits());
    } else if (step instanceof Step.Expect expect) {
      return kind("expect", "hex", hex(expect.bytes()));
    } else if (step instanceof Step.Show show) {
      return kind(
          "let",
          "name",
          show.member().name(),
          "doc",
          unlessEmpty(show.member().doc()),
          "enum",
          names(show.member().names()),
          "value",
          TermJson.of(show.value()));
    } else if (step instanceof Step.Require rule) {
      return kind("require", "condition", TermJson.of(rule.condition()));
    } else if (step instanceof Step.Assign assign) {
      return kind(
          "set", "variable", assign.variable().name(), "value", TermJson.of(assign.value()));
    }
    return block(step);
  }

  private Object block(Step step) {
    if (step instanceof Step.Branch branch) {
      return kind(
          "if",
          "condition",
          TermJson.of(branch.condition()),
          "then",
          steps(branch.then()),
          "else",
          steps(branch.otherwise()));
    } else if (step instanceof Step.Switch union) {
      List<?> cases = union.cases().stream()
          .map(each -> object(
              "values",
              each.values().stream().map(Nodes::number).toList(),
              "steps",
              steps(each.steps())))
          .toList();
      return kind(
          "switch",
          "subject",
          TermJson.of(union.subject()),
          "cases",
          cases,
          "else",
          steps(union.otherwise()));
    } else if (step instanceof Step.Sized sized) {
      return kind("sized", "length", TermJson.of(sized.length()), "steps", steps(sized.steps()));
    } else if (step instanceof Step.Inflate zlib) {
      return kind(
          "zlib",
          "length",
          zlib.length() == null ? null : TermJson.of(zlib.length()),
          "steps",
          steps(zlib.steps()));
    }
    var keyed = (Step.Keyed) step;
    List<byte[]> keys = keyed.keys();
    List<?> entries = IntStream.range(0, keys.size())
        .mapToObj(
            i -> object("key", hex(keys.get(i)), "field", field(keyed.entries().get(i))))
        .toList();
    return kind("keyed", "protobuf", ifTrue(keyed.unknown() != null), "entries", entries);
  }

  private Object field(Step.Read read) {
    Field field = read.field();
    FieldHints hints = read.hints();
    Step.Scramble scramble = read.scramble();
    return kind(
        "field",
        "name",
        field.name(),
        "doc",
        unlessEmpty(field.doc()),
        "type",
        shape(read.shape(), field.optional()),
        "bitOffset",
        known(field.bitOffset()),
        "slot",
        known(field.slot()),
        "leadBits",
        field.optional() ? read.leadBits() : null,
        "mark",
        field.mark() == Field.Mark.NONE ? null : field.mark().name().toLowerCase(Locale.ROOT),
        "digits",
        ifTrue(hints.digits()),
        "decimal",
        ifTrue(hints.decimal()),
        "likely",
        hints.ranged() ? List.of(Nodes.number(hints.least()), Nodes.number(hints.most())) : null,
        "scramble",
        scramble == null
            ? null
            : object("read", TermJson.of(scramble.read()), "write", TermJson.of(scramble.write())));
  }

  Object number(Type.Int type, boolean zigzag) {
    return kind(
        "number",
        "coding",
        zigzag ? "zigzag" : type.coding().name().toLowerCase(Locale.ROOT),
        "bits",
        known(type.bits()),
        "signed",
        ifTrue(type.signed()),
        "bigEndian",
        ifTrue(type.bigEndian()),
        "bool",
        ifTrue(type.bool()),
        "enum",
        names(type.names()));
  }

  private Object shape(Shape shape, boolean optional) {
    if (shape instanceof Shape.Number number) {
      return number(number.type(), number.zigzag());
    } else if (shape instanceof Shape.Real real) {
      return kind(
          "float", "bits", real.type().bits(), "bigEndian", ifTrue(real.type().bigEndian()));
    } else if (shape instanceof Shape.Text text) {
      return kind(
          "text",
          "charset",
          text.type().charset(),
          "padded",
          ifTrue(text.type().padded()),
          "size",
          size(text.size()));
    } else if (shape instanceof Shape.Blob blob) {
      return kind("bytes", "size", size(blob.size()));
    } else if (shape instanceof Shape.Array array) {
      Type entry = array.element().type();
      return kind(
          "array",
          "entry",
          shape(array.element(), optional),
          "entryBits",
          known(entry.bits()),
          "leadBits",
          optional && array.size() instanceof Size.Fixed ? entry.leadBits() : null,
          "size",
          size(array.size()));
    } else if (shape instanceof Shape.Nested nested) {
      return kind(
          "struct",
          "struct",
          struct(nested.plan()),
          "arguments",
          nested.arguments().stream().map(TermJson::of).toList(),
          "boxed",
          ifTrue(nested.type().boxed()));
    }
    Type.Struct around = ((Shape.Recursion) shape).type();
    return kind("recursion", "name", around.name(), "boxed", ifTrue(around.boxed()));
  }

  private Object size(Size size) {
    if (size instanceof Size.Fixed fixed) {
      return kind("fixed", "count", fixed.count());
    } else if (size instanceof Size.Counted counted) {
      return kind("counted", "length", TermJson.of(counted.length()));
    } else if (size instanceof Size.Prefixed prefixed) {
      return kind("prefixed", "prefix", shape(prefixed.prefix(), false));
    } else if (size instanceof Size.Until until) {
      return kind(
          "until",
          "byte",
          until.terminator(),
          "required",
          ifTrue(until.required()),
          "consumed",
          ifTrue(until.consumed()));
    } else if (size instanceof Size.Repeated repeated) {
      return kind("repeated", "key", hex(repeated.key()));
    }
    return kind(size instanceof Size.OfMessage ? "message" : "end");
  }
}
