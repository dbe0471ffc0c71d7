package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import dev.wirelore.codegen.walk.Builtin;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Statement;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.Entries;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** How Java spells the statements and expressions of a walk. */
final class JavaPrinter {
  private final JavaTypes types;

  JavaPrinter(JavaTypes types) {
    this.types = types;
  }

  CodeBlock statements(List<Statement> statements) {
    CodeBlock.Builder code = CodeBlock.builder();
    statements.forEach(statement -> print(statement, code));
    return code.build();
  }

  private void print(Statement statement, CodeBlock.Builder code) {
    if (statement instanceof Statement.Let let) {
      code.addStatement("var $L = $L", let.variable().name(), expression(let.value()));
    } else if (statement instanceof Statement.Declare declare) {
      code.addStatement(
          "$T $L = $L",
          types.declared(declare.component()),
          declare.component().name(),
          expression(declare.value()));
    } else if (statement instanceof Statement.Assign assign) {
      code.addStatement("$L = $L", assign.variable().name(), expression(assign.value()));
    } else if (statement instanceof Statement.Evaluate call) {
      code.addStatement("$L", expression(call.value()));
    } else if (statement instanceof Statement.If branch) {
      code.beginControlFlow("if ($L)", expression(branch.condition()))
          .add(statements(branch.then()));
      otherwise(branch.otherwise(), code);
    } else if (statement instanceof Statement.Switch union) {
      union(union, code);
    } else if (statement instanceof Statement.Jump jump) {
      code.addStatement(
          switch (jump) {
            case BREAK -> "break";
            case CONTINUE -> "continue";
            case RETURN -> "return";
          });
    } else {
      loop(statement, code);
    }
  }

  private void otherwise(List<Statement> otherwise, CodeBlock.Builder code) {
    if (!otherwise.isEmpty()) {
      code.nextControlFlow("else").add(statements(otherwise));
    }
    code.endControlFlow();
  }

  /** Java cannot switch on a long. */
  private void union(Statement.Switch union, CodeBlock.Builder code) {
    String subject = union.subject().name();
    Set<Long> values =
        union.cases().stream().flatMap(each -> each.values().stream()).collect(Collectors.toSet());
    if (values.stream().allMatch(value -> value == value.intValue())) {
      long unlisted = LongStream.iterate(-1, value -> value - 1)
          .filter(value -> !values.contains(value))
          .findFirst()
          .orElseThrow();
      code.beginControlFlow("switch ($1L == (int) $1L ? (int) $1L : $2L)", subject, unlisted);
      for (Statement.Case each : union.cases()) {
        code.beginControlFlow(
                "case $L ->",
                each.values().stream().map(String::valueOf).collect(Collectors.joining(", ")))
            .add(statements(each.body()))
            .endControlFlow();
      }
      code.beginControlFlow("default ->")
          .add(statements(union.otherwise()))
          .endControlFlow()
          .endControlFlow();
      return;
    }
    for (int i = 0; i < union.cases().size(); i++) {
      Statement.Case each = union.cases().get(i);
      String test = each.values().stream()
          .map(value -> subject + " == " + value + "L")
          .collect(Collectors.joining(" || "));
      (i == 0 ? code.beginControlFlow("if ($L)", test) : code.nextControlFlow("else if ($L)", test))
          .add(statements(each.body()));
    }
    otherwise(union.otherwise(), code);
  }

  private void loop(Statement statement, CodeBlock.Builder code) {
    if (statement instanceof Statement.While loop) {
      code.beginControlFlow("while ($L)", expression(loop.condition()))
          .add(statements(loop.body()))
          .endControlFlow();
    } else if (statement instanceof Statement.DoWhile loop) {
      code.beginControlFlow("do")
          .add(statements(loop.body()))
          .endControlFlow("while ($L)", expression(loop.condition()));
    } else if (statement instanceof Statement.Repeat loop) {
      code.beginControlFlow("for (; $1L > 0; $1L--)", loop.times().name())
          .add(statements(loop.body()))
          .endControlFlow();
    } else if (statement instanceof Statement.ForEach loop) {
      code.beginControlFlow(
              "for ($T $L : $L)",
              types.of(loop.type()),
              loop.entry().name(),
              expression(loop.list()))
          .add(statements(loop.body()))
          .endControlFlow();
    }
  }

  /** With brackets where an operator around it could split it. */
  private CodeBlock operand(Code code) {
    boolean loose = code instanceof Code.Infix
        || code instanceof Code.Apply apply
            && (apply.function() == Builtin.CHOOSE || apply.function() == Builtin.IS_PRESENT);
    return loose ? CodeBlock.of("($L)", expression(code)) : expression(code);
  }

  private CodeBlock list(List<Code> arguments) {
    return arguments.stream().map(this::expression).collect(CodeBlock.joining(", "));
  }

