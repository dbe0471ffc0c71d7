package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireException;
import dev.wirelore.core.internal.engine.Numbers;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks up type names for one patch, sender and layer. */
final class TypeResolver {
  private static final Pattern SIZED = Pattern.compile("([uif])(8|16|32|64)(le|be)?");
  private static final List<String> BUILT_IN = List.of(
      "u32", "u16", "u8", "u64", "i32", "i16", "i8", "i64", "f32", "f64", "vl64", "b64", "varint",
      "ivarint", "bool", "bit", "bits", "text", "bytes");
  private static final Type.Int BYTE =
      new Type.Int(Type.Coding.BYTES, 1, false, false, false, null);
  private final Declarations declarations;
  private final Patch patch;
  private final Sender sender;
  private final @Nullable String charset;
  private final boolean own;
  private final Map<String, Type.Struct> structs = new HashMap<>();
  private final IdentityHashMap<Type, Integer> weights = new IdentityHashMap<>();
  private final IdentityHashMap<Field, FieldHints> hints = new IdentityHashMap<>();
  private final Deque<String> open = new ArrayDeque<>();

  TypeResolver(
      Declarations declarations,
      Patch patch,
      Sender sender,
      @Nullable String charset,
      boolean own) {
    this.declarations = declarations;
    this.patch = patch;
    this.sender = sender;
    this.charset = charset;
    this.own = own;
  }

  boolean covers(List<Syntax.Range> versions) {
    return declarations.settings().covers(versions, patch);
  }

  Type resolve(Syntax.TypeRef ref, Terms terms, boolean mayEndEarly) {
    // Entries that a count promises must be whole, even in a message that may end early.
    boolean lenient = mayEndEarly
        && ref.dimensions().stream()
            .allMatch(
                size -> size.count() != null && size.count().token().kind() == Token.Kind.NUMBER);
    Type type = base(ref, terms, lenient);
    if (ref.names() != null) {
      type = withNames(type, names(ref.names()), ref.name());
    }
    for (int i = ref.dimensions().size() - 1; i >= 0; i--) {
      Extent extent = extent(ref.dimensions().get(i), terms);
      if (type.bits() == 0) {
        throw ref.name()
            .error("an array's entries cannot be empty", "give " + ref.name().text() + " a field");
      }
      if (extent instanceof Extent.Fixed fixed
          && (long) fixed.count() * type.bits() > Limits.PACKET_BYTES * 8L) {
        throw ref.name()
            .error(
                "this array is larger than any packet",
                "the limit is " + Limits.PACKET_BYTES + " bytes");
      }
      type = new Type.Array(type, extent);
    }
    return type;
  }

  private Type base(Syntax.TypeRef ref, Terms terms, boolean mayEndEarly) {
    Token name = ref.name();
    Syntax.TypeDeclaration declared = ref.size() == null ? find(name.text(), own) : null;
    if (declared != null) {
      return resolveDeclared(declared, name, mayEndEarly);
    }
    Matcher sized = SIZED.matcher(name.text());
    if (sized.matches() && ref.size() == null) {
      int bits = Integer.parseInt(sized.group(2));
      boolean bigEndian = sized.group(3) == null
          ? declarations.settings().bigEndian(patch)
          : sized.group(3).equals("be");
      if (!sized.group(1).equals("f")) {
        return new Type.Int(
            Type.Coding.BYTES, bits / 8, sized.group(1).equals("i"), bigEndian, false, null);
      }
      if (bits >= 32) {
        return new Type.Real(bits, bigEndian);
      }
    }
    if (ref.size() != null
        && !List.of("bits", "b64", "bool", "text", "bytes").contains(name.text())) {
      throw name.error(
          "'" + name.text() + "' takes nothing in round brackets",
          "for text write text(16); for an array write " + name.text() + "[16]");
    }
    return switch (name.text()) {
      case "vl64" -> new Type.Int(Type.Coding.VL64, 0, true, false, false, null);
      case "varint", "ivarint" ->
        new Type.Int(Type.Coding.VARINT, 0, name.is("ivarint"), false, false, null);
      case "b64" ->
        new Type.Int(
            Type.Coding.B64,
            ref.size() == null ? 2 : size(ref).form().number(1, B64.MAX_WIDTH),
            false,
            true,
            false,
            null);
      case "bit" -> new Type.Int(Type.Coding.BITS, 1, false, false, true, null);
      case "bits" ->
        new Type.Int(Type.Coding.BITS, size(ref).form().number(1, 64), false, false, false, null);
      case "bool" -> {
        Syntax.TypeRef number = ref.size() == null ? null : size(ref).type();
        if (ref.size() != null && number == null) {
          throw name.error("bool takes the type of number that stores it", "for example bool(u32)");
        }
        Type.Int stored = number == null ? BYTE : integer(number);
        yield new Type.Int(
            stored.coding(), stored.width(), stored.signed(), stored.bigEndian(), true, null);
      }
      case "bytes" -> new Type.Blob(extent(size(ref), terms));
      case "text" -> text(ref, extent(size(ref), terms));
      default -> throw unknown(name);
    };
  }

  private WireException unknown(Token name) {
    if (!declarations.types(name.text()).isEmpty()) {
      return name.error(
          "'" + name.text() + "' is not declared for the " + sender + " in version " + patch,
          "narrow this message's versions, or declare the type for them too");
    }
    var known = new ArrayList<>(BUILT_IN);
    known.addAll(declarations.typeNames());
    return name.error("unknown type '" + name.text() + "'", Spelling.advice(name.text(), known));
  }

