package dev.wirelore.conformance;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One body, and how the engine reads it.
 *
 * @param source what to show beside a difference
 * @param meant what the body was made from; null for one that was cut short afterwards
 * @param reading its packet, with the variant that the engine chooses; null if its layout has no id
 * @param before the packets of its connection that lead to the state it is read under
 */
record Sample(
    String source,
    Layout layout,
    byte[] body,
    @Nullable Meant meant,
    @Nullable Reading reading,
    List<Packet> before) {
  /** Values to encode, and the test of whether a decoded body holds just those. */
  record Meant(Map<String, Object> values, Predicate<Node> heldBy, long @Nullable [] context) {}

  /** The bytes that the engine's values encode to, or null if they lose some of the packet's. */
  byte @Nullable [] canonicalBody() {
    byte[] framed = reading.packet().body();
    if (meant != null && reading.layout().equals(layout) && framed.length == body.length) {
      return body;
    }
    try {
      byte[] again = encode(reading.tree().root().fields());
      return Arrays.equals(again, framed) ? again : null;
    } catch (PacketException notWritable) {
      return null;
    }
  }

  /** By the engine, in the layout that it chose. */
  byte[] encode(Map<String, Object> values) {
    Codec codec = reading.codec();
    return CodecInternals.get()
        .encode(codec, reading.layout(), values, null, Framed.context(reading.packet(), codec));
  }
}
