package dev.wirelore.core;

import dev.wirelore.core.internal.check.Checker;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declarations;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The layouts of one game across all its patches. Safe to share between threads. */
public final class Protocol {
  static {
    CodecInternals.install(new Internals());
  }

  private final String name;
  private final Declarations declarations;
  private final boolean hexIds;
  private final Map<String, Codec> codecs = new ConcurrentHashMap<>();

  /** Each record of JSON Lines names its patch. Only listed names are kept, so that this stays small. */
  private final Map<String, Patch> patchesByName = new ConcurrentHashMap<>();

  private boolean soughtFormer;
  private @Nullable Protocol former;

  Protocol(String name, Declarations declarations) {
    this.name = name;
    this.declarations = declarations;
    this.hexIds = declarations.settings().hexIds();
  }

  synchronized @Nullable Protocol former() {
    if (!soughtFormer) {
      Declarations earlier = declarations.former();
      former = earlier == null ? null : new Protocol(name, earlier);
      soughtFormer = true;
    }
    return former;
  }

  public String name() {
    return name;
  }

  /** The patches that its files list, oldest first. */
  public List<Patch> patches() {
    return declarations.settings().patches();
  }

  public Patch defaultPatch() {
    return declarations.settings().defaultPatch();
  }

  public boolean hasPatch(String patch) {
    return declarations.settings().patch(patch) != null;
  }

  /** The patch of that name. One that is not listed takes the layouts of its place among those that are. */
  public Patch patch(String patch) {
    Patch known = patchesByName.get(patch);
    if (known != null) {
      return known;
    }
    Patch found = declarations.settings().patch(patch);
    if (found == null) {
      throw new InputException(name + " has no patch '" + patch + "'; it has "
          + patches().stream().map(Patch::name).collect(Collectors.joining(", ")));
    }
    if (found.name().equals(patch) && patches().contains(found)) {
      patchesByName.put(patch, found);
    }
    return found;
  }

  /** Whether any patch has a message with this id. */
  public boolean hasId(int id) {
    return declarations.ids().contains(id);
  }

  /** An id as this game's community writes it. */
  public String formatId(int id) {
    return id == Packet.NO_ID ? "-" : hexIds ? "0x%03X".formatted(id) : Integer.toString(id);
  }

  public Codec codec(Patch patch) {
    return codec(patch, null);
  }

  /** A codec whose text is in another character set than the game's usual one. */
  public Codec codec(Patch patch, @Nullable String charset) {
    return codecs.computeIfAbsent(
        patch.name() + " " + charset,
        key -> new Codec(this, declarations, patch, charset == null ? null : canonical(charset)));
  }

  private static String canonical(String charset) {
    try {
      Charset found = Charset.forName(charset);
      if (found.canEncode()) {
        return found.name();
      }
      throw new InputException("the character set '" + charset + "' cannot be written");
    } catch (IllegalArgumentException e) {
      throw new InputException("unknown character set '" + charset
          + "': use a name such as UTF-8, ISO-8859-1, GBK or windows-1256");
    }
  }

  /** The mistakes in the user's files, or else in the built-in ones. */
  public List<WireException> check(boolean own) {
    return Checker.check(declarations, own);
  }
}
