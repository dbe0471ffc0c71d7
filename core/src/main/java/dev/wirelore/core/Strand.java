package dev.wirelore.core;

import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.choice.BuildWatch;
import dev.wirelore.core.internal.choice.Dialects;
import dev.wirelore.core.internal.choice.PatchChooser;
import dev.wirelore.core.internal.choice.PatchWatch;
import dev.wirelore.core.spi.Framing;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The packets of one connection or log that share a patch, and what they have shown so far. */
final class Strand {
  /** The same for the strands of one game in one connection or log. */
  final long connection;

  private final ReadOptions options;
  private final PatchChooser.Candidates candidates;
  private final Protocol protocol;
  private final @Nullable Patch named;
  private final @Nullable PatchChooser chooser;
  private final Notes notes;
  private final Dialects dialects;
  private final BuildWatch build = new BuildWatch();
  private Framing admitted;
  private @Nullable Codec codec;
  private @Nullable PatchWatch watch;
  private @Nullable Stated stated;

  /** What the input itself last said about patch and character set. Its next packet nearly always says the same. */
  private record Stated(String patch, @Nullable String charset, Codec codec) {}

  /** Says each thing once for each key. */
  @FunctionalInterface
  interface Notes {
    void note(String key, String message);
  }

  Strand(
      long connection,
      Framing framing,
      ReadOptions options,
      PatchChooser.Candidates candidates,
      Notes notes) {
    this.connection = connection;
    this.options = options;
    this.candidates = candidates;
    this.notes = notes;
    admitted = framing;
    protocol = options.definitions().protocol(framing.game().name());
    named = options.patch(framing.game());
    chooser = named == null ? new PatchChooser(candidates, framing) : null;
    dialects = new Dialects(options.variants());
  }

  Game game() {
    return admitted.game();
  }

  /** Whether packets of this framing can have the same patch. */
  @SuppressWarnings("ReferenceEquality")
  boolean admits(Framing framing) {
    boolean admits = framing == admitted
        || framing.game() == admitted.game()
            && (chooser == null || framing.equals(admitted) || chooser.admits(framing));
    admitted = admits ? framing : admitted;
    return admits;
  }

  /** Whether this packet should wait until more of the strand has been seen. */
  boolean undecided(Packet packet) {
    return chooser != null && packet.origin().patch() == null && chooser.wantsMore();
  }

  boolean guessesPatch(Packet packet) {
    return named == null && packet.origin().patch() == null;
  }

  void sample(Packet packet) {
    Objects.requireNonNull(chooser).sample(packet);
  }

  /** Settles the patch, if that is still open. */
  Codec codec(Packet packet) {
    Origin origin = packet.origin();
    String charset = options.charset() == null ? origin.charset() : options.charset();
    if (named == null && origin.patch() != null) {
      if (stated == null
          || !stated.patch.equals(origin.patch())
          || !Objects.equals(stated.charset, charset)) {
        stated = new Stated(
            origin.patch(), charset, protocol.codec(protocol.patch(origin.patch()), charset));
      }
      return stated.codec;
    }
    if (codec == null) {
      codec = chooser == null
          ? protocol.codec(Objects.requireNonNull(named), options.charset())
          : chooser.chosen();
      watch = protocol.patches().size() > 1 ? new PatchWatch(codec, candidates) : null;
      if (chooser != null && chooser.hasChoice() && packet.damage() == null) {
        String message = "reading " + packet.game().title() + " as patch " + codec.patch()
            + ", which fits best; --patch names another";
        notes.note(message, message);
      }
    }
    return Objects.equals(charset, options.charset())
        ? codec
        : protocol.codec(codec.patch(), charset);
  }

  /** {@code sampled} says that the packet had its say in the choice of patch. */
  Reading read(long number, Packet found, Codec reader, boolean sampled) {
    Packet packet =
        sampled || found.origin().patch() != null ? found : watched(number, found, reader);
    String ownBuild = CodecInternals.get().build(reader);
    Reading read = reader.read(ownBuild == null ? packet : build.named(packet), dialects);
    return new Reading(
        number,
        ownBuild == null ? read.packet() : build.marked(read, ownBuild),
        reader,
        read.layout());
  }

  private Packet watched(long number, Packet packet, Codec reader) {
    if (watch == null) {
      return packet;
    }
    Patch other = watch.contradiction(packet);
    // The user's word stands against one odd packet, which a server's own changes may explain.
    if (other != null && (named == null || watch.likelier() != null)) {
      notes.note(
          reader.patch() + " " + other + " " + watch.likelier(),
          new Reading(number, packet, reader, null).describe() + ": warning: "
              + (watch.likelier() == null ? "this fits" : "this and other kinds of message fit")
              + " patch " + other + " better than " + reader.patch()
              + (named == null
                  ? ", which was chosen from the first packets and is kept; --patch names another"
                  : ", which --patch names"));
    }
    return named == null ? watch.marked(packet) : packet;
  }
}
