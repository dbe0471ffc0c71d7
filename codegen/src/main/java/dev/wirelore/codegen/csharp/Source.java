package dev.wirelore.codegen.csharp;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** C# text, with braces on lines of their own. */
final class Source {
  private final StringBuilder text = new StringBuilder();
  private int depth;
  private boolean justOpened = true;

  void line(String line) {
    text.append("    ".repeat(depth)).append(line).append('\n');
    justOpened = false;
  }

  /** Starts a member: a blank line, and its description if it has one. */
  void member(String description) {
    text.append(justOpened ? "" : "\n");
    justOpened = true;
    summary(description);
  }

  /** Takes the name of each property, with whether it is a secret. */
  void maskingToString(String type, Stream<Map.Entry<String, Boolean>> properties) {
    String shown = properties
        .map(each ->
            each.getKey() + " = " + (each.getValue() ? "(masked)" : "{" + each.getKey() + "}"))
        .collect(Collectors.joining(", "));
    member("Its values, with the secrets masked.");
    line("public override string ToString() => $\"" + type + " {{ " + shown + " }}\";");
  }

  void summary(String description) {
    if (!description.isBlank()) {
      line("/// <summary>" + CSharpNames.doc(description) + "</summary>");
    }
  }

  void block(String head, Runnable content) {
    block(head, content, "");
  }

  void block(String head, Runnable content, String tail) {
    line(head);
    line("{");
    justOpened = true;
    depth++;
    content.run();
    depth--;
    line("}" + tail);
  }

  /** A layout's arithmetic wraps, even between constants and in a project that checks for overflow. */
  void method(String head, Runnable content) {
    block(head, () -> block("unchecked", content));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
