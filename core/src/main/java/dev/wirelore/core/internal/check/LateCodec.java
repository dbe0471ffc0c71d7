package dev.wirelore.core.internal.check;

import dev.wirelore.core.Games;
import dev.wirelore.core.internal.text.Phrased;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.layout.Type;
import org.jspecify.annotations.Nullable;

/** A game's own text code, found on first use: a game's layouts are read before its Java is compiled. */
public final class LateCodec implements TextCodec, Phrased {
  private final String name;
  private volatile @Nullable TextCodec codec;

  LateCodec(String name) {
    this.name = name;
  }

  /** Whether a type holds text in a code that no game on the class path supplies. */
  static boolean isMissingFor(Type type) {
    if (type instanceof Type.Array array) {
      return isMissingFor(array.element());
    }
    return type instanceof Type.Struct struct
        ? struct.fields().stream().anyMatch(field -> isMissingFor(field.type()))
        : type instanceof Type.Text text
            && text.codec() instanceof LateCodec late
            && Games.all().stream().noneMatch(game -> game.textCodecs().containsKey(late.name));
  }

  private TextCodec codec() {
    TextCodec found = codec;
    if (found == null) {
      try {
        found = TextCodec.named(name);
      } catch (IllegalArgumentException e) {
        throw new PacketException("no installed game supplies the text code '" + name + "'");
      }
      codec = found;
    }
    return found;
  }

  @Override
  public String decode(byte[] bytes, int from, int to) {
    return codec().decode(bytes, from, to);
  }

  @Override
  public byte[] encode(String text) {
    return codec().encode(text);
  }

  @Override
  public @Nullable String worded(String text, Words words) {
    return codec() instanceof Phrased phrased ? phrased.worded(text, words) : null;
  }

  @Override
  public boolean keepsAscii() {
    return codec().keepsAscii();
  }

  @Override
  public int end(byte[] bytes, int from, int to) {
    return codec().end(bytes, from, to);
  }
}
