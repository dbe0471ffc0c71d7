package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireException;
import dev.wirelore.core.internal.engine.Numbers;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks up type names for one patch, sender and layer. */
final class TypeResolver {
  private final Declarations declarations;
  private final Patch patch;
  private final Sender sender;
  private final boolean own;
  private final Primitives primitives;
  private final Supplier<Map<String, Sight.Value>> surroundings;
  private final Map<String, Shape.Nested> structs = new HashMap<>();
  private final IdentityHashMap<StructPlan, Integer> weights = new IdentityHashMap<>();
  private final Deque<String> open = new ArrayDeque<>();

  /** The open structs that something within them leads back to. */
  private final Set<String> recurring = new HashSet<>();

  private boolean metUnknownName;

  /** {@code surroundings} gives the variables and the header's fields by name. */
  TypeResolver(
      Declarations declarations,
      Patch patch,
      Sender sender,
      @Nullable String charset,
      boolean own,
      Supplier<Map<String, Sight.Value>> surroundings) {
    this.declarations = declarations;
    this.patch = patch;
    this.sender = sender;
    this.own = own;
    this.primitives = new Primitives(declarations.settings(), patch, charset);
    this.surroundings = surroundings;
  }

  boolean covers(List<Syntax.Range> versions) {
    return declarations.settings().covers(versions, patch);
  }

  boolean highestBitFirst() {
    return declarations.settings().highestBitFirst(patch);
  }

  Map<String, Sight.Value> surroundings() {
    return surroundings.get();
  }

  boolean isDeclared(String name) {
    return !declarations.types(name).isEmpty();
  }

  void noteUnknownName() {
    metUnknownName = true;
  }

  Shape resolve(Syntax.TypeRef ref, Sight sight, boolean mayEndEarly) {
    // Entries that a count promises must be whole, even in a message that may end early.
    boolean lenient = mayEndEarly
        && ref.dimensions().stream()
            .allMatch(
                size -> size.count() != null && size.count().token().kind() == Token.Kind.NUMBER);
    Shape shape = base(ref, ref.dimensions().isEmpty() ? sight : sight.inArray(), lenient);
    if (ref.names() != null) {
      shape = Primitives.meaning(integer(shape, ref.name()), false, names(ref.names()));
    }
    for (int i = ref.dimensions().size() - 1; i >= 0; i--) {
      Size size = size(ref.dimensions().get(i), i == 0 ? sight : sight.inArray());
      if (shape.type().bits() == 0) {
        throw ref.name()
            .error("an array's entries cannot be empty", "give " + ref.name().text() + " a field");
      }
      if (size instanceof Size.Fixed fixed
          && (long) fixed.count() * shape.type().bits() > Limits.PACKET_BYTES * 8L) {
        throw ref.name()
            .error(
                "this array is larger than any packet",
                "the limit is " + Limits.PACKET_BYTES + " bytes");
      }
      shape = Shape.Array.of(shape, size);
    }
    return shape;
  }

  private Shape base(Syntax.TypeRef ref, Sight sight, boolean mayEndEarly) {
    Token name = ref.name();
    Syntax.TypeDeclaration declared = ref.size() == null ? find(name.text(), own) : null;
    if (declared != null) {
      return resolveDeclared(declared, name, sight, mayEndEarly);
    }
    if (ref.size() != null && !Primitives.WITH_SIZE.contains(name.text())) {
      throw name.error(
          "'" + name.text() + "' takes nothing in round brackets",
          "for text write text(16); for an array write " + name.text() + "[16]");
    }
    if (ref.bitOrder() != null && !name.is("bits") && !name.is("sbits")) {
      throw ref.bitOrder().error("only bits and sbits have an order of bits", "remove it");
    }
    return switch (name.text()) {
      case "bool" -> {
        Syntax.TypeRef number = ref.size() == null ? null : ref.size().type();
        if (ref.size() != null && number == null) {
          throw name.error("bool takes the type of number that stores it", "for example bool(u32)");
        }
        yield Primitives.meaning(
            number == null
                ? Primitives.number(Type.Coding.BYTES, 1, false, false)
                : integer(number),
            true,
            null);
      }
      case "bytes" -> Shape.Blob.of(size(Primitives.size(ref), sight));
      case "text" -> primitives.text(ref, size(Primitives.size(ref), sight));
      default -> Optional.ofNullable(primitives.scalar(ref)).orElseThrow(() -> unknown(name));
    };
  }

