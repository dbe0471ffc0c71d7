package dev.wirelore.codegen.csharp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.codegen.walk.Builtin;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.TermWalk;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.internal.plan.Term;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How C# spells the expressions of one struct's walk. */
final class Expressions {
  private final CSharpTypes types;
  private final Properties properties;
  private final Home home;

  /** Where the values of the components are. */
  enum Home {
    /** While reading. */
    VARIABLES,
    /** While reading a body that is known not to end early. */
    WHOLE_BODY,
    /** While a record is written. */
    PROPERTIES,
    /** While a frame is written: in variables, which have a value whichever branch is taken. */
    FILLED
  }

  Expressions(CSharpTypes types, Properties properties, Home home) {
    this.types = types;
    this.properties = properties;
    this.home = home;
  }

  /** A {@code when}, over a parameter named context. */
  static String condition(CSharpTypes types, Struct owner, Term when) {
    // Under a name that no component can have, so that it is not taken for one.
    Code code = TermWalk.when(owner, when, new Code.Local("@context"));
    return new Expressions(types, new Properties(owner, ""), Home.FILLED).of(code);
  }

  /** With brackets where an operator around it could split it. */
  String operand(Code code) {
    String text = of(code);
    boolean loose = code instanceof Code.Infix
        || text.startsWith("-")
        || code instanceof Code.Apply apply
            && (apply.function() == Builtin.CHOOSE || apply.function() == Builtin.IS_PRESENT);
    return loose ? "(" + text + ")" : text;
  }

  /** As a value of exactly this type, where the walk knows only two widths of number. */
  String as(Held held, Code code) {
    if (code instanceof Code.Absent) {
      return "null";
    }
    if (code instanceof Code.Apply apply) {
      List<Code> operands = apply.operands();
      if (apply.function() == Builtin.CHOOSE) {
        if (home == Home.WHOLE_BODY
            && operands.get(0) instanceof Code.Call test
            && test.method().equals("present")) {
          return as(held, operands.get(1));
        }
        return operand(operands.get(0)) + " ? " + as(held, operands.get(1)) + " : "
            + as(held, operands.get(2));
      }
      if (apply.function() == Builtin.EMPTY_LIST) {
        return "default(" + types.of(held) + ")";
      }
      if (apply.function() == Builtin.COPIES) {
        return "Wire.Copies<" + types.of(held.element()) + ">(" + of(operands.get(0)) + ", "
            + as(held.element(), operands.get(1)) + ")";
      }
      if (apply.function() == Builtin.TO_INT) {
        return as(held, operands.get(0));
      }
    }
    if (held.type() instanceof ValueType.ListOf && code instanceof Code.Local builder) {
      return of(builder) + ".Build()";
    }
    return held.isInteger() ? types.fromNumber(held, operand(code)) : of(code);
  }

  String of(Code code) {
    if (code instanceof Code.Literal literal) {
      Object value = literal.value();
      return value instanceof String text
          ? CSharpNames.literal(text)
          : value + (value instanceof Long ? "L" : value instanceof Float ? "f" : "");
    }
    if (code instanceof Code.Local || code instanceof Code.ComponentOf) {
      Properties.Property property = property(code);
      boolean nullable = property != null
          && property.component().conditional()
          && !(home == Home.FILLED && code instanceof Code.Local);
      return place(code)
          + (property == null || !nullable ? "" : property.held().isReference() ? "!" : "!.Value");
    }
    if (code instanceof Code.Infix infix) {
      return infix(infix);
    }
    if (code instanceof Code.Lambda lambda) {
      return of(lambda.parameter()) + " => " + of(lambda.body());
    }
    if (code instanceof Code.Apply apply) {
      return builtin(apply.function(), apply.operands());
    }
    return code instanceof Code.Call call ? call(call) : typed(code);
  }

  private Properties.@Nullable Property property(Code code) {
    return code instanceof Code.ComponentOf part
        ? types.properties(structOf(part.struct())).of(part.component())
        : properties.named(((Code.Local) code).name());
  }

  /** The struct of the value that a path has reached. */
  private Struct structOf(Code path) {
    Code named = path;
    while (named instanceof Code.Apply entry) {
      named = entry.operands().get(0);
    }
    ValueType type = Objects.requireNonNull(property(named)).held().type();
    while (type instanceof ValueType.ListOf list) {
      type = list.element();
    }
    return ((ValueType.RecordOf) type).struct();
  }

  /** A variable or property itself, which may hold null. */
  String place(Code code) {
    if (code instanceof Code.ComponentOf part) {
      return of(part.struct()) + "." + Objects.requireNonNull(property(part)).name();
    }
    Properties.Property property = property(code);
    return property != null && home == Home.PROPERTIES && !property.component().workedOut()
        ? property.name()
        : CSharpNames.escaped(((Code.Local) code).name());
  }

  private String infix(Code.Infix infix) {
    String operator = infix.operator();
    String right = operand(infix.right());
    // The least long divided by -1 throws in .NET, where a layout's arithmetic wraps.
    if ((operator.equals("/") || operator.equals("%")) && infix.right().equals(Code.of(-1L))) {
      return operand(infix.left()) + " * " + (operator.equals("/") ? right : "0L");
    }
    boolean shifts = operator.startsWith("<<") || operator.startsWith(">>");
    return operand(infix.left()) + " " + operator + " " + (shifts ? "(int)" : "") + right;
  }

  private String list(List<Code> arguments) {
    return arguments.stream().map(this::of).collect(Collectors.joining(", "));
  }

  private static Object constant(Code literal) {
    return ((Code.Literal) literal).value();
  }

