package dev.wirelore.core;

import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;

/** Overwrites the fields marked secret with bytes that keep the packet's shape. */
final class SecretMask {
  private final byte[] bytes;
  private boolean changed;

  private SecretMask(byte[] bytes) {
    this.bytes = bytes;
  }

  static Packet apply(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    var mask = new SecretMask(packet.bytes().clone());
    Layout layout = reading.layout();
    if (layout != null && StructPlan.of(layout.body()).has(Step.Inflate.class)) {
      Packet rebuilt = Remasking.packet(reading, layout, tree);
      if (rebuilt != null) {
        return rebuilt;
      }
      mask.fill(packet.bodyStart() * 8, packet.bodyEnd() * 8, '*');
    } else {
      mask.visit(tree.root(), false);
    }
    if (tree.outcome().error() != null) {
      // The secret may be in the part that could not be read.
      mask.fill(tree.outcome().restStart() * 8, packet.bodyEnd() * 8, '*');
    }
    return mask.changed
        ? new Packet(
            packet.framing(),
            packet.sender(),
            packet.id(),
            mask.bytes,
            packet.bodyStart(),
            packet.bodyEnd(),
            packet.origin().with(Origin.Tag.MASKED),
            packet.damage())
        : packet;
  }

  private void visit(Node node, boolean insideSecret) {
    Field field = node.field();
    boolean secret = insideSecret || field != null && field.mark() == Field.Mark.SECRET;
    node.children().forEach(child -> visit(child, secret));
    if (!secret
        || field == null
        || field.counts()
        || node.type() instanceof Type.Struct
        || node.type() instanceof Type.Array) {
      return;
    }
    if (node.type() instanceof Type.Text text && text.padded()) {
      fill(node.start(), node.end(), 0);
      fill(node.start(), Math.min(node.end(), node.start() + 64), '*');
    } else if (node.type() instanceof Type.Int integer && integer.coding() != Type.Coding.BYTES) {
      zero(node, integer);
    } else {
      fill(node.valueStart(), node.valueEnd(), node.type() instanceof Type.Text ? '*' : 0);
    }
  }

  /** A zero of the same width. */
  private void zero(Node node, Type.Int type) {
    Type.Coding coding = type.coding();
    int first = node.start() / 8;
    if (coding == Type.Coding.BITS) {
      for (int bit = node.start(); bit < node.end(); bit++) {
        bytes[bit / 8] &= (byte) ~(1 << (type.bigEndian() ? 7 - bit % 8 : bit % 8));
      }
      changed = true;
      return;
    }
    fill(node.start(), node.end(), coding == Type.Coding.VARINT ? 0x80 : 0x40);
    if (coding == Type.Coding.VL64) {
      bytes[first] |= (byte) (node.end() / 8 - first << 3);
    } else if (coding == Type.Coding.VARINT) {
      bytes[node.end() / 8 - 1] = 0;
    }
  }

  private void fill(int start, int end, int value) {
    Arrays.fill(bytes, start / 8, end / 8, (byte) value);
    changed |= end > start;
  }
}
