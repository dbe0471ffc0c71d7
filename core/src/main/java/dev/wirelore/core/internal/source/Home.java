package dev.wirelore.core.internal.source;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.syntax.Places;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the layout that reads a packet is declared. */
public final class Home {
  final Declarations declarations;
  final Syntax.Message message;
  private final boolean own;

  private Home(Declarations declarations, Declarations.Layered<Syntax.Message> found) {
    this.declarations = declarations;
    message = found.declaration();
    own = found.own();
  }

  /** Null if no file declares it. */
  @SuppressWarnings("ReferenceEquality")
  public static @Nullable Home of(Reading reading) {
    Layout layout = reading.layout();
    if (layout == null) {
      return null;
    }
    Codec codec = reading.codec();
    Declarations all = CodecInternals.get().declarations(codec);
    List<Layout> layouts = codec.layouts(layout.sender(), layout.id());
    for (int i = 0; i < layouts.size(); i++) {
      if (layouts.get(i) == layout) {
        return new Home(
            all, all.inForce(layout.id(), codec.patch(), layout.sender()).get(i));
      }
    }
    return null;
  }

  /** The names of the user's files that add to a protocol. */
  public static List<String> filesOf(Definitions definitions, String game) {
    Protocol protocol = definitions.protocol(game);
    return CodecInternals.get()
        .declarations(protocol.codec(protocol.defaultPatch()))
        .ownFiles()
        .stream()
        .filter(file -> !file.former())
        .map(file -> file.protocol().source().name())
        .toList();
  }

  /** Whether it is the user's, and not built in. */
  public boolean own() {
    return own;
  }

  public String file() {
    return message.name().source().name();
  }

  public int line() {
    return Places.line(message.name());
  }

  /** The index of its first character in the file. */
  public int start() {
    return place().start();
  }

  /** The index after its last character. */
  public int end() {
    return place().end();
  }

  Places.Place place() {
    return declarations.places(message.name().source()).declaration(message.name());
  }
}
