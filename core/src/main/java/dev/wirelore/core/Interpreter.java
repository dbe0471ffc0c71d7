package dev.wirelore.core;

import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.choice.PatchChooser;
import dev.wirelore.core.internal.gloss.Roster;
import dev.wirelore.core.internal.secret.Masking;
import dev.wirelore.core.internal.secret.StateMask;
import dev.wirelore.core.spi.Framing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns packets into numbered {@link Reading}s: settles patch, sender and layout, and masks secrets.
 * Each connection or log gets one patch. Where that has to be chosen, its first packets are held
 * back, at the latest until {@link #flush}.
 */
public final class Interpreter implements PacketSink {
  /** Other connections' packets queue behind one whose patch is open, so the queue has a bound of its own. */
  private static final int MOST_HELD = 4000;

  private static final int MOST_HELD_BYTES = 4 << 20;

  /** Beyond this many, the idlest connection is forgotten, and its patch is chosen again if it speaks. */
  private static final int MOST_CONNECTIONS = 8192;

  private final ReadOptions options;
  private final Listener listener;
  private final Map<Game, PatchChooser.Candidates> candidates = new HashMap<>();
  private final Map<String, List<Strand>> strands = new LinkedHashMap<>(16, 0.75f, true);
  private final Deque<Held> held = new ArrayDeque<>();
  private final Set<String> noted = new HashSet<>();
  private final Roster roster;
  private long connections;
  private int heldBytes;
  private String file = "";
  private String stream = "";
  private List<Strand> ofStream = new ArrayList<>();
  private long count;

  private record Held(Packet packet, Strand strand, boolean sampled) {}

  /** Receives the readings, and passes on what readers say. */
  @FunctionalInterface
  public interface Listener {
    void reading(Reading reading);

    default void problem(Origin origin, String message) {}

    default void note(String message) {}

    default void flush() {}

    default void progress(long bytesRead, long size) {}
  }

  public Interpreter(ReadOptions options, Listener listener) {
    this.options = options;
    this.listener = listener;
    this.roster = new Roster(options.names());
  }

  @Override
  public void packet(Packet packet) {
    if (!packet.origin().file().equals(file)) {
      release();
      candidates.clear();
      strands.clear();
      ofStream = new ArrayList<>();
      file = packet.origin().file();
    }
    Strand strand = strand(packet);
    boolean undecided = strand.undecided(packet);
    if (undecided) {
      strand.sample(packet);
    } else if (held.isEmpty()) {
      read(packet, strand, false);
      return;
    }
    held.add(new Held(packet, strand, undecided));
    heldBytes += packet.bytes().length;
    while (!held.isEmpty()
        && (held.size() > MOST_HELD
            || heldBytes > MOST_HELD_BYTES
            || !held.element().strand.undecided(held.element().packet))) {
      readFirstHeld();
    }
  }

  private Strand strand(Packet packet) {
    String wanted = Objects.requireNonNullElse(packet.origin().stream(), "");
    if (ofStream.isEmpty() || !wanted.equals(stream)) {
      stream = wanted;
      ofStream = strands.computeIfAbsent(wanted, fresh -> new ArrayList<>(1));
      if (strands.size() > MOST_CONNECTIONS) {
        strands.remove(strands.keySet().iterator().next());
      }
    }
    Framing framing =
        packet.framing() instanceof Hinted hinted ? hinted.framing() : packet.framing();
    for (Strand strand : ofStream) {
      if (strand.admits(framing)) {
        return strand;
      }
    }
    var strand = new Strand(
        ofStream.stream()
            .filter(other -> other.game().equals(packet.game()))
            .mapToLong(other -> other.connection)
            .findFirst()
            .orElse(++connections),
        framing,
        options,
        candidates.computeIfAbsent(
            packet.game(),
            game -> new PatchChooser.Candidates(
                options.definitions().protocol(game.name()), options.charset())),
        this::noteOnce);
    ofStream.add(strand);
    return strand;
  }

  private void release() {
    while (!held.isEmpty()) {
      readFirstHeld();
    }
  }

  private void readFirstHeld() {
    Held first = held.remove();
    heldBytes -= first.packet.bytes().length;
    try {
      read(first.packet, first.strand, first.sampled);
    } catch (InputException e) {
      // The input is given up, so what waits behind must not come out with the next.
      held.clear();
      heldBytes = 0;
      throw e;
    }
  }

  private void noteOnce(String key, String message) {
    if (noted.add(key)) {
      listener.note(message);
    }
  }

  private void read(Packet found, Strand strand, boolean sampled) {
    Codec codec = strand.codec(found);
    Packet packet = found.sender() == null && found.damage() == null
        ? found.withSender(sender(found, codec))
        : found;
    Reading reading =
        strand.read(++count, packet.framing().complete(packet, codec.patch()), codec, sampled);
    reading = options.showSecrets() ? reading : StateMask.apply(reading);
    if (!options.showSecrets() && reading.mayHoldSecret()) {
      reading = Masking.apply(
          reading, new Masking.Guessed(strand.guessesPatch(found), found.sender() == null));
    }
    listener.reading(options.labels() ? roster.follow(reading, strand.connection) : reading);
  }

  /** Null where it makes no difference: the id is unknown, or both sides send the same message. */
  private @Nullable Sender sender(Packet packet, Codec codec) {
    Sender only = codec.sender(packet.id());
    only = only == null ? senderThatFits(packet, codec) : only;
    if (only != null) {
      noteOnce(
          "sender",
          "the input does not show the sender, so each packet is taken to come from the only side whose layout fits it; --from names it");
    }
    return only;
  }

  private static @Nullable Sender senderThatFits(Packet packet, Codec codec) {
    Reading client = codec.read(packet.withSender(Sender.CLIENT));
    Reading server = codec.read(packet.withSender(Sender.SERVER));
    if (client.layout() == null || server.layout() == null) {
      return null;
    }
    boolean clientFits = fitsExactly(client);
    if (clientFits != fitsExactly(server)) {
      return clientFits ? Sender.CLIENT : Sender.SERVER;
    }
    if (!client.layout().title().equals(server.layout().title())
        || !client.tree().root().value().equals(server.tree().root().value())) {
      throw new InputException(packet.game().title() + " message "
          + codec.protocol().formatId(packet.id()) + " is " + client.layout().title()
          + " from the client and " + server.layout().title()
          + " from the server; say which with --from client or --from server");
    }
    return null;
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