  /** The name of the method for a number of whole bytes, or null if there is only the general one. */
  static @Nullable String fixedWidth(int bytes, boolean bigEndian) {
    return Integer.bitCount(bytes) != 1
        ? null
        : "U" + bytes * 8 + (bigEndian && bytes > 1 ? "BigEndian" : "");
  }

  private String call(Code.Call call) {
    String target = of(call.target());
    List<Code> arguments = call.arguments();
    String method = call.method();
    int last = arguments.size() - 1;
    if (method.equals("unsigned")) {
      String fixed =
          fixedWidth((Integer) constant(arguments.get(0)), (Boolean) constant(arguments.get(1)));
      if (fixed != null) {
        return target + "." + fixed + "()";
      }
    }
    return switch (method) {
      case "valueAt" -> types.context.valueAt(target, (Integer) constant(arguments.get(0)));
      case "put", "putHeader" ->
        types.context.assignment(
            target + (home != Home.VARIABLES ? "" : method.equals("put") ? ".next" : ".context"),
            method.equals("putHeader"),
            (String) constant(arguments.get(0)),
            operand(arguments.get(1)));
      case "measure" ->
        "BodyLength(" + list(arguments) + ", " + target + ".Id, " + target + ".context)";
      case "follow" ->
        target + ".Follow(" + list(arguments.subList(0, last)) + ", ref " + of(arguments.get(last))
            + ")";
      case "encode" ->
        target + (call.target() instanceof Code.TextCode ? ".Encode(" : ".Write(") + list(arguments)
            + ")";
      case "rewrite" ->
        target + ".Rewrite(" + list(arguments.subList(0, last)) + ", "
            + uncaptured((Code.Lambda) arguments.get(last)) + ")";
      default -> target + "." + CSharpNames.capitalised(method) + "(" + list(arguments) + ")";
    };
  }

  /** The number that a function writes, and the function with that as a parameter, so that no closure is allocated. */
  private String uncaptured(Code.Lambda write) {
    String number = of(((Code.Call) write.body()).arguments().get(0));
    return number + ", static (" + of(write.parameter()) + ", " + number + ") => "
        + of(write.body());
  }

  private String typed(Code code) {
    if (code instanceof Code.ByteConstant constant) {
      return bytes(constant.bytes());
    }
    if (code instanceof Code.TextCode text) {
      return types.constants.textCode(text.charset());
    }
    if (code instanceof Code.NamedValues named) {
      return types.constants.values(named.names());
    }
    if (code instanceof Code.EnumOf named) {
      return "(" + types.enumeration(named.names()) + ")" + operand(named.number());
    }
    if (code instanceof Code.NewRecord made) {
      List<Properties.Property> kept = types.properties(made.struct()).kept();
      return IntStream.range(0, kept.size())
          .mapToObj(i -> kept.get(i).name() + " = "
              + as(kept.get(i).held(), made.components().get(i)))
          .collect(Collectors.joining(", ", "new " + types.struct(made.struct()) + " { ", " }"));
    }
    var read = (Code.ReadRecord) code;
    String type = types.struct(read.struct());
    boolean hidden = properties.kept().stream().anyMatch(each -> each.name().equals(type));
    return (hidden ? types.qualified(type) : type) + ".Read(ref " + list(read.arguments()) + ")";
  }

  private static String bytes(byte[] bytes) {
    return IntStream.range(0, bytes.length).allMatch(i -> bytes[i] >= ' ')
        ? CSharpNames.literal(new String(bytes, UTF_8)) + "u8"
        : "new byte[] { "
            + HexFormat.ofDelimiter(", ").withPrefix("0x").withUpperCase().formatHex(bytes) + " }";
  }

  private String builtin(Builtin function, List<Code> operands) {
    return switch (function) {
      case NOT -> "!" + operand(operands.get(0));
      case CHOOSE ->
        "%s ? %s : %s".formatted(operands.stream().map(this::operand).toArray());
      case IS_PRESENT ->
        home == Home.FILLED && operands.get(0) instanceof Code.Local
            ? "true"
            : place(operands.get(0)) + " != null";
      case TO_INT -> "(int)" + operand(operands.get(0));
      case TO_LONG, ENUM_VALUE -> "(long)" + operand(operands.get(0));
      case BYTE_COUNT -> list(operands) + ".Length";
      case LIST_SIZE -> list(operands) + ".Count";
      case BLOB_OF_BYTES ->
        operands.get(0) instanceof Code.Apply zeros && zeros.function() == Builtin.ZEROS
            ? of(zeros)
            : "WireBytes.Of(" + list(operands) + ")";
      case ZEROS -> "WireBytes.Zeros(" + list(operands) + ")";
      case NEW_WRITER -> "new WireWriter()";
      case BYTES_OF_BLOB -> wire("Span", operands);
      case REQUIRE -> wire("Require", operands);
      case MIN -> wire("Min", operands);
      case POPCOUNT -> wire("PopCount", operands);
      case SIGN_EXTEND -> wire("SignExtend", operands);
      case ROTATE_LEFT -> wire("RotateLeft", operands);
      case FLOAT_OF_BITS -> wire("SingleOfBits", operands);
      case DOUBLE_OF_BITS -> wire("DoubleOfBits", operands);
      case BITS_OF_FLOAT, BITS_OF_DOUBLE -> wire("BitsOf", operands);
      case TEXT_KEY -> wire("TextKey", operands);
      case LIST_ENTRY -> wire("At", operands);
      case LIST_SUM -> wire("Sum", operands);
      case NO_ENTRY -> wire("NoEntry", operands);
      case EMPTY_LIST, COPIES, LIST_ADD ->
        throw new IllegalStateException(function + " is printed with its type");
    };
  }

  private String wire(String method, List<Code> operands) {
    return "Wire." + method + "(" + list(operands) + ")";
  }
}
