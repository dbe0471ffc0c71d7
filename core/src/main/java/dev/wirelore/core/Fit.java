package dev.wirelore.core;

import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;

/**
 * How well a layout explains one packet. The four sizes are in bits and add up to the body.
 *
 * @param named in fields whose meaning is known, with their lengths, keys and terminators
 * @param unknown in {@code unknown…} fields and in fields that are only a run of bytes
 * @param padding in padding that the layout declares
 * @param unexplained left over after the last field
 * @param strayValues how many values lie outside their enum
 */
public record Fit(
    int named, int unknown, int padding, int unexplained, int strayValues, Outcome outcome) {
  public static Fit of(Reading reading) {
    var tally = new Tally();
    Outcome outcome = reading.decode(tally);
    Packet packet = reading.packet();
    int covered = (outcome.restStart() - packet.bodyStart()) * 8;
    return new Fit(
        Math.max(0, covered - tally.unknown - tally.padding),
        tally.unknown,
        tally.padding,
        (packet.bodyEnd() - outcome.restStart()) * 8,
        tally.strays,
        outcome);
  }

  private static final class Tally implements FieldVisitor {
    int unknown;
    int padding;
    int strays;
    private int depthInUnknown;

    private void count(Field field, int bits) {
      unknown += depthInUnknown > 0 || field.unknown() ? bits : 0;
    }

    @Override
    public void number(Field field, Type.Int type, long value, int start, int end) {
      count(field, end - start);
      strays +=
          type.names() != null && !type.names().flags() && type.names().describe(value) == null
              ? 1
              : 0;
    }

    @Override
    public void real(Field field, Type.Real type, double value, int start, int end) {
      count(field, end - start);
    }

    @Override
    public void text(
        Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
      count(field, end - start);
    }

    @Override
    public void blob(
        Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
      unknown += (to - from) * 8;
    }

    @Override
    public void enter(Field field, Type type, int start, int inner) {
      depthInUnknown += field.unknown() ? 1 : 0;
    }

    @Override
    public void leave(Field field, Type type, int end) {
      depthInUnknown -= field.unknown() ? 1 : 0;
    }

    @Override
    public void span(Member member, int start, int end) {
      padding += member instanceof Member.Padding ? end - start : 0;
    }
  }
}
