package dev.wirelore.codegen.wireshark;

import static dev.wirelore.codegen.wireshark.Lua.flag;
import static dev.wirelore.codegen.wireshark.Lua.quote;

import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Prints the steps of one struct as the tables that engine.lua runs.
 *
 * @param path how the filter names of its fields start
 * @param stalePadding whether senders leave old memory in its padding
 * @param connection null unless the struct is a frame
 */
record StepPrinter(
    Lua lua,
    FilterFields fields,
    TextCodes codes,
    String path,
    boolean stalePadding,
    @Nullable ConnectionPlan connection) {
  String block(List<Step> steps) {
    return steps.isEmpty()
        ? "{}"
        : lua.part(
            steps.stream().map(this::step).collect(Collectors.joining(",\n  ", "{\n  ", "}")));
  }

  private String term(Term term) {
    return new TermPrinter(lua).print(term);
  }

  private static String of(String kind, String entries) {
    return "{kind=" + quote(kind) + "," + entries + "}";
  }

  private String step(Step step) {
    if (step instanceof Step.Read read) {
      return read(read);
    }
    if (step instanceof Step.Skip skip) {
      return of(
          "skip",
          "bits=" + skip.member().bits() + flag("zero", !stalePadding)
              + flag("from_top", skip.highestBitFirst()));
    }
    if (step instanceof Step.Expect expect) {
      return of("expect", "bytes=" + quote(expect.member().bytes()));
    }
    if (step instanceof Step.Require rule) {
      return of("require", "condition=" + term(rule.condition()));
    }
    if (step instanceof Step.Assign assign) {
      return of(
          "assign", "variable=" + assign.variable().index() + ",value=" + term(assign.value()));
    }
    if (step instanceof Step.Show show) {
      String name = show.member().name();
      return of(
          "derive",
          "value=" + term(show.value()) + roleInFrame(name)
              + (connection == null ? "" : fields.shown(path + "." + name, "int64", null)));
    }
    return container(step);
  }

  private String container(Step step) {
    if (step instanceof Step.Branch branch) {
      return branch(branch);
    }
    if (step instanceof Step.Switch union) {
      return union(union);
    }
    if (step instanceof Step.Sized sized) {
      return of(
          "sized", "length=" + term(sized.length().term()) + ",steps=" + block(sized.steps()));
    }
    if (step instanceof Step.Inflate zlib) {
      return of(
          "inflate",
          "steps=" + block(zlib.steps())
              + (zlib.length() == null ? "" : ",length=" + term(zlib.length().term())));
    }
    var keyed = (Step.Keyed) step;
    String entries = Lua.table(IntStream.range(0, keyed.entries().size())
        .mapToObj(i -> "{key=" + quote(keyed.member().entries().get(i).key()) + ",field="
            + read(keyed.entries().get(i)) + "}"));
    return of("keyed", "entries=" + entries + flag("protobuf", keyed.member().unknown() != null));
  }

  private String branch(Step.Branch first) {
    var cases = new ArrayList<String>();
    List<Step> rest = List.of(first);
    while (rest.size() == 1 && rest.get(0) instanceof Step.Branch branch) {
      cases.add("{condition=" + term(branch.condition()) + ",steps=" + block(branch.then()) + "}");
      rest = branch.otherwise();
    }
    return of("branch", "cases=" + Lua.table(cases.stream()) + ",otherwise=" + block(rest));
  }

  private String union(Step.Switch union) {
    var cases = new LinkedHashMap<Long, String>();
    for (Step.Case each : union.cases()) {
      String steps = block(each.steps());
      each.values().forEach(value -> cases.putIfAbsent(value, Lua.key(value) + steps));
    }
    return of(
        "switch",
        "subject=" + term(union.subject()) + ",cases=" + Lua.table(cases.values().stream())
            + ",otherwise=" + block(union.otherwise()));
  }

  private String read(Step.Read read) {
    Field field = read.field();
    FieldHints hints = read.hints();
    return of(
        "read",
        "name=" + quote(field.name()) + ",shape=" + shape(read, read.shape())
            + (field.slot() < 0 ? "" : ",slot=" + field.slot())
            + (field.optional() ? ",lead=" + read.leadBits() : "")
            + (hints.ranged()
                ? ",least=" + Lua.number(hints.least()) + ",most=" + Lua.number(hints.most())
                : "")
            + flag("digits", hints.digits())
            + flag("secret", field.mark() == Field.Mark.SECRET)
            + (read.shape() instanceof Shape.Number
                ? roleInFrame(field.name())
                : flag("is_body", isBody(read))));
  }

  private boolean isBody(Step.Read read) {
    return connection != null && read.field().name().equals(FramePlan.BODY);
  }

  private String roleInFrame(String number) {
    if (connection == null) {
      return "";
    }
    int index = connection.header().stream()
        .map(ConnectionPlan.HeaderField::name)
        .toList()
        .indexOf(number);
    return index < 0
        ? flag("is_id", number.equals(FramePlan.ID))
        : ",header=" + (connection.variables().size() + index);
  }

  private String shape(Step.Read read, Shape shape) {
    String filter = path + "." + read.field().name();
    if (shape instanceof Shape.Number number) {
      return number(number, read.scramble(), filter);
    }
    if (shape instanceof Shape.Real real) {
      int bits = real.type().bits();
      return of(
          "real",
          "width=" + bits / 8 + flag("big", real.type().bigEndian())
              + fields.shown(filter, bits == 32 ? "float" : "double", null));
    }
    if (shape instanceof Shape.Text text) {
      return of(
          "text",
          size(text.size()) + ",code=" + codes.named(text.type().charset())
              + flag("padded", text.type().padded()) + fields.shown(filter, "string", null));
    }
    if (shape instanceof Shape.Blob blob) {
      return of(
          "blob", size(blob.size()) + (isBody(read) ? "" : fields.shown(filter, "bytes", null)));
    }
    if (shape instanceof Shape.Array array) {
      Type element = array.element().type();
      return of(
          "array",
          size(array.size()) + ",element=" + shape(read, array.element())
              + ",least=" + Math.max(1, (element.bits() + 7) / 8)
              + (read.field().optional() && array.size() instanceof Size.Fixed
                  ? ",lead=" + element.leadBits()
                  : "")
              + flag("may_be_empty", array.entriesMayBeEmpty()));
    }
    var type = (Type.Struct) shape.type();
    return of(
        "struct",
        "name=" + quote(type.name()) + flag("boxed", type.boxed()) + flag("aligned", type.aligned())
            + (shape instanceof Shape.Nested nested ? content(nested, filter) : ""));
  }

  private String content(Shape.Nested nested, String filter) {
    String arguments = Lua.table(IntStream.range(0, nested.arguments().size())
        .mapToObj(i -> Lua.key(nested.plan().parameters().get(i).slot())
            + term(nested.arguments().get(i))));
    return ",steps="
        + new StepPrinter(lua, fields, codes, filter, stalePadding, null)
            .block(nested.plan().steps())
        + (nested.arguments().isEmpty() ? "" : ",arguments=" + arguments);
  }

  private String number(Shape.Number number, Step.@Nullable Scramble scramble, String filter) {
    Type.Int type = number.type();
    boolean wide = type.coding() == Type.Coding.VL64
        ? type.names() == null
        : type.coding() != Type.Coding.B64
            && (type.bits() > Integer.SIZE || type.bits() == Type.VARIES);
    return of(
        "number",
        coding(number)
            + flag("wide", wide)
            + usual(type)
            + (scramble == null
                ? ""
                : ",bits=" + type.bits() + ",unscramble=" + term(scramble.read()))
            + fields.shown(
                filter, (type.signed() ? "int" : "uint") + (wide ? 64 : 32), type.names()));
  }

  /** The plausible values of a boolean or an enum. */
  private static String usual(Type.Int type) {
    Names names = type.names();
    if (names == null || names.flags()) {
      return type.bool() ? ",usual={[0]=true,true}" : "";
    }
    return ",usual="
        + Lua.table(names.entries().stream().map(entry -> Lua.key(entry.value()) + "true"));
  }

  private static String coding(Shape.Number number) {
    Type.Int type = number.type();
    return "coding=" + quote(type.coding().name()) + ",width=" + type.width()
        + flag("signed", type.signed()) + flag("big", type.bigEndian())
        + flag("zigzag", number.zigzag());
  }

  private String size(Size size) {
    if (size instanceof Size.Fixed fixed) {
      return "fixed=" + fixed.count();
    }
    if (size instanceof Size.Counted counted) {
      return "count=" + term(counted.length().term());
    }
    if (size instanceof Size.Prefixed prefixed) {
      return "prefix={" + coding(prefixed.prefix()) + "}";
    }
    if (size instanceof Size.Until until) {
      return "closing=" + quote(new byte[] {(byte) until.terminator()})
          + flag("required", until.required()) + flag("consumed", until.consumed());
    }
    if (size instanceof Size.Repeated repeated) {
      return "again=" + quote(repeated.key());
    }
    return size instanceof Size.OfMessage ? "of_message=true" : "to_end=true";
  }
}