  private static Syntax.Size size(Syntax.TypeRef ref) {
    if (ref.size() == null) {
      throw ref.name()
          .error(
              "'" + ref.name().text() + "' needs a size",
              "for example " + ref.name().text() + "(16)");
    }
    return ref.size();
  }

  private Type text(Syntax.TypeRef ref, Extent extent) {
    boolean padded = ref.padded() || extent instanceof Extent.Fixed;
    if (padded && !(extent instanceof Extent.Fixed || extent instanceof Extent.ToEnd)) {
      throw ref.name()
          .error("only text of a fixed size or to the end can be padded", "remove 'padded'");
    }
    Token written =
        ref.charset() != null ? ref.charset() : declarations.settings().charset(patch);
    String name = ref.charset() == null && charset != null
        ? charset
        : written == null ? "UTF-8" : written.text();
    if (declarations.settings().declaresCodec(name)) {
      return new Type.Text(extent, name, new LateCodec(name), padded);
    }
    try {
      Charset found = Charset.forName(name);
      if (!found.canEncode()) {
        throw new IllegalArgumentException(name);
      }
      return new Type.Text(extent, name, TextCodec.of(found), padded);
    } catch (IllegalArgumentException e) {
      throw (written == null ? ref.name() : written)
          .error(
              "unknown character set '" + name + "'",
              "use a Java name such as UTF-8, ISO-8859-1, GBK or windows-31j");
    }
  }

  private Extent extent(Syntax.Size size, Terms terms) {
    if (size.type() != null) {
      return new Extent.Prefixed(integer(size.type()));
    }
    if (size.terminator() >= 0) {
      return new Extent.Until(
          size.terminator(),
          size.form().is("until") && !size.orEnd(),
          size.form().is("until"));
    }
    if (size.count() == null) {
      return new Extent.ToEnd();
    }
    Expr count = terms.overFields(size.count());
    if (!(count instanceof Expr.Constant constant)) {
      return new Extent.Counted(count);
    }
    if (constant.value() < 1 || constant.value() > Limits.PACKET_BYTES) {
      throw size.form()
          .error(constant.value() + " is out of range", "use 1 to " + Limits.PACKET_BYTES);
    }
    return new Extent.Fixed((int) constant.value());
  }

  private Type.Int integer(Syntax.TypeRef ref) {
    return integer(resolve(ref, new Terms(this), false), ref.name());
  }

  private static Type.Int integer(Type type, Token name) {
    if (type instanceof Type.Int integer) {
      return integer;
    }
    throw name.error(
        "'" + name.text() + "' is not a whole number", "use a type such as u8, u32 or vl64");
  }

  private static Type withNames(Type type, Names names, Token name) {
    Type.Int stored = integer(type, name);
    return new Type.Int(
        stored.coding(), stored.width(), stored.signed(), stored.bigEndian(), false, names);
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
        if (found != null && found.own() == candidate.own()) {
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
      throw name.error("'" + name.text() + "' contains itself", "a layout cannot be recursive");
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

  private Type resolveDeclared(Syntax.TypeDeclaration declared, Token use, boolean mayEndEarly) {
    return within(use, () -> {
      if (declared instanceof Syntax.Alias alias) {
        return resolve(alias.type(), new Terms(this), mayEndEarly);
      }
      if (declared instanceof Syntax.Enumeration enumeration) {
        return withNames(integer(enumeration.base()), names(use), use);
      }
      var syntax = (Syntax.Struct) declared;
      String key = use.text() + " " + mayEndEarly;
      Type.Struct struct = structs.get(key);
      if (struct == null) {
        var body = new BodyResolver(this, syntax.name(), 0, mayEndEarly);
        struct = body.struct(syntax.doc(), syntax.items());
        structs.put(key, struct);
        weights.put(struct, body.weight());
      }
      return struct;
    });
  }

  void note(Field field, FieldHints said) {
    if (!said.equals(FieldHints.NONE)) {
      hints.put(field, said);
    }
  }

  /** Adds the hints of every field within a type. */
  void collectHints(Type type, IdentityHashMap<Field, FieldHints> found) {
    if (type instanceof Type.Array array) {
      collectHints(array.element(), found);
    } else if (type instanceof Type.Struct struct && !hints.isEmpty()) {
      for (Field field : struct.fields()) {
        found.computeIfAbsent(field, hints::get);
        collectHints(field.type(), found);
      }
    }
  }

  /** How many members a type has once every struct in it is written out. */
  int weight(Type type) {
    return type instanceof Type.Array array
        ? weight(array.element())
        : weights.getOrDefault(type, 1);
  }

  @Nullable
  Type declared(String name) {
    Syntax.TypeDeclaration declared = find(name, own);
    return declared == null ? null : resolveDeclared(declared, declared.name(), false);
  }

  void checkAll() {
    for (String name : declarations.typeNames()) {
      for (var candidate : declarations.types(name)) {
        Syntax.TypeDeclaration declaration = candidate.declaration();
        if (candidate.own() == own
            && declarations.applies(declaration.scope(), patch, sender)
            && declared(name) instanceof Type.Int stored
            && declaration instanceof Syntax.Enumeration enumeration) {
          enumeration
              .names()
              .entries()
              .forEach(entry -> requireFit(entry, stored, declaration.name()));
        }
      }
    }
  }

  private static void requireFit(Names.Entry entry, Type.Int stored, Token name) {
    try {
      Numbers.write(new WireWriter(), stored, entry.value());
    } catch (PacketException e) {
      throw name.error("'" + entry.name() + "': " + e.getMessage(), "use a wider type");
    }
  }
}
