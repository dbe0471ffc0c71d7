package dev.wirelore.core.io;

import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.internal.engine.Notation;
import java.nio.charset.Charset;

/** Turns the bytes of a text field into characters and back: a character set, or a game's own code. */
public interface TextCodec {
  /** Bytes that are invalid in the code come out as U+FFFD. */
  String decode(byte[] bytes, int from, int to);

  /**
   * The bytes of a text, with no terminator.
   *
   * @throws PacketException if the code cannot hold one of its characters
   */
  byte[] encode(String text);

  /** Where the text of a zero-padded field ends. */
  default int end(byte[] bytes, int from, int to) {
    int zero = Bytes.indexOf(bytes, from, to, 0);
    return zero < 0 ? to : zero;
  }

  /**
   * Whether a text of nothing but printable ASCII, tabs and line ends has the bytes that it has in
   * ASCII. Such text is then copied, and not decoded.
   */
  default boolean keepsAscii() {
    return false;
  }

  /** An address, a UUID or a game's own code by the name that its {@code .wire} files use, or else a Java character set. */
  static TextCodec named(String name) {
    Notation notation = Notation.named(name);
    if (notation != null) {
      return notation;
    }
    for (Game game : Games.all()) {
      TextCodec own = game.textCodecs().get(name);
      if (own != null) {
        return own;
      }
    }
    return of(Charset.forName(name));
  }

  static TextCodec of(Charset charset) {
    return new CharsetCodec(charset);
  }
}
