package dev.wirelore.core.internal.source;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Node;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.syntax.Places;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes a field into a layout's text, in place of the padding, unknown fields or rest that it covers. */
public final class FieldWriter {
  private final Reading reading;
  private final Home home;
  private final Tree tree;
  private final Set<String> names = new HashSet<>();

  /** In bits from the start of the packet. */
  private final int from;

  private final int to;

  /** A file's new text, and the index in it at which the change starts. */
  public record Change(String file, String text, int at) {}

  private record Covered(Member member, int start, int end, Items.Written written) {}

  /** The bytes count from the start of the packet, whose layout must be declared. */
  public FieldWriter(Reading reading, int firstByte, int length) {
    this.reading = reading;
    home = Objects.requireNonNull(Home.of(reading));
    tree = reading.tree();
    if (length < 1
        || firstByte < reading.packet().bodyStart()
        || length > reading.packet().bodyEnd() - firstByte) {
      throw new InputException("a field must lie in the message's body, and not in its frame");
    }
    from = firstByte * 8;
    to = (firstByte + length) * 8;
  }

  /**
   * The text with the field in it.
   *
   * @param guarded whether a field after the last is read only where a packet is long enough,
   *     and one before an offset only in this patch, since others may leave no room there
   * @throws InputException with the reason, if these bytes cannot become a field
   */
  public Change write(String name, String type, boolean guarded) {
    int rest = tree.outcome().restStart() * 8;
    if (to > rest && tree.outcome().error() != null) {
      throw new InputException(
          "the layout fails before these bytes: " + tree.outcome().error());
    }
    Node struct = innermost(tree.root());
    List<Member> members = ((Type.Struct) struct.type()).members();
    names.clear();
    Member.fields(members).forEach(field -> names.add(field.name()));
    List<Covered> covered = covered(struct, members);
    int reached = covered.isEmpty() ? Math.max(from, rest) : covered.get(0).start;
    for (Covered each : covered) {
      reached = each.start == reached ? each.end : -1;
      if (each.member instanceof Field field) {
        names.remove(field.name());
      }
    }
    if (covered.isEmpty()
        ? from < rest
        : covered.get(0).start > from || reached < Math.min(to, rest)) {
      throw new InputException("these bytes are a length, a key or a fixed text of the layout");
    }
    if (!names.add(name)) {
      throw new InputException("there is a field named '" + name + "' already");
    }
    return covered.isEmpty()
        ? append(name + ": " + type, rest, guarded)
        : replace(covered, name + ": " + type, guarded);
  }

  private Node innermost(Node struct) {
    for (Node child : struct.children()) {
      if (child.start() <= from && to <= child.end() && holdsStructs(child.type())) {
        Node inner = innermost(child);
        return inner.type() instanceof Type.Struct ? inner : struct;
      }
    }
    return struct;
  }

  private static boolean holdsStructs(Type type) {
    return type instanceof Type.Array array
        ? holdsStructs(array.element())
        : type instanceof Type.Struct;
  }

  private List<Covered> covered(Node struct, List<Member> members) {
    var items = new Items(
        home.declarations,
        reading.codec().patch(),
        Objects.requireNonNull(reading.layout()).sender());
    Map<Member, Items.Written> written = struct.equals(tree.root())
        ? items.ofMessage(home.message, members)
        : items.ofStruct(((Type.Struct) struct.type()).name(), members);
    var covered = new ArrayList<Covered>();
    for (Node child : struct.children()) {
      Field field = child.field();
      if (field != null && child.start() < to && from < child.end()) {
        if (!field.unknown() || holdsStructs(field.type())) {
          throw new InputException("these bytes overlap '" + field.name()
              + "', which has a name already; change that field in the editor");
        }
        covered.add(new Covered(field, child.start(), child.end(), find(written, field)));
      }
    }
    tree.spans(struct).forEach((member, span) -> {
      if (member instanceof Member.Padding && span.start() < to && from < span.end()) {
        covered.add(new Covered(member, span.start(), span.end(), find(written, member)));
      }
    });
    covered.sort(Comparator.comparingInt(Covered::start));
    return covered;
  }

  private Items.Written find(Map<Member, Items.Written> written, Member member) {
    Items.Written found = written.get(member);
    if (found == null) {
      throw new InputException(
          "these bytes lie in a keyed block or a struct that contains itself; add the field in the editor");
    }
    WireSource source = found.place().first().source();
    if (home.declarations.ownFiles().stream()
        .noneMatch(file -> file.protocol().source().equals(source))) {
      throw new InputException(
          "these bytes lie in a built-in struct; declare one of your own in its place");
    }
    return found;
  }

