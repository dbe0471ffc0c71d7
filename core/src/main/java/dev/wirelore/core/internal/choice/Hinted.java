package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.gloss.Lore;
import dev.wirelore.core.spi.Framing;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A packet's framing, with what its input or its connection says about how to read it. It travels
 * with the packet, so that the packet reads the same way wherever it goes.
 *
 * @param name what its log calls it
 * @param pinned variants or dialects that the user chose
 * @param preferred variants or dialects that settle a tie, the strongest first
 * @param suspicion why its values may be wrong, from outside the packet
 * @param rival another variant that fits as well as the one that was taken
 * @param lore the names that its input and the user supply
 */
public record Hinted(
    Framing framing,
    @Nullable String name,
    List<String> pinned,
    List<String> preferred,
    @Nullable String suspicion,
    @Nullable String rival,
    Lore lore)
    implements Framing {
  public static Hinted of(Packet packet) {
    return packet.framing() instanceof Hinted hinted
        ? hinted
        : new Hinted(packet.framing(), null, List.of(), List.of(), null, null, Lore.NONE);
  }

  public Hinted named(@Nullable String message) {
    return new Hinted(framing, message, pinned, preferred, suspicion, rival, lore);
  }

  public Hinted pinning(List<String> variants) {
    return new Hinted(framing, name, variants, preferred, suspicion, rival, lore);
  }

  /** These come after what is preferred already. */
  public Hinted preferring(List<String> variants) {
    return new Hinted(
        framing,
        name,
        pinned,
        preferred.isEmpty()
            ? List.copyOf(variants)
            : Stream.concat(preferred.stream(), variants.stream()).toList(),
        suspicion,
        rival,
        lore);
  }

  public Hinted suspecting(String why) {
    return new Hinted(framing, name, pinned, preferred, why, rival, lore);
  }

  public Hinted knowing(Lore names) {
    return new Hinted(framing, name, pinned, preferred, suspicion, rival, names);
  }

  Hinted rivalledBy(@Nullable String title) {
    return new Hinted(framing, name, pinned, preferred, suspicion, title, lore);
  }

  public Packet on(Packet packet) {
    return new Packet(
        this,
        packet.sender(),
        packet.id(),
        packet.bytes(),
        packet.bodyStart(),
        packet.bodyEnd(),
        packet.origin(),
        packet.damage());
  }

  /** These hints on a packet that has a framing of its own. */
  public Packet keptOn(Packet built) {
    return new Hinted(built.framing(), name, pinned, preferred, suspicion, rival, lore).on(built);
  }

  @Override
  public Game game() {
    return framing.game();
  }

  @Override
  public boolean allows(Patch patch) {
    return framing.allows(patch);
  }

  @Override
  public @Nullable String usualPatch() {
    return framing.usualPatch();
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    framing.header(packet, fields);
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    return keptOn(framing.frame(id, sender, header, body));
  }

  @Override
  public Packet complete(Packet packet, Patch patch) {
    Packet whole = framing.complete(packet, patch);
    return whole.framing() instanceof Hinted ? whole : keptOn(whole);
  }

  @Override
  public byte[] wire(Packet packet) {
    return framing.wire(packet);
  }
}
