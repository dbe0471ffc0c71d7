package dev.wirelore.habbo.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import dev.wirelore.core.spi.LogFormat;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Habbo's Shockwave, Origins and Flash protocols. */
public final class HabboGame implements Game {
  @Override
  public String name() {
    return "habbo";
  }

  @Override
  public String title() {
    return "Habbo";
  }

  @Override
  public List<WireSource> definitions() {
    return Resources.wire(getClass(), path -> getClass().getModule().getResourceAsStream(path));
  }

  @Override
  public Framing framing(@Nullable Patch patch) {
    return FlashFraming.covers(patch) ? new FlashFraming(this) : new ShockwaveFraming(this);
  }

  @Override
  public Framer framer(@Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    return new HabboFramer(this, patch, sender, sink);
  }

  @Override
  public List<LogFormat> logFormats() {
    return List.of(new GEarthLog(), new EmulatorLog(), new ToxicLog(), new PastedLines());
  }

  @Override
  public String notation(Packet packet) {
    return Escapes.brackets(packet.bytes());
  }

  @Override
  public Transport transport(ReadOptions options, PacketSink sink) {
    return new HabboTransport(this, options, sink);
  }

  @Override
  public Link link(Endpoint endpoint) {
    return new HabboLink(endpoint);
  }
}