  private WireException unknown(Token name) {
    if (isDeclared(name.text())) {
      return name.error(
          "'" + name.text() + "' is not declared for the " + sender + " in version " + patch,
          "narrow this message's versions, or declare the type for them too");
    }
    var known = new ArrayList<>(Primitives.NAMES);
    known.addAll(declarations.typeNames());
    return name.error("unknown type '" + name.text() + "'", Spelling.advice(name.text(), known));
  }

  private Size size(Syntax.Size size, Sight sight) {
    if (size.type() != null) {
      return new Size.Prefixed(integer(size.type()));
    }
    if (size.terminator() >= 0) {
      return new Size.Until(
          size.terminator(),
          size.form().is("until") && !size.orEnd(),
          size.form().is("until"));
    }
    if (size.count() == null) {
      return new Size.ToEnd();
    }
    Term count = new Terms(this, sight).number(size.count(), null);
    if (!(count instanceof Term.Constant constant)) {
      return new Size.Counted(Length.of(count));
    }
    if (constant.value() < 1 || constant.value() > Limits.PACKET_BYTES) {
      throw size.form()
          .error(constant.value() + " is out of range", "use 1 to " + Limits.PACKET_BYTES);
    }
    return new Size.Fixed((int) constant.value());
  }

  Shape.Number integer(Syntax.TypeRef ref) {
    return integer(resolve(ref, new Sight(null), false), ref.name());
  }

  private static Shape.Number integer(Shape shape, Token name) {
    if (shape instanceof Shape.Number integer) {
      return integer;
    }
    throw name.error(
        "'" + name.text() + "' is not a whole number", "use a type such as u8, u32 or vl64");
  }

  /** The values of an enum. The user's enum of the same name renames values in built-in messages too. */
  Names names(Token name) {
    if (find(name.text(), true) instanceof Syntax.Enumeration top) {
      return top.names();
    }
    if (find(name.text(), own) instanceof Syntax.Enumeration enumeration) {
      return enumeration.names();
    }
    throw find(name.text(), own) == null
        ? unknown(name)
        : name.error(
            "'" + name.text() + "' is not an enum or a flag set",
            "declare it with 'enum' or 'flags'");
  }

  Syntax.Struct structSyntax(Token name) {
    if (find(name.text(), own) instanceof Syntax.Struct struct) {
      return struct;
    }
    throw find(name.text(), own) == null
        ? unknown(name)
        : name.error("'" + name.text() + "' is not a struct", "only a struct can be included");
  }

  private Syntax.@Nullable TypeDeclaration find(String name, boolean seeOwn) {
    Declarations.Layered<Syntax.TypeDeclaration> found = null;
    for (var candidate : declarations.types(name)) {
      if ((seeOwn || !candidate.own())
          && declarations.applies(candidate.declaration().scope(), patch, sender)) {
        if (found != null
            && found.own() == candidate.own()
            && !declarations.areCopies(found.declaration(), candidate.declaration())) {
          throw candidate
              .declaration()
              .name()
              .error(
                  "'" + name + "' is declared twice", "rename one, or give each its own versions");
        }
        found = candidate;
      }
    }
    return found == null ? null : found.declaration();
  }

  /** Runs the resolution of a named type, and refuses one that leads back to itself. */
  <T> T within(Token name, Supplier<T> resolution) {
    if (open.contains(name.text())) {
      throw name.error(
          "'" + name.text() + "' contains itself",
          "only a field whose type is a struct can lead back to it");
    }
    if (open.size() >= Limits.WIRE_NESTING / 2) {
      throw name.error(
          "types are nested more than " + Limits.WIRE_NESTING / 2 + " deep",
          "flatten some of them");
    }
    open.push(name.text());
    try {
      return resolution.get();
    } finally {
      open.pop();
    }
  }

