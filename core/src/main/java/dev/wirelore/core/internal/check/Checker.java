package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireException;
import dev.wirelore.core.internal.engine.Encoder;
import dev.wirelore.core.internal.engine.Values;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the mistakes in one layer of a protocol: resolves it in every version, and runs its examples. */
public final class Checker {
  private final Declarations declarations;
  private final boolean own;
  private final Map<String, WireException> mistakes = new LinkedHashMap<>();

  private final Map<List<Object>, Resolver> resolvers = new HashMap<>();

  private Checker(Declarations declarations, boolean own) {
    this.declarations = declarations;
    this.own = own;
  }

  /** The first mistake of each declaration among the user's files, or among the built-in ones. */
  public static List<WireException> check(Declarations declarations, boolean own) {
    var checker = new Checker(declarations, own);
    checker.attempt(checker::checkLayouts);
    checker.attempt(() ->
        declarations.examples(own).forEach(example -> checker.attempt(() -> checker.run(example))));
    return List.copyOf(checker.mistakes.values());
  }

  private Resolver resolver(Patch patch, Sender sender) {
    return resolvers.computeIfAbsent(
        List.of(patch, sender), key -> new Resolver(declarations, patch, sender, null));
  }

  private void attempt(Runnable check) {
    try {
      check.run();
    } catch (WireException e) {
      mistakes.putIfAbsent(e.file() + ":" + e.line() + ":" + e.column(), e);
    }
  }

  /** The listed patches and every version at which a range of this layer starts or ends. */
  private Collection<Patch> versionsToTry(Stream<Syntax.Scope> scopes) {
    Settings settings = declarations.settings();
    var patches = new TreeMap<Integer, Patch>(Comparator.reverseOrder());
    settings.patches().forEach(patch -> patches.put(patch.rank(), patch));
    for (Syntax.Range range : scopes.flatMap(scope -> scope.versions().stream()).toList()) {
      for (Token end : Arrays.asList(range.first(), range.last())) {
        if (end != null) {
          patches.putIfAbsent(settings.rank(end), new Patch(end.text(), settings.rank(end)));
        }
      }
    }
    return patches.values();
  }

  private void checkLayouts() {
    var messages = declarations.ids().stream()
        .flatMap(id -> declarations.messages(id).stream())
        .filter(message -> message.own() == own)
        .map(Declarations.Layered::declaration)
        .toList();
    for (Patch patch : versionsToTry(Stream.concat(
        messages.stream().map(Syntax.Message::scope),
        declarations.frames().stream().map(frame -> frame.declaration().scope())))) {
      declarations.settings().ports(patch);
      declarations.settings().origin(patch);
      for (Sender sender : Sender.values()) {
        Resolver resolver = resolver(patch, sender);
        attempt(() -> resolver.checkTypes(own));
        messages.forEach(message -> attempt(() -> resolver.layouts(message.id())));
      }
    }
    declarations.settings().defaultPatch();
  }

  private void run(Syntax.Example example) {
    var patches = new ArrayList<>(versionsToTry(Stream.of(example.scope())));
    patches.add(0, declarations.settings().defaultPatch());
    // A built-in example must hold in each version that it names. A user's need hold in only one.
    boolean inEach = !own && !example.scope().versions().isEmpty();
    boolean ran = false;
    for (Patch patch : patches) {
      for (Sender sender : List.of(Sender.SERVER, Sender.CLIENT)) {
        Layout layout = declarations.applies(example.scope(), patch, sender)
            ? find(example, resolver(patch, sender))
            : null;
        if (layout != null) {
          // While a game is being built, its own text codes are not there yet.
          if ((inEach || !ran) && !LateCodec.isMissingFor(layout.body())) {
            run(example, layout, resolver(patch, sender));
          }
          ran = true;
          break;
        }
      }
    }
    if (!ran) {
      throw example
          .message()
          .error(
              "no message '" + example.message().text() + "' matches this example",
              "check its name, sender, versions and variant");
    }
  }

  /** Of namesakes with different ids, such as a message that was renumbered, the first that the example fits. */
  private @Nullable Layout find(Syntax.Example example, Resolver resolver) {
    // The user's own message comes before a built-in one of the same name.
    List<Layout> namesakes = declarations.named(example.message().text()).stream()
        .sorted(Comparator.comparing(message -> message.own() != own))
        .map(message -> message.declaration().id())
        .distinct()
        .flatMap(id -> resolver.layouts(id).stream())
        .filter(layout -> layout.known()
            && example.message().is(layout.name())
            && (example.variant() == null || example.variant().equals(layout.variant())))
        .toList();
    return namesakes.size() < 2
        ? namesakes.stream().findFirst().orElse(null)
        : namesakes.stream()
            .filter(layout -> fits(example, layout, resolver))
            .findFirst()
            .orElse(namesakes.get(0));
  }

  private static boolean fits(Syntax.Example example, Layout layout, Resolver resolver) {
    try {
      run(example, layout, resolver);
      return true;
    } catch (WireException e) {
      return false;
    }
  }

  /** The variables and header fields that an example gives; the others have their first values. */
  private static long[] context(Syntax.Example example, ConnectionPlan plan) {
    long[] context = plan.context(plan.initialState(), Map.of());
    List<String> names = Stream.concat(
            plan.variables().stream().map(Frames.Variable::name),
            plan.header().stream().map(ConnectionPlan.HeaderField::name))
        .toList();
    example.given().forEach((name, value) -> {
      int index = names.indexOf(name);
      if (index < 0) {
        throw example
            .message()
            .error(
                "no variable or header field is named '" + name + "'",
                Spelling.advice(name, names));
      }
      int variables = plan.variables().size();
      try {
        context[index] = Values.integer(
            value,
            index < variables
                ? plan.variables().get(index).type()
                : plan.header().get(index - variables).type());
      } catch (PacketException e) {
        throw example
            .message()
            .error("'" + name + "' " + e.getMessage(), "give it a value of its type");
      }
    });
    return context;
  }

  private static void run(Syntax.Example example, Layout layout, Resolver resolver) {
    long[] context = context(example, resolver.connection());
    byte[] body = example.body();
    byte[] encoded;
    try {
      encoded = Encoder.encode(layout, example.values(), null, context);
    } catch (PacketException e) {
      throw example.message().error("the example's values do not encode", e.getMessage());
    }
    if (!Arrays.equals(encoded, body)) {
      throw example
          .message()
          .error(
              "the example's values give other bytes, from offset " + Arrays.mismatch(encoded, body)
                  + " of the body",
              "they encode to " + HexFormat.ofDelimiter(" ").formatHex(encoded));
    }
    Tree tree = CodecInternals.get().tree(layout, body, 0, body.length, context);
    if (tree.outcome().error() != null
        || tree.outcome().restStart() < body.length
        || !Values.agree(example.values(), tree.root(), true)) {
      throw example
          .message()
          .error(
              "the example's bytes do not decode to its values",
              Objects.requireNonNullElse(
                  tree.outcome().error(), "they give " + tree.root().value()));
    }
  }
}
