package dev.wirelore.core;

import dev.wirelore.core.internal.Limits;
import dev.wirelore.core.spi.Framing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns packets into numbered {@link Reading}s: settles patch, sender and layout, and masks secrets.
 * Where the patch has to be chosen, the first packets are held back until {@link #flush}.
 */
public final class Interpreter implements PacketSink {
  private final ReadOptions options;
  private final Listener listener;
  private final Map<Framing, Run> runs = new HashMap<>();
  private final List<Packet> held = new ArrayList<>();
  private final Set<String> noted = new HashSet<>();
  private @Nullable Run latest;
  private String file = "";
  private long count;

  /** Receives the readings, and passes on what readers say. */
  @FunctionalInterface
  public interface Listener {
    void reading(Reading reading);

    default void problem(Origin origin, String message) {}

    default void note(String message) {}

    default void flush() {}

    default void progress(long bytesRead, long size) {}
  }

  /** The packets of one input that share a framing, and so a patch. */
  private static final class Run {
    final Framing framing;
    final Protocol protocol;
    final @Nullable Codec named;
    final @Nullable PatchChooser chooser;

    @Nullable
    Codec announced;

    Run(Framing framing, ReadOptions options) {
      this.framing = framing;
      protocol = options.definitions().protocol(framing.game().name());
      Patch patch = options.patch(framing.game());
      named = patch == null ? null : protocol.codec(patch, options.charset());
      chooser = patch == null ? new PatchChooser(protocol, framing, options.charset()) : null;
    }
  }

  public Interpreter(ReadOptions options, Listener listener) {
    this.options = options;
    this.listener = listener;
  }

  private Run run(Packet packet) {
    if (latest == null || latest.framing != packet.framing()) {
      latest = runs.computeIfAbsent(packet.framing(), framing -> new Run(framing, options));
    }
    return latest;
  }

  @Override
  public void packet(Packet packet) {
    if (!packet.origin().file().equals(file)) {
      release();
      runs.clear();
      latest = null;
      file = packet.origin().file();
    }
    PatchChooser chooser = run(packet).chooser;
    boolean choosing = chooser != null && packet.origin().patch() == null && !chooser.settled();
    if (chooser != null && choosing) {
      chooser.sample(packet);
    }
    if (!choosing && held.isEmpty()) {
      read(packet);
      return;
    }
    held.add(packet);
    if (held.size() >= PatchChooser.SAMPLE || packet.bytes().length > Limits.PACKET_BYTES / 16) {
      release();
    }
  }

  private void release() {
    List<Packet> packets = List.copyOf(held);
    held.clear();
    packets.forEach(this::read);
  }

  private Codec codec(Packet packet) {
    Run run = run(packet);
    Origin origin = packet.origin();
    Codec codec = run.named;
    if (codec == null && origin.patch() != null) {
      codec = run.protocol.codec(run.protocol.patch(origin.patch()), options.charset());
    }
    if (codec == null) {
      PatchChooser chooser = Objects.requireNonNull(run.chooser);
      codec = chooser.best();
      if (chooser.hasChoice() && codec != run.announced && packet.damage() == null) {
        run.announced = codec;
        noteOnce("reading " + packet.game().title() + " as patch " + codec.patch()
            + ", which fits best; --patch names another");
      }
    }
    return options.charset() == null && origin.charset() != null
        ? run.protocol.codec(codec.patch(), origin.charset())
        : codec;
  }

  private void noteOnce(String message) {
    if (noted.add(message)) {
      listener.note(message);
    }
  }

  private void read(Packet found) {
    Codec codec = codec(found);
    Packet packet = found.sender() == null && found.damage() == null
        ? found.withSender(sender(found, codec))
        : found;
    Reading read = codec.read(packet.framing().complete(packet, codec.patch()));
    var reading = new Reading(++count, read.packet(), codec, read.layout());
    listener.reading(options.showSecrets() ? reading : reading.masked());
  }

  /** Null where it makes no difference: the id is unknown, or both sides send the same message. */
  private @Nullable Sender sender(Packet packet, Codec codec) {
    Reading client = codec.read(packet.withSender(Sender.CLIENT));
    Reading server = codec.read(packet.withSender(Sender.SERVER));
    Sender only = codec.sender(packet.id());
    if (only == null && client.layout() != null && server.layout() != null) {
      if (fitsExactly(client) != fitsExactly(server)) {
        only = fitsExactly(client) ? Sender.CLIENT : Sender.SERVER;
      } else if (!client.layout().title().equals(server.layout().title())
          || !client.tree().root().value().equals(server.tree().root().value())) {
        throw new InputException(packet.game().title() + " message "
            + codec.protocol().formatId(packet.id()) + " is " + client.layout().title()
            + " from the client and " + server.layout().title()
            + " from the server; say which with --from client or --from server");
      }
    }
    if (only != null) {
      noteOnce(
          "the input does not show the sender, so each packet is taken to come from the only side whose layout fits it; --from names it");
    }
    return only;
  }

  private static boolean fitsExactly(Reading reading) {
    Outcome outcome = reading.decode(FieldVisitor.NONE);
    return outcome.error() == null
        && !outcome.endedEarly()
        && outcome.restStart() == reading.packet().bodyEnd();
  }

  @Override
  public void problem(Origin origin, String message) {
    listener.problem(origin, message);
  }

  @Override
  public void note(String message) {
    listener.note(message);
  }

  @Override
  public void flush() {
    release();
    listener.flush();
  }

  @Override
  public void progress(long bytesRead, long size) {
    listener.progress(bytesRead, size);
  }
}
