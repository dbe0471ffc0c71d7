package dev.wirelore.workbench;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireException;
import dev.wirelore.core.internal.source.Excerpt;
import dev.wirelore.core.internal.source.FieldWriter;
import dev.wirelore.core.internal.source.FieldWriter.Change;
import dev.wirelore.core.internal.source.Home;
import dev.wirelore.core.layout.Layout;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the edits that the page offers for one packet's message. The editor applies them, so they can be undone. */
final class LayoutEdits {
  private final Layouts layouts;
  private final Reading reading;
  private final @Nullable Home home;

  LayoutEdits(Layouts layouts, Reading loaded) {
    List<WireException> mistakes = layouts.refresh();
    if (!mistakes.isEmpty()) {
      throw new InputException("first fix the mistake at " + mistakes.get(0).file() + ":"
          + mistakes.get(0).line() + ": " + mistakes.get(0).summary());
    }
    this.layouts = layouts;
    reading = layouts.apply(loaded);
    home = Home.of(reading);
  }

  /** The layout in a file of the user's: where it is, or as a copy of the built-in one, or as a new one. */
  Change opened() {
    if (home == null) {
      return added(emptyMessage());
    }
    return home.own()
        ? new Change(home.file(), layouts.text(home.file()), home.start())
        : added(Excerpt.addition(reading));
  }

  private Change added(String declarations) {
    String game = reading.packet().game().name();
    String file = layouts.fileFor(game);
    String text = layouts.text(file);
    String before = (text.isBlank() ? "protocol " + game : text.stripTrailing()) + "\n\n";
    return new Change(file, before + declarations, before.length());
  }

  private String emptyMessage() {
    Packet packet = reading.packet();
    if (packet.id() == Packet.NO_ID) {
      throw new InputException("these bytes have no message id, so no layout can describe them");
    }
    Protocol protocol = reading.codec().protocol();
    String id = protocol.formatId(packet.id());
    String side = Objects.toString(packet.sender(), "both");
    String stem = side.equals("both") ? "Message" : side.equals("client") ? "Client" : "Server";
    return "message " + stem + id.replace("0x", "") + " = " + id + " from " + side
        + (protocol.patches().size() > 1 ? " versions " + reading.codec().patch() : "") + " {\n}\n";
  }

  /** A guess never replaces fields, with their names and marks: it goes below them, as a comment. */
  Change accepted(String proposal) {
    Layout layout = reading.layout();
    if (home == null || layout == null) {
      return added(proposal);
    }
    if (hasFields(reading)) {
      Change opened = opened();
      int end =
          Objects.requireNonNull(Home.of(under(supposing(opened), reading))).end();
      String comment = proposal.lines().map(line -> "// " + line).collect(Collectors.joining("\n"));
      return new Change(
          opened.file(),
          opened.text().substring(0, end) + "\n\n" + comment + "\n"
              + opened.text().substring(end),
          opened.at());
    }
    String named = proposal.replaceFirst("(?m)^message \\w+", "message " + layout.name());
    if (!home.own()) {
      return added(named);
    }
    // The user's own heading stays, with its senders and versions.
    String text = layouts.text(home.file());
    String heading = text.substring(home.start(), home.end()).replaceFirst("(?s)\\s*\\{.*", "");
    return new Change(
        home.file(),
        text.substring(0, home.start()) + heading + " "
            + named.substring(named.indexOf('{')).stripTrailing() + text.substring(home.end()),
        home.start());
  }

  static boolean hasFields(Reading reading) {
    Layout layout = reading.layout();
    return layout != null && !layout.body().members().isEmpty();
  }

  /** The layout with one more field. It is tried on {@code others}, in which nothing else may move. */
  Change withField(int from, int length, String name, String type, List<Reading> others) {
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw new InputException("a name has letters, digits and _, with no digit first");
    }
    Definitions before = supposing(opened());
    Reading own = under(before, reading);
    if (Home.of(own) == null) {
      throw new InputException("no layout applies to this packet; write one in the editor");
    }
    var writer = new FieldWriter(own, from, length);
    String sized = type.matches("text|bytes") ? type + "(" + length + ")" : type;
    String harm = "";
    for (boolean guarded : List.of(false, true)) {
      Change change = writer.write(name, sized, guarded);
      Definitions after;
      try {
        after = supposing(change);
      } catch (InputException mistake) {
        harm = harm.isEmpty() ? String.valueOf(mistake.getMessage()) : harm;
        continue;
      }
      harm =
          !spans(under(after, reading).tree()).contains(span(name, from * 8, (from + length) * 8))
              ? "a " + sized + " does not take exactly the " + length + " selected bytes here"
              : others.stream()
                  .filter(other ->
                      disturbs(under(before, other).tree(), under(after, other).tree()))
                  .map(other -> "it would move or break other fields of packet " + other.number())
                  .findFirst()
                  .orElse("");
      if (harm.isEmpty()) {
        return change;
      }
    }
    throw new InputException(harm);
  }

  private Definitions supposing(Change change) {
    try {
      return layouts.supposing(change.file(), change.text());
    } catch (WireException e) {
      throw new InputException("the layout would have a mistake: " + e.summary());
    }
  }

  private static Reading under(Definitions definitions, Reading reading) {
    Codec old = reading.codec();
    return definitions
        .protocol(old.protocol().name())
        .codec(old.patch(), old.charset())
        .read(reading.packet());
  }

  private static boolean disturbs(Tree before, Tree after) {
    Set<String> named = spans(before);
    named.removeIf(span -> span.startsWith("unknown"));
    return before.outcome().error() == null
        && (after.outcome().error() != null || !spans(after).containsAll(named));
  }

  private static Set<String> spans(Tree tree) {
    var spans = new HashSet<String>();
    collect(tree.root(), spans);
    return spans;
  }

  private static void collect(Node parent, Set<String> spans) {
    for (Node node : parent.children()) {
      if (node.field() != null) {
        spans.add(span(node.name(), node.start(), node.end()));
        collect(node, spans);
      }
    }
  }

  private static String span(String name, int start, int end) {
    return name + " " + start + " " + end;
  }
}
