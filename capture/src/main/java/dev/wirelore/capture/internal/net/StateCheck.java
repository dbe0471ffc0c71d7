package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Codec;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.declared.Session;
import dev.wirelore.core.internal.declared.UnderState;
import dev.wirelore.core.internal.engine.Recorder;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.spi.Framer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows a connection's variables as a reader of the capture will, which has only the bytes. */
final class StateCheck {
  private final Codec codec;
  private final @Nullable Session session;

  StateCheck(@Nullable DeclaredGame frames, Codec codec) {
    this.codec = codec;
    Patch patch = codec.patch();
    session = frames == null || UnderState.variables(frames, patch).isEmpty()
        ? null
        : frames.session(patch, Map.of());
  }

  /** Takes the connection's next packet, and tells whether it is read as its record has it. */
  boolean accepts(Packet packet, Sender sender, byte[] wire) {
    if (session == null || packet.id() == Packet.NO_ID || packet.damage() != null) {
      return true;
    }
    var read = new ArrayList<Packet>();
    Framer framer = session.framer(sender, read::add);
    framer.feed(wire, Origin.NONE);
    framer.finish();
    if (read.size() != 1 || read.get(0).damage() != null) {
      return false;
    }
    Framed meant = Framed.of(packet);
    Framed found = Framed.of(read.get(0));
    return meant == null
        || found == null
        || meant.variables().equals(found.variables())
        || meaning(packet).equals(meaning(read.get(0)));
  }

  /** A record may leave out the variables that make no difference to it. */
  private List<Object> meaning(Packet packet) {
    Reading reading = codec.read(packet);
    var values = new Recorder(FieldVisitor.NONE);
    int rest = reading.decode(values).restStart();
    return List.of(packet.id(), Optional.ofNullable(reading.layout()), values.values(), rest);
  }
}
