package dev.wirelore.scout;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tokens that one side of a protocol uses.
 *
 * @param shares how common each token is, in round figures
 */
record Dialect(List<Token> tokens, double[] shares, Type.Text string) {
  /** Null for a protocol of binary records. */
  static @Nullable Dialect of(Codec codec, Sender sender) {
    if (!(codec.type(sender, "string") instanceof Type.Text string)) {
      return null;
    }
    if (string.extent() instanceof Extent.Until) {
      return new Dialect(
          List.of(Token.VL64, Token.STRING, Token.TEXT), new double[] {0.5, 0.4, 0.1}, string);
    }
    Type.Int prefix =
        string.extent() instanceof Extent.Prefixed prefixed ? prefixed.prefix() : null;
    if (prefix == null || prefix.width() != 2) {
      return null;
    }
    return prefix.coding() == Type.Coding.B64
        ? new Dialect(
            List.of(Token.VL64, Token.B64_STRING, Token.B64, Token.FLAG, Token.TEXT),
            new double[] {0.4, 0.3, 0.04, 0.01, 0.25},
            string)
        : new Dialect(
            List.of(
                Token.INT, Token.SHORT_STRING, Token.BOOL, Token.SHORT, Token.DOUBLE, Token.BYTE),
            new double[] {0.5, 0.42, 0.07, 0.002, 0.002, 0.0005},
            string);
  }

  double bits(Token token) {
    return TextModel.bits(shares[tokens.indexOf(token)]);
  }
}
