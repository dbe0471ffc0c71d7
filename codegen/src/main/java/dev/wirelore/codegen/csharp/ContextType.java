package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The variables of a connection and the header of a frame, as one struct whose default is a new connection's. */
final class ContextType {
  private final CSharpTypes types;
  private final List<String> secrets;
  private final CSharpNames names = CSharpNames.forContext();
  private final Map<String, Member> variables = new LinkedHashMap<>();
  private final Map<String, Member> header = new LinkedHashMap<>();

  /** Numbers keep the 64 bits in which a {@code set} or a {@code let} works them out. */
  private record Member(String wireName, String name, Held held, long initial) {}

  ContextType(CSharpTypes types, ContextFields fields) {
    this.types = types;
    secrets = fields.secretVariables();
    fields
        .variables()
        .forEach(each -> add(variables, each.name(), ValueType.of(each.type()), each.initial()));
    fields.header().forEach((name, type) -> add(header, name, type, 0));
  }

  private void add(Map<String, Member> members, String name, ValueType type, long initial) {
    members.put(
        name,
        new Member(name, names.claim(CSharpNames.pascal(name)), new Held(type, "long"), initial));
  }

  private Stream<Member> members() {
    return Stream.concat(variables.values().stream(), header.values().stream());
  }

  /** The number of a variable or, after those, of a header field. */
  String valueAt(String context, int index) {
    Member member = members().toList().get(index);
    String value = context + "." + member.name;
    return number(
        member,
        index < variables.size()
            ? value
            : "(" + value + " ?? throw new WireException("
                + CSharpNames.literal("the header field '" + member.wireName + "' is not given")
                + "))");
  }

  String headerOrZero(String context, String name) {
    Member member = header.get(name);
    return member == null
        ? "0L"
        : number(member, context + "." + member.name + ".GetValueOrDefault()");
  }

  private static String number(Member member, String value) {
    return member.held.type() == ValueType.Plain.BOOLEAN
        ? "(" + value + " ? 1L : 0L)"
        : member.held.isInteger() ? value : "(long)" + value;
  }

  String assignment(String context, boolean toHeader, String name, String number) {
    Member member = Objects.requireNonNull((toHeader ? header : variables).get(name));
    return context + " = " + context + " with { " + member.name + " = "
        + types.fromNumber(member.held, number) + " }";
  }

  String declaration() {
    var source = new Source();
    source.summary(
        "The variables of a connection, and the header of one frame. The default value is that of a new connection.");
    source.block("public readonly record struct Context", () -> {
      variables.values().forEach(member -> variable(source, member));
      for (Member member : header.values()) {
        source.member("The header field " + member.wireName + ", or null if it is not given.");
        source.line("public " + types.of(member.held) + "? " + member.name + " { get; init; }");
      }
      source.member("");
      source.line("internal Context WithoutHeader() => " + withHeader(member -> "null"));
      source.member("");
      source.line("internal Context WithZeroHeader() => "
          + withHeader(member -> "default(" + types.of(member.held) + ")"));
      source.member("");
      source.line("internal Context WithHeaderOf(in Context other) => "
          + withHeader(member -> "other." + member.name));
      if (!secrets.isEmpty()) {
        source.maskingToString(
            "Context",
            members().map(member -> Map.entry(member.name, secrets.contains(member.wireName))));
      }
    });
    return source.toString();
  }

  private String withHeader(Function<Member, String> value) {
    return header.values().stream()
        .map(member -> member.name + " = " + value.apply(member))
        .collect(Collectors.joining(", ", "this with { ", " };"));
  }

  private void variable(Source source, Member member) {
    String head = "public " + types.of(member.held) + " " + member.name;
    source.member("The variable " + member.wireName + ".");
    if (member.initial == 0) {
      source.line(head + " { get; init; }");
      return;
    }
    // Stored as its difference from the first value, since a default struct is all zeros.
    String field = "changeOf" + member.name;
    source.block(head, () -> {
      source.line("get => unchecked("
          + types.fromNumber(member.held, "(" + field + " ^ " + member.initial + "L)") + ");");
      source.line("init => " + field + " = unchecked(" + number(member, "value") + " ^ "
          + member.initial + "L);");
    });
    source.member("");
    source.line("private readonly long " + field + ";");
  }
}
