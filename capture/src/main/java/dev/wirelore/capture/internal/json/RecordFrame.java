package dev.wirelore.capture.internal.json;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Values;
import dev.wirelore.core.internal.frame.BodyValues;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.Framing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a record says of the frame around its body.
 *
 * @param header the header's whole numbers
 * @param context the variables and the header as layouts read them; null unless frames are declared
 */
record RecordFrame(Framing framing, Map<String, Long> header, long @Nullable [] context) {
  /** {@code given} outranks the header of the packet in the record's {@code hex}. */
  static RecordFrame of(
      Codec codec,
      Sender side,
      Framing framing,
      @Nullable Packet before,
      Map<String, Object> given) {
    Map<String, Long> header = before == null ? new HashMap<>() : Headers.of(before);
    Framed framed = Framed.of(framing);
    if (framed == null) {
      given.forEach((key, value) -> header.put(key, value instanceof Long number ? number : -1L));
      return new RecordFrame(framing, header, null);
    }
    List<String> known = framed.headerNames(side);
    var others = new HashMap<>(given);
    for (String key : given.keySet()) {
      if (!known.contains(key)) {
        throw new PacketException("the header has no field '" + key + "'"
            + (known.isEmpty() ? "" : "; " + Spelling.advice(key, known)));
      }
    }
    ConnectionPlan plan = CodecInternals.get().connection(codec, side);
    for (ConnectionPlan.HeaderField field : plan.header()) {
      Object value = others.get(field.name());
      try {
        if (value != null) {
          header.put(field.name(), Values.integer(value, field.type()));
          others.remove(field.name());
        }
      } catch (PacketException e) {
        throw new PacketException("'header." + field.name() + "': " + e.getMessage());
      }
    }
    return new RecordFrame(framed.withHeader(others), header, framed.contextWith(side, header));
  }

  Packet around(@Nullable BodyValues values, int id, @Nullable Sender sender, byte[] body) {
    return values == null || context == null
        ? framing.frame(id, sender, header, body)
        : values.frame(framing, id, sender, header, body);
  }

  /** The layouts of an id whose conditions hold. */
  List<Layout> layouts(Codec codec, Sender side, int id) {
    return context == null
        ? codec.layouts(side, id)
        : CodecInternals.get().messages(codec, side, id, context).stream()
            .map(Declared::layout)
            .toList();
  }
}