  CodeBlock expression(Code code) {
    if (code instanceof Code.Literal literal) {
      Object value = literal.value();
      return CodeBlock.of(
          value instanceof String
              ? "$S"
              : value instanceof Long ? "$LL" : value instanceof Float ? "$Lf" : "$L",
          value);
    }
    if (code instanceof Code.Local local) {
      return CodeBlock.of("$L", local.name());
    }
    if (code instanceof Code.Call call) {
      return CodeBlock.of(
          "$L.$L($L)", operand(call.target()), call.method(), list(call.arguments()));
    }
    if (code instanceof Code.Infix infix) {
      return CodeBlock.of(
          "$L $L $L", operand(infix.left()), infix.operator(), operand(infix.right()));
    }
    if (code instanceof Code.Lambda lambda) {
      return CodeBlock.of("$L -> $L", lambda.parameter().name(), expression(lambda.body()));
    }
    if (code instanceof Code.ComponentOf part) {
      return CodeBlock.of("$L.$L()", operand(part.struct()), part.component().name());
    }
    return code instanceof Code.Apply apply
        ? builtin(apply.function(), apply.operands())
        : typed(code);
  }

  private CodeBlock typed(Code code) {
    if (code instanceof Code.ByteConstant constant) {
      return types.bytes(constant.bytes());
    }
    if (code instanceof Code.TextCode text) {
      return types.textCodec(text.charset());
    }
    if (code instanceof Code.NamedValues named) {
      return types.values(named.names());
    }
    if (code instanceof Code.EnumOf named) {
      return CodeBlock.of(
          "$T.of($L)", types.enumeration(named.names()), expression(named.number()));
    }
    if (code instanceof Code.Absent absent) {
      return CodeBlock.of("($T) null", types.of(absent.type()).box());
    }
    if (code instanceof Code.NewList list) {
      return CodeBlock.of(
          "new $T<$T>($L)",
          ArrayList.class,
          types.of(list.element()).box(),
          expression(list.capacity()));
    }
    if (code instanceof Code.NewRecord made) {
      return CodeBlock.of("new $T($L)", types.struct(made.struct()), list(made.components()));
    }
    var read = (Code.ReadRecord) code;
    return CodeBlock.of("$T.read($L)", types.struct(read.struct()), list(read.arguments()));
  }

  private CodeBlock builtin(Builtin function, List<Code> operands) {
    return switch (function) {
      case NOT -> format("!$L", operands);
      case CHOOSE -> format("$L ? $L : $L", operands);
      case IS_PRESENT -> format("$L != null", operands);
      case TO_INT -> format("(int) $L", operands);
      case TO_LONG -> format("(long) $L", operands);
      case ENUM_VALUE -> format("$L.value()", operands);
      case ZEROS -> format("new byte[$L]", operands);
      case BYTE_COUNT -> format("$L.length", operands);
      case BYTES_OF_BLOB -> format("$L.toBytes()", operands);
      case LIST_SIZE -> format("$L.size()", operands);
      case LIST_ADD -> format("$L.add($L)", operands);
      case REQUIRE -> call(WireReader.class, "require", operands);
      case MIN -> call(Math.class, "min", operands);
      case POPCOUNT -> CodeBlock.of("(long) $L", call(Long.class, "bitCount", operands));
      case SIGN_EXTEND -> call(Bytes.class, "signed", operands);
      case ROTATE_LEFT -> call(Bytes.class, "rotateLeft", operands);
      case FLOAT_OF_BITS ->
        call(Float.class, "intBitsToFloat", List.of(Builtin.TO_INT.of(operands.get(0))));
      case DOUBLE_OF_BITS -> call(Double.class, "longBitsToDouble", operands);
      case BITS_OF_FLOAT -> call(Float.class, "floatToRawIntBits", operands);
      case BITS_OF_DOUBLE -> call(Double.class, "doubleToRawLongBits", operands);
      case TEXT_KEY -> call(WireReader.class, "key", operands);
      case BLOB_OF_BYTES -> call(ByteString.class, "of", operands);
      case NEW_WRITER -> CodeBlock.of("new $T()", WireWriter.class);
      case EMPTY_LIST -> call(List.class, "of", operands);
      case COPIES -> call(Collections.class, "nCopies", operands);
      case LIST_ENTRY -> call(Entries.class, "at", operands);
      case LIST_SUM -> call(Entries.class, "sum", operands);
      case NO_ENTRY ->
        CodeBlock.of(
            "(long) $T.at($T.<$T>of(), $L)", Entries.class, List.class, Long.class, list(operands));
    };
  }

  private CodeBlock format(String format, List<Code> operands) {
    return CodeBlock.of(format, operands.stream().map(this::operand).toArray());
  }

  private CodeBlock call(Class<?> owner, String method, List<Code> operands) {
    return CodeBlock.of("$T.$L($L)", owner, method, list(operands));
  }
}
