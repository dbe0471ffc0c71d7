package dev.wirelore.core.internal.source;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.check.Declarations.Layered;
import dev.wirelore.core.internal.syntax.Places;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Messages as they are written, with the types that they use. Examples stay behind, since a
 * correction would break them, and so do built-in tables, which any file can use.
 */
public final class Excerpt {
  private final Protocol protocol;
  private final Declarations declarations;

  /** Whether the text will be loaded without the user's present files. */
  private final boolean standsAlone;

  private final Set<Patch> patches = new LinkedHashSet<>();
  private final Set<Sender> senders = EnumSet.noneOf(Sender.class);
  private final List<Layered<Syntax.Message>> messages = new ArrayList<>();
  private final List<Places.Place> used = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();
  private final Set<String> followed = new HashSet<>();

  private Excerpt(Protocol protocol, boolean standsAlone) {
    this.protocol = protocol;
    this.standsAlone = standsAlone;
    declarations = CodecInternals.get().declarations(protocol.codec(protocol.defaultPatch()));
  }

  /** A whole file. The entries must be of one protocol. */
  public static String file(List<Catalogue.Entry> entries) {
    var excerpt = new Excerpt(entries.get(0).protocol(), true);
    for (Catalogue.Entry entry : entries) {
      for (Patch patch : entry.patches()) {
        entry.senders().forEach(sender -> excerpt.want(entry.layout(), patch, sender));
      }
    }
    return excerpt.head() + "\n" + excerpt.text();
  }

  /** A reading's built-in layout, to be added to one of the user's files. */
  public static String addition(Reading reading) {
    Layout layout = Objects.requireNonNull(reading.layout());
    var excerpt = new Excerpt(reading.codec().protocol(), false);
    excerpt.want(layout, reading.codec().patch(), layout.sender());
    return excerpt.text();
  }

  private void want(Layout layout, Patch patch, Sender sender) {
    patches.add(patch);
    senders.add(sender);
    declarations.inForce(layout.id(), patch, sender).forEach(this::take);
  }

  /** A user's message hides every built-in one of its id, so those that it overlaps come along. */
  private void take(Layered<Syntax.Message> message) {
    if (isTaken(message)) {
      return;
    }
    messages.add(message);
    for (var other : declarations.messages(message.declaration().id())) {
      if (other.own() == message.own()
          && (other.declaration().items() != null || message.declaration().items() == null)
          && declarations.overlap(
              message.declaration().scope(), other.declaration().scope())) {
        take(other);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isTaken(Layered<Syntax.Message> message) {
    return messages.stream().anyMatch(taken -> taken == message);
  }

  /** The user's own settings and frames, without which a message of theirs means nothing. */
  private String head() {
    var settings = new StringBuilder();
    for (Syntax.WireFile file : declarations.ownFiles()) {
      Places.Place block = declarations.places(file.protocol().source()).settings();
      if (block != null) {
        String inner = block.text().substring(1, block.text().length() - 1);
        settings.append("  ").append(inner.strip()).append('\n');
      }
      for (Syntax.Frame frame : file.frames()) {
        use(frame.keyword());
      }
    }
    return "protocol " + protocol.name() + (settings.isEmpty() ? "" : " {\n" + settings + "}")
        + "\n";
  }

  private String text() {
    var parts = new ArrayList<String>();
    // The order of an id's layouts settles a tie between them.
    for (int id :
        messages.stream().map(each -> each.declaration().id()).distinct().toList()) {
      for (var message : declarations.messages(id)) {
        if (isTaken(message)) {
          parts.addAll(written(message));
          follow(place(message.declaration().name()));
        }
      }
    }
    parts.addAll(0, cautions);
    used.forEach(place -> parts.add(place.comment() + place.text()));
    return String.join("\n\n", parts) + "\n";
  }

  /** Where the user has replaced a built-in message for some versions or one sender, its copy leaves those out. */
  private List<String> written(Layered<Syntax.Message> layered) {
    Syntax.Message message = layered.declaration();
    Places.Place place = place(message.name());
    List<Syntax.Scope> hiding = declarations.messages(message.id()).stream()
        .filter(other -> other.own() && !layered.own())
        .map(other -> other.declaration().scope())
        .filter(scope -> declarations.overlap(scope, message.scope()))
        .toList();
    if (hiding.isEmpty()) {
      return List.of(place.comment() + place.text());
    }
    Places places = declarations.places(message.name().source());
    Places.Place scope = Objects.requireNonNull(places.of(places.own(message).scope()));
    var known = new TreeSet<>(Comparator.comparingInt(Patch::rank));
    known.addAll(protocol.patches());
    known.addAll(patches);
    var copies = new ArrayList<String>();
    for (Sender sender : Sender.values()) {
      String left = known.stream()
          .filter(patch -> declarations.applies(message.scope(), patch, sender)
              && hiding.stream().noneMatch(own -> declarations.applies(own, patch, sender)))
          .map(Patch::name)
          .collect(Collectors.joining(", "));
      if (!left.isEmpty()) {
        copies.add(place.comment() + place.text().substring(0, scope.start() - place.start())
            + "from " + sender + " versions " + left
            + place.text().substring(scope.end() - place.start()));
      }
    }
    return copies;
  }

  private Places.Place place(Token name) {
    return declarations.places(name.source()).declaration(name);
  }

  private void use(Token name) {
    used.add(place(name));
    follow(place(name));
  }

  private void follow(Places.Place place) {
    List<Token> tokens = place.tokens();
    for (int i = 2; i < tokens.size(); i++) {
      boolean namesField = i + 1 < tokens.size() && tokens.get(i + 1).is(":");
      if (tokens.get(i).kind() == Token.Kind.NAME
          && !namesField
          && followed.add(tokens.get(i).text())) {
        follow(tokens.get(i).text());
      }
    }
  }

  private void follow(String name) {
    var types = declarations.types(name);
    boolean replaced = types.stream().anyMatch(Layered::own);
    if (messages.stream().anyMatch(message -> !message.own()) && isRedefined(types)) {
      cautions.add(
          "// Caution: here " + name + " is your own type, which differs from the built-in one.");
    }
    var copied = new ArrayList<Syntax.Scope>();
    for (var type : types) {
      Syntax.Scope scope = type.declaration().scope();
      if ((type.own() ? standsAlone : !replaced && isWanted(scope))
          && copied.stream().noneMatch(other -> declarations.overlap(scope, other))) {
        copied.add(scope);
        use(type.declaration().name());
      }
    }
    for (Syntax.WireFile file :
        standsAlone ? declarations.ownFiles() : List.<Syntax.WireFile>of()) {
      file.tables().stream()
          .filter(table -> table.name().is(name))
          .forEach(table -> used.add(place(table.name())));
    }
  }

  /** A built-in message does not see the user's struct or alias of the same name, but its copy does. */
  private boolean isRedefined(List<Layered<Syntax.TypeDeclaration>> types) {
    List<Syntax.TypeDeclaration> builtIn =
        types.stream().filter(type -> !type.own()).map(Layered::declaration).toList();
    return !builtIn.isEmpty()
        && types.stream()
            .filter(Layered::own)
            .map(Layered::declaration)
            .anyMatch(own -> !(own instanceof Syntax.Enumeration)
                && builtIn.stream().noneMatch(type -> declarations.areCopies(own, type)));
  }

  /** In other versions a copy goes on using the built-in type. */
  private boolean isWanted(Syntax.Scope scope) {
    return patches.stream()
        .anyMatch(patch ->
            senders.stream().anyMatch(sender -> declarations.applies(scope, patch, sender)));
  }
}