  private Shape resolveDeclared(
      Syntax.TypeDeclaration declared, Token use, Sight sight, boolean mayEndEarly) {
    if (declared instanceof Syntax.Struct struct) {
      if (!open.contains(use.text())) {
        return within(use, () -> struct(struct, sight, mayEndEarly));
      }
      recurring.add(use.text());
      return new Shape.Recursion(
          new Type.Struct(use.text(), struct.doc(), List.of(), 0, Type.VARIES, false));
    }
    return within(
        use,
        () -> declared instanceof Syntax.Enumeration enumeration
            ? Primitives.meaning(integer(enumeration.base()), false, names(use))
            : resolve(((Syntax.Alias) declared).type(), sight, mayEndEarly));
  }

  private Shape struct(Syntax.Struct syntax, Sight around, boolean mayEndEarly) {
    Token name = syntax.name();
    String key = name.text() + " " + mayEndEarly;
    Shape.Nested known = structs.get(key);
    if (known != null) {
      return known;
    }
    var sight = new Sight(around);
    var body = new BodyResolver(this, name, 0, mayEndEarly, sight, false);
    StructPlan plan = body.struct(syntax.doc(), syntax.items());
    if (recurring.remove(name.text())) {
      if (!plan.parameters().isEmpty()) {
        throw name.error(
            "'" + name.text() + "' contains itself, so it cannot use fields from around it",
            "give it a field of its own");
      }
      if (alwaysContains(plan, name.text())) {
        throw name.error(
            "'" + name.text() + "' contains itself",
            "put that field under an 'if', or in an array that can be empty");
      }
    }
    var nested = new Shape.Nested(plan.toType(), plan, List.copyOf(sight.needs.arguments.values()));
    weights.put(plan, body.weight());
    // One that leans on what is around it is resolved anew wherever it is used.
    if (plan.parameters().isEmpty() && recurring.isEmpty() && !sight.needs.usesSurroundings) {
      structs.put(key, nested);
    }
    return nested;
  }

  private static boolean alwaysContains(StructPlan plan, String name) {
    return plan.steps().stream()
        .anyMatch(step -> step instanceof Step.Read read
            && (read.shape() instanceof Shape.Recursion recursion
                    && recursion.type().name().equals(name)
                || read.shape() instanceof Shape.Nested nested
                    && alwaysContains(nested.plan(), name)));
  }

  /** How many members a shape has once every struct in it is written out. */
  int weight(Shape shape) {
    return shape instanceof Shape.Array array
        ? weight(array.element())
        : shape instanceof Shape.Nested nested ? weights.getOrDefault(nested.plan(), 1) : 1;
  }

  /** Null if there is no such type, or if it has meaning only inside another. */
  @Nullable
  Shape declared(String name) {
    Syntax.TypeDeclaration declared = find(name, own);
    metUnknownName = false;
    try {
      return declared == null
          ? null
          : resolveDeclared(declared, declared.name(), new Sight(null), false);
    } catch (WireException e) {
      if (metUnknownName) {
        return null;
      }
      throw e;
    } finally {
      recurring.clear();
    }
  }

  void checkAll() {
    for (String name : declarations.typeNames()) {
      for (var candidate : declarations.types(name)) {
        Syntax.TypeDeclaration declaration = candidate.declaration();
        if (candidate.own() == own
            && declarations.applies(declaration.scope(), patch, sender)
            && declared(name) instanceof Shape.Number stored
            && declaration instanceof Syntax.Enumeration enumeration) {
          enumeration
              .names()
              .entries()
              .forEach(
                  entry -> requireFit(entry.name(), entry.value(), stored, declaration.name()));
        }
      }
    }
  }

  static void requireFit(String what, long value, Shape.Number stored, Token place) {
    try {
      Numbers.write(new WireWriter(), stored, value);
    } catch (PacketException e) {
      throw place.error("'" + what + "': " + e.getMessage(), "use a wider type");
    }
  }
}
