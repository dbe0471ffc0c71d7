package dev.wirelore.core.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line that says what values mean, and has no part in how they are read. */
public sealed interface Note extends Syntax.Item {
  /** Where an error about it points. */
  Token place();

  Syntax.@Nullable Term when();

  /** {@code label subject in table}. */
  record Label(Token place, Syntax.Term subject, Token table, Syntax.@Nullable Term when)
      implements Note {}

  /** {@code also name = value}. With a type, the value's bytes are read again as that type. */
  record Also(
      Token place,
      String doc,
      Syntax.@Nullable TypeRef type,
      Syntax.Term value,
      @Nullable Token table,
      Syntax.@Nullable Term when)
      implements Note {}

  /** {@code sent a, b when …}: otherwise these fields hold no value. */
  record Sent(Token place, List<Token> fields, Syntax.Term when) implements Note {}

  /** {@code entity { id = …, name, .. }}. {@code withOthers} says that it ends in {@code ..}. */
  record Entity(
      Token place, List<Attribute> attributes, boolean withOthers, Syntax.@Nullable Term when)
      implements Note {}

  /** One value of an entity. */
  record Attribute(Token name, Syntax.Term value, @Nullable Token table) {}
}
