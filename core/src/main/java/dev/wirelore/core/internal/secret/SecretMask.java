package dev.wirelore.core.internal.secret;

import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Overwrites the fields marked secret with bytes under which all other fields read as before. */
final class SecretMask {
  static final byte STAR = '*';

  /** The usual filler may be a terminator, or fail a condition. Later ones are tried in turn. */
  private static final byte[] FOR_TEXT = {STAR, '#', '1', 'x'};

  private static final byte[] FOR_OTHERS = {0, 1, STAR, -1};

  /** Each try reads the packet again, so only this many secrets get a filler of their own. */
  private static final int MOST_TRIED_ALONE = 64;

  private final Reading reading;
  private final Tree tree;
  private final List<Node> secrets;
  private final List<Object> surroundings;

  private SecretMask(Reading reading) {
    this.reading = reading;
    this.tree = reading.tree();
    this.secrets = Secrets.in(tree);
    this.surroundings = Secrets.surroundings(tree);
  }

  static Packet apply(Reading reading) {
    Packet packet = reading.packet();
    Layout layout = Objects.requireNonNull(reading.layout());
    var mask = new SecretMask(reading);
    boolean compressed = StructPlan.of(layout.body()).has(Step.Inflate.class);
    Packet masked = compressed ? null : mask.inPlace(false);
    if (masked == null) {
      masked = Remasking.packet(reading, layout, mask.tree);
      masked = masked != null && mask.readsAsBefore(masked) ? masked : null;
    }
    if (masked == null && !compressed && mask.tree.outcome().error() == null) {
      masked = mask.inPlace(true);
    }
    if (masked != null) {
      return masked;
    }
    byte[] bytes = packet.bytes().clone();
    int from = compressed || mask.secrets.isEmpty()
        ? packet.bodyStart()
        : mask.secrets.get(0).start() / 8;
    Arrays.fill(bytes, from, packet.bodyEnd(), STAR);
    return doubted(
        with(packet, bytes), "other fields depend on its secret, so they are masked with it");
  }

  static Packet with(Packet packet, byte[] bytes) {
    return new Packet(
        packet.framing(),
        packet.sender(),
        packet.id(),
        bytes,
        packet.bodyStart(),
        packet.bodyEnd(),
        packet.origin().with(Origin.Tag.MASKED),
        packet.damage());
  }

  static Packet doubted(Packet packet, String why) {
    return Hinted.of(packet).suspecting(why + "; --show-secrets shows it").on(packet);
  }

  private boolean readsAsBefore(Packet masked) {
    return Secrets.surroundings(new Reading(0, masked, reading.codec(), reading.layout()).tree())
        .equals(surroundings);
  }

  /** {@code sparing} lets a secret keep the bits that choose the following fields, which show them anyway. */
  private @Nullable Packet inPlace(boolean sparing) {
    Packet packet = reading.packet();
    byte[] plain = packet.bytes().clone();
    Leftovers.maskInside(tree, tree.root(), plain);
    byte[] bytes = filled(plain, secrets);
    if (bytes == null && secrets.size() <= MOST_TRIED_ALONE) {
      bytes = filledOneByOne(plain, sparing);
    }
    if (bytes == null) {
      return null;
    }
    Leftovers.mask(bytes, tree.outcome().restStart(), packet.bodyEnd());
    return secrets.stream().allMatch(secret -> secret.valueStart() == secret.valueEnd())
            && Arrays.equals(bytes, packet.bytes())
        ? packet
        : with(packet, bytes);
  }

  private byte @Nullable [] filledOneByOne(byte[] original, boolean sparing) {
    byte[] bytes = original;
    for (Node secret : secrets) {
      byte[] next = filled(bytes, List.of(secret));
      if (next == null && (!sparing || secret.valueEnd() - secret.valueStart() > Long.SIZE)) {
        return null;
      }
      bytes = next == null ? withFewestBits(bytes, secret) : next;
    }
    return bytes;
  }

  private byte[] withFewestBits(byte[] original, Node secret) {
    byte[] bytes = original.clone();
    for (int bit = secret.valueStart() / 8 * 8; bit < (secret.valueEnd() + 7) / 8 * 8; bit++) {
      byte before = bytes[bit / 8];
      bytes[bit / 8] &= (byte) ~(1 << bit % 8);
      if (bytes[bit / 8] != before && !readsAsBefore(with(reading.packet(), bytes))) {
        bytes[bit / 8] = before;
      }
    }
    return bytes;
  }

  /** A copy under the first filler that disturbs nothing, or null. */
  private byte @Nullable [] filled(byte[] original, List<Node> nodes) {
    for (int choice = 0; choice < FOR_TEXT.length; choice++) {
      byte[] bytes = original.clone();
      for (Node node : nodes) {
        fill(bytes, node, (node.type() instanceof Type.Text ? FOR_TEXT : FOR_OTHERS)[choice]);
      }
      if (readsAsBefore(with(reading.packet(), bytes))) {
        return bytes;
      }
    }
    return null;
  }

  private static void fill(byte[] bytes, Node node, byte filler) {
    int first = node.valueStart() / 8;
    if (node.type() instanceof Type.Text text && text.padded()) {
      // The length of a padded secret is hidden too.
      Arrays.fill(bytes, first, node.end() / 8, (byte) 0);
      Arrays.fill(bytes, first, Math.min(node.end() / 8, first + 8), filler);
    } else if (node.type() instanceof Type.Int integer && integer.coding() != Type.Coding.BYTES) {
      number(bytes, node, integer, filler);
    } else {
      Arrays.fill(bytes, first, node.valueEnd() / 8, filler);
    }
  }

  /** A number of the same width, with the filler's lowest bits in each of its bytes. */
  private static void number(byte[] bytes, Node node, Type.Int type, byte filler) {
    if (type.coding() == Type.Coding.BITS) {
      for (int bit = node.start(); bit < node.end(); bit++) {
        int mask = 1 << (type.bigEndian() ? 7 - bit % 8 : bit % 8);
        boolean set = (filler >> (bit - node.start()) % 8 & 1) != 0;
        bytes[bit / 8] = (byte) (set ? bytes[bit / 8] | mask : bytes[bit / 8] & ~mask);
      }
      return;
    }
    int first = node.start() / 8;
    int end = node.end() / 8;
    Arrays.fill(bytes, first, end, (byte)
        (type.coding() == Type.Coding.VARINT ? 0x80 | filler : 0x40 | filler & 0x3F));
    if (type.coding() == Type.Coding.VL64) {
      bytes[first] = (byte) (0x40 | end - first << 3 | filler & 3);
    } else if (type.coding() == Type.Coding.VARINT) {
      bytes[end - 1] &= 0x7F;
    }
  }
}
