package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.stage.FrameCutter;
import dev.wirelore.core.internal.stage.Variables;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import org.jspecify.annotations.Nullable;

/** One connection of a declared game. All that it makes, for either side, shares its variables. */
public final class Session {
  private final Game game;
  private final Variables variables;

  /** The patch that cutting has had to assume, or null. */
  private final @Nullable String assumedPatch;

  Session(Game game, Variables variables, boolean patchIsNamed) {
    this.game = game;
    this.variables = variables;
    Frames frames = variables.frames();
    assumedPatch =
        !patchIsNamed && frames.dependsOnPatch() ? frames.codec().patch().name() : null;
  }

  /** Builds packets under the variables as they are now. */
  public Framing framing() {
    return variables.frames().framing(game, variables.values());
  }

  public Framer framer(@Nullable Sender sender, PacketSink sink) {
    return new DeclaredFramer(this, sender, sink);
  }

  Variables variables() {
    return variables;
  }

  FrameCutter cutter(Sender sender) {
    return new FrameCutter(game, sender, variables);
  }

  /** A packet must be read in the patch by which it was cut. */
  Origin stamped(Origin found) {
    return assumedPatch == null
        ? found
        : new Origin(
            found.file(),
            found.line(),
            found.time(),
            found.stream(),
            found.tags(),
            assumedPatch,
            found.charset());
  }
}
