package dev.wirelore.core.internal.secret;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Masks a packet by its own layout, and by any other with a secret that it may really have. */
public final class Masking {
  /** What was guessed about a packet, and not stated by the user or the input. */
  public record Guessed(boolean patch, boolean sender) {
    public static final Guessed NOTHING = new Guessed(false, false);
  }

  private Masking() {}

  public static Reading apply(Reading reading, Guessed guessed) {
    Layout layout = reading.layout();
    Packet packet = reading.packet();
    Packet masked = layout != null && layout.secrets() ? SecretMask.apply(reading) : packet;
    for (Reading rival : rivals(reading, guessed)) {
      masked = alsoAs(rival, masked);
    }
    return new Reading(reading.number(), masked, reading.codec(), layout);
  }

  private static List<Reading> rivals(Reading reading, Guessed guessed) {
    Packet packet = reading.packet();
    boolean poor = !fitsExactly(reading);
    boolean isLogin = reading.layout() != null && reading.layout().secrets();
    boolean tied = Hinted.of(packet).rival() != null;
    var rivals = new ArrayList<Reading>();
    for (Codec codec : codecs(reading, poor || guessed.patch)) {
      for (Sender sender : Sender.values()) {
        boolean likelySender = guessed.sender || packet.sender() != sender.other();
        boolean asRead = codec.equals(reading.codec()) && packet.sender() != sender.other();
        if (!poor && (!likelySender || asRead && !tied)) {
          continue;
        }
        for (Layout layout : codec.layouts(sender, packet.id())) {
          var rival = new Reading(0, packet, codec, layout);
          if (layout.secrets()
              && !layout.equals(reading.layout())
              && !(isLogin && agree(reading.tree(), rival.tree()))
              && (fitsExactly(rival) || poor && likelySender && mayBeDamaged(rival, reading))) {
            rivals.add(rival);
          }
        }
      }
    }
    return rivals;
  }

  /** Whether a login finds its secrets where the rival does and is cut the same way, so that its own marks can be trusted. */
  private static boolean agree(Tree own, Tree rival) {
    Set<Tree.Span> rivalSecrets = new HashSet<>(spans(Secrets.in(rival)));
    if (!rivalSecrets.containsAll(spans(Secrets.in(own)))) {
      return false;
    }
    Paths.leaves(
        own.root(), (path, node) -> rivalSecrets.remove(new Tree.Span(node.start(), node.end())));
    return rivalSecrets.stream().allMatch(span -> span.start() >= own.outcome().restStart() * 8);
  }

  private static List<Tree.Span> spans(List<Node> nodes) {
    return nodes.stream().map(node -> new Tree.Span(node.start(), node.end())).toList();
  }

  /** Where no variant fits, the bytes may hold the secret of any of them. Another patch's must at least be reached. */
  private static boolean mayBeDamaged(Reading rival, Reading reading) {
    return rival.codec().equals(reading.codec()) && reading.tree().outcome().error() != null
        || !Secrets.in(rival.tree()).isEmpty();
  }

  private static List<Codec> codecs(Reading reading, boolean all) {
    Codec own = reading.codec();
    var codecs = new ArrayList<>(List.of(own));
    for (Patch patch : all ? own.protocol().patches() : List.<Patch>of()) {
      if (!patch.equals(own.patch()) && reading.packet().framing().allows(patch)) {
        codecs.add(own.protocol().codec(patch, own.charset()));
      }
    }
    return codecs;
  }

  private static boolean fitsExactly(Reading reading) {
    Tree tree = reading.tree();
    return reading.layout() != null
        && reading.layout().known()
        && tree.outcome().error() == null
        && !tree.outcome().endedEarly()
        && tree.outcome().restStart() == reading.packet().bodyEnd();
  }

  /** Takes over the bytes that a rival masks and that are still as they came. */
  private static Packet alsoAs(Reading rival, Packet masked) {
    Packet plain = rival.packet();
    Packet other = SecretMask.apply(rival);
    byte[] bytes = masked.bytes().clone();
    if (other.bytes().length == bytes.length && plain.bytes().length == bytes.length) {
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = bytes[i] == plain.bytes()[i] ? other.bytes()[i] : bytes[i];
      }
    } else if (!masked.origin().tags().contains(Origin.Tag.MASKED)) {
      Arrays.fill(bytes, masked.bodyStart(), masked.bodyEnd(), SecretMask.STAR);
    }
    if (Arrays.equals(bytes, masked.bytes())) {
      return masked;
    }
    Layout layout = rival.layout();
    return SecretMask.doubted(
        SecretMask.with(masked, bytes),
        "it may be " + (layout == null ? "" : "the " + layout.sender() + "'s " + layout.title())
            + " of patch " + rival.codec().patch() + ", so what would be its secret is masked");
  }
}
