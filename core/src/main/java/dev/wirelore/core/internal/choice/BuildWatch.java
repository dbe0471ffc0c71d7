package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where each build of a client has its own ids: learns the names that a log gives them, and notices another build. */
public final class BuildWatch {
  private final Map<List<Object>, String> names = new HashMap<>();
  private boolean foreign;

  /** The packet, under the name that its id had earlier in the log if it has none. */
  public Packet named(Packet packet) {
    Hinted hints = Hinted.of(packet);
    List<Object> kind = List.of(String.valueOf(packet.sender()), packet.id());
    if (hints.name() != null) {
      names.put(kind, hints.name());
      return packet;
    }
    return names.containsKey(kind) ? hints.named(names.get(kind)).on(packet) : packet;
  }

  /** The reading's packet, in doubt if only its id chose the layout and the ids are another build's. */
  public Packet marked(Reading reading, String build) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    if (layout == null) {
      return packet;
    }
    Declared declared = CodecInternals.get().declared(reading.codec(), layout);
    boolean showsBuild = declared.hints().values().stream().anyMatch(FieldHints::namesBuild);
    foreign |= layout.id() != packet.id()
        || showsBuild
            && reading.tree().root().children().stream()
                .anyMatch(node -> node.field() != null
                    && declared.hints(node.field()).namesBuild()
                    && !node.value().equals(build));
    Hinted hints = Hinted.of(packet);
    return !foreign || showsBuild || declared.own() || hints.name() != null
        ? packet
        : hints
            .suspecting(
                "only the id chose this layout, and the ids here are not those of build " + build)
            .on(packet);
  }
}
