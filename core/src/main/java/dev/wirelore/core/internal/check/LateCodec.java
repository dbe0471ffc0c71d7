package dev.wirelore.core.internal.check;

import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.TextCodec;
import org.jspecify.annotations.Nullable;

/** A game's own text code, found on first use: a game's layouts are read before its Java is compiled. */
public final class LateCodec implements TextCodec {
  private final String name;
  private volatile @Nullable TextCodec codec;

  LateCodec(String name) {
    this.name = name;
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
  public int end(byte[] bytes, int from, int to) {
    return codec().end(bytes, from, to);
  }
}
