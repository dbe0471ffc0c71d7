package dev.wirelore.core.internal.syntax;

import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code .wire} file as written: names are not looked up yet, and all patches are present. */
public final class Syntax {
  private Syntax() {}

  /** One file. A former one holds the layouts of an earlier release, and has not been read yet. */
  public record WireFile(
      Token protocol,
      boolean former,
      List<Setting> settings,
      List<TypeDeclaration> types,
      List<Message> messages,
      List<Frame> frames,
      List<Variable> variables,
      List<Example> examples,
      List<Table> tables) {}

  /** {@code table name { 1 = "text" }}. */
  public record Table(Token name, List<String> aliases, List<Row> rows) {}

  /** The name of the numbers from one to another. */
  public record Row(long first, long last, String text) {}

  /** {@code var name: type = value}. */
  public record Variable(Token name, TypeRef type, Term initial) {}

  /** {@code frame { … }}. */
  public record Frame(
      Token keyword, String doc, Scope scope, @Nullable Condition when, List<Item> items) {}

  /** An expression, and how it was written. */
  public record Condition(Term term, String source) {}

  /** A line of the protocol block. */
  public record Setting(Token name, List<Token> values, List<Range> versions) {}

  /** Versions from one to another, both included. A missing end is open. */
  public record Range(@Nullable Token first, @Nullable Token last) {}

  /** For whom a declaration holds. No sender means both, and no range means every version. */
  public record Scope(@Nullable Sender sender, List<Range> versions) {}

  /** A named type. */
  public sealed interface TypeDeclaration {
    Token name();

    Scope scope();
  }

  /** {@code type name = …}. */
  public record Alias(Token name, Scope scope, TypeRef type) implements TypeDeclaration {}

  /** {@code struct Name { … }}. */
  public record Struct(Token name, Scope scope, String doc, List<Item> items)
      implements TypeDeclaration {}

  /** {@code enum} or {@code flags}. */
  public record Enumeration(Token name, Scope scope, TypeRef base, Names names)
      implements TypeDeclaration {}

  /** A message. Without items only its name is known. */
  public record Message(
      Token name,
      String doc,
      int id,
      Scope scope,
      @Nullable String variant,
      List<String> aliases,
      boolean mayEndEarly,
      @Nullable List<Range> checked,
      Provenance provenance,
      @Nullable Condition when,
      @Nullable List<Item> items) {}

  /**
   * Who vouches for a layout.
   *
   * @param confirmed the versions for which a source confirms it; null if the message does not say
   * @param dialects whose form it is, where implementations differ
   */
  public record Provenance(@Nullable List<Range> confirmed, List<String> dialects) {}

  /** Values and the body that they must encode to and decode from, under the given variables and header. */
  public record Example(
      Token message,
      Scope scope,
      @Nullable String variant,
      Map<String, Object> given,
      Map<String, Object> values,
      byte[] body) {}

  /** A type as written: {@code name(size, options) as Names[size]…}. */
  public record TypeRef(
      Token name,
      @Nullable Size size,
      @Nullable Token charset,
      boolean padded,
      @Nullable Token bitOrder,
      @Nullable Token names,
      List<Size> dimensions) {}

  /**
   * What stands in a type's brackets.
   *
   * @param form {@code ..}, {@code prefix}, {@code until}, {@code before}, or the start of a term
   */
  public record Size(
      Token form, @Nullable Term count, @Nullable TypeRef type, int terminator, boolean orEnd) {}

  /** One line of a body. */
  public sealed interface Item
      permits FieldItem,
          Pad,
          Offset,
          Expect,
          Include,
          Let,
          Require,
          If,
          Block,
          Assign,
          Versioned,
          Keyed,
          Note {}

  /** A field. In a keyed block it has a key. */
  public record FieldItem(
      Token name,
      String doc,
      TypeRef type,
      Field.Mark mark,
      @Nullable Term scramble,
      @Nullable Token key,
      FieldHints hints,
      List<Note.Label> labels)
      implements Item {}

  /** {@code pad n} or {@code pad n bits}. */
  public record Pad(int bits) implements Item {}

  /** {@code @n}. */
  public record Offset(Token offset) implements Item {}

  /** {@code expect "…"}. */
  public record Expect(byte[] bytes) implements Item {}

  /** {@code include Struct}. */
  public record Include(Token struct) implements Item {}

  /** {@code let name = …}. */
  public record Let(Token name, String doc, @Nullable Token names, Term value) implements Item {}

  /** {@code require …}. */
  public record Require(Term condition, String source) implements Item {}

  /** {@code if}; a {@code switch} is a chain of these. */
  public record If(Term condition, String source, List<Item> then, List<Item> otherwise)
      implements Item {}

  /** {@code sized(n) { … }}, {@code zlib { … }} or {@code zlib(n) { … }}. */
  public record Block(Token keyword, @Nullable Condition size, List<Item> items) implements Item {}

  /** {@code set name = …}. */
  public record Assign(Token name, Term value, String source) implements Item {}

  /** Items that only some versions have. */
  public record Versioned(List<Range> versions, List<Item> items) implements Item {}

  /** {@code keyed { … }} or {@code protobuf { … }}. */
  public record Keyed(Token keyword, List<Item> items) implements Item {}

  /** An expression: a number or name with no operands, or an operator or function with some. */
  public record Term(Token token, String operator, List<Term> operands) {
    public boolean isText() {
      return operator.isEmpty() && token.kind() == Token.Kind.STRING;
    }
  }
}