  private Change append(String field, int rest, boolean guarded) {
    var lines = new ArrayList<String>();
    if (from > rest) {
      lines.add(unknown(rest, from));
    }
    lines.add(field);
    String added = guarded
        ? "  if remaining >= " + (to - rest) / 8 + " { " + String.join(", ", lines) + " }\n"
        : "  " + String.join("\n  ", lines) + "\n";
    String text = home.message.name().source().text();
    String before = home.message.items() == null
        ? text.substring(0, home.end()) + " {"
        : text.substring(0, home.end() - 1).stripTrailing();
    return new Change(
        home.file(), before + "\n" + added + "}" + text.substring(home.end()), before.length() + 1);
  }

  @SuppressWarnings("ReferenceEquality")
  private Change replace(List<Covered> covered, String field, boolean guarded) {
    Covered first = covered.get(0);
    Covered last = covered.get(covered.size() - 1);
    List<Syntax.Item> siblings = first.written.siblings();
    if (covered.stream().anyMatch(each -> each.written.siblings() != siblings)) {
      throw new InputException(
          "these bytes lie under different conditions or versions; select fewer");
    }
    boolean toEnd = last.member instanceof Field tail
        && tail.type() instanceof Type.Blob blob
        && blob.extent() instanceof Extent.ToEnd;
    for (Covered each : covered) {
      if (each.member instanceof Field old
          && old.type().bits() == Type.VARIES
          && !(toEnd && each == last)
          && (each.start != from || each.end != to)) {
        throw new InputException(
            "the size of '" + old.name() + "' varies, so select all of it and no more");
      }
    }
    var lines = new ArrayList<String>();
    if (first.start < from) {
      lines.add(filler(first, first.start, from));
    }
    lines.add(field
        + covered.stream()
            .map(each -> mark(each.member))
            .max(Comparator.naturalOrder())
            .orElse("")
        + first.written.versions());
    if (toEnd) {
      lines.add(unknownName(to) + ": bytes(..)" + mark(last.member) + last.written.versions());
    } else if (last.written.item() instanceof Syntax.Offset && to <= last.end) {
      if (guarded && covered.size() == 1) {
        String inner = String.join(", ", lines);
        lines.clear();
        lines.add("versions " + reading.codec().patch() + " { " + inner + " }");
      }
      lines.add(last.written.place().text());
    } else if (to < last.end) {
      lines.add(filler(last, to, last.end));
    }
    return spliced(covered, lines);
  }

  /** What stands between the covered items, such as a note or a comment, stays. */
  private static Change spliced(List<Covered> covered, List<String> lines) {
    Places.Place first = covered.get(0).written.place();
    WireSource source = first.first().source();
    var text = new StringBuilder(source.text());
    for (int i = covered.size() - 1; i > 0; i--) {
      Places.Place gone = covered.get(i).written.place();
      String kept = text.substring(0, gone.start());
      int start = kept.stripTrailing().length();
      boolean afterComma = kept.startsWith(",", start - 1) || kept.startsWith(";", start - 1);
      boolean afterComment = kept.lastIndexOf("//", start) > kept.lastIndexOf('\n', start - 1);
      text.delete(afterComment ? gone.start() : afterComma ? start - 1 : start, gone.end());
    }
    String indent = text.substring(text.lastIndexOf("\n", first.start()) + 1, first.start());
    text.replace(
        first.start(), first.end(), String.join(indent.isBlank() ? "\n" + indent : ", ", lines));
    return new Change(source.name(), text.toString(), first.start());
  }

  private String filler(Covered old, int start, int end) {
    int bits = end - start;
    return old.member instanceof Field
        ? unknown(start, end) + mark(old.member) + old.written.versions()
        : "pad " + (bits % 8 == 0 ? String.valueOf(bits / 8) : bits + " bits");
  }

  private String unknown(int start, int end) {
    int bits = end - start;
    return unknownName(start) + (bits % 8 == 0 ? ": bytes(" + bits / 8 : ": bits(" + bits) + ")";
  }

  private String unknownName(int start) {
    String name =
        "unknown" + (start / 8 - reading.packet().bodyStart() + reading.codec().origin());
    while (!names.add(name)) {
      name += "b";
    }
    return name;
  }

  /** A secret stays one under its new name. */
  private static String mark(Member member) {
    return member instanceof Field field && field.mark() != Field.Mark.NONE
        ? " " + field.mark().name().toLowerCase(Locale.ROOT)
        : "";
  }
}
