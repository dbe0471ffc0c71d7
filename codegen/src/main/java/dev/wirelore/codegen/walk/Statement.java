package dev.wirelore.codegen.walk;

import java.util.List;

/** A statement of generated code, in no language yet. */
public sealed interface Statement {
  /** A variable that has the type of its first value. */
  record Let(Code.Local variable, Code value) implements Statement {}

  record Declare(Component component, Code value) implements Statement {}

  record Assign(Code.Local variable, Code value) implements Statement {}

  record Evaluate(Code value) implements Statement {}

  record If(Code condition, List<Statement> then, List<Statement> otherwise) implements Statement {}

  /** On a 64-bit number. No value is in two cases, and no case is without one. */
  record Switch(Code.Local subject, List<Case> cases, List<Statement> otherwise)
      implements Statement {}

  record Case(List<Long> values, List<Statement> body) {}

  record While(Code condition, List<Statement> body) implements Statement {}

  record DoWhile(List<Statement> body, Code condition) implements Statement {}

  /** Counts the variable down to zero. */
  record Repeat(Code.Local times, List<Statement> body) implements Statement {}

  record ForEach(ValueType type, Code.Local entry, Code list, List<Statement> body)
      implements Statement {}

  enum Jump implements Statement {
    BREAK,
    CONTINUE,
    RETURN
  }
}
