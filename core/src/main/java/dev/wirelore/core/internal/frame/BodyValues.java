package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.engine.Encoder;
import dev.wirelore.core.internal.engine.FormerNames;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of a body in a declared frame, whose header may hold the sizes of some of them. */
public record BodyValues(
    Codec codec,
    Layout layout,
    Map<String, ?> values,
    @Nullable Tree original) {
  /**
   * Frames the body that these values gave, with each header field that is a size worked out.
   *
   * @throws PacketException if the finished header would make the body read as other values
   */
  public Packet frame(
      Framing framing, int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    Map<String, ?> current =
        FormerNames.replaced(values, CodecInternals.get().declared(codec, layout));
    long[] given = Objects.requireNonNull(Framed.of(framing)).contextWith(layout.sender(), header);
    long[] settled = Encoder.withSizesInHeader(layout, current, original, given);
    ConnectionPlan plan = CodecInternals.get().connection(codec, layout.sender());
    var sized = new HashMap<>(header);
    for (int i = plan.variables().size(); i < given.length; i++) {
      if (settled[i] != given[i]) {
        sized.put(plan.header().get(i - plan.variables().size()).name(), settled[i]);
      }
    }
    Packet packet = framing.frame(id, sender, sized, body);
    long[] finished =
        Objects.requireNonNull(Framed.of(packet)).contextWith(layout.sender(), Map.of());
    byte[] again = Encoder.heldToHeader(layout, current, original, finished);
    if (again.length > body.length
        || !Arrays.equals(again, 0, again.length, body, 0, again.length)) {
      throw new PacketException(
          layout.title() + " would read as other values under the header that it gets");
    }
    return packet;
  }
}
