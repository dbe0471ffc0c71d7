package dev.wirelore.scout.frames;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tries every length field near the start of a frame, and likely terminators. The right one ends frames where
 * segments end, and makes their first bytes alike.
 */
public final class FrameFinder {
  private static final int LAST_OFFSET = 12;
  private static final int MOST_ADDED = 24;

  /** What a way of cutting must save, in bits, beyond what it costs to name. */
  private static final double LEAST_GAIN = 8;

  private final boolean datagrams;
  private final Map<Sender, Side> sides = new EnumMap<>(Sender.class);
  private final Map<Sender, Cutting> cuttings = new EnumMap<>(Sender.class);
  private final List<String> notes = new ArrayList<>();

  /** Throws an {@link InputException} that says why, if no framing fits. */
  public FrameFinder(List<Stretch> stretches, boolean datagrams) {
    this.datagrams = datagrams;
    stretches.stream()
        .collect(Collectors.groupingBy(Stretch::sender))
        .forEach((sender, own) -> sides.put(sender, new Side(own)));
    choose();
    sides.forEach((sender, side) -> {
      Cutting cutting = cuttings.get(sender);
      boolean random = side.looksRandom();
      if (cutting == null) {
        notes.add("no length field or terminator fits what the " + sender + " sends"
            + (random ? ", which looks encrypted or compressed" : ""));
      } else if (side.leads(cutting).size() > 1) {
        notes.add("some connections of the " + sender
            + " open with bytes that are no such frame; declare those by hand");
      } else if (random) {
        notes.add("what the " + sender
            + " sends looks encrypted or compressed, so its messages may have no fields to find");
      }
    });
    if (cuttings.isEmpty()) {
      throw new InputException(String.join("; ", notes));
    }
  }

  /** The sides that have a frame. */
  public boolean cuts(Sender sender) {
    return cuttings.containsKey(sender);
  }

  /** What the user should know beside the result. */
  public List<String> notes() {
    return notes;
  }

  private List<Cutting> candidates() {
    var all = new LinkedHashSet<Cutting>();
    for (Side side : sides.values()) {
      for (Stretch stretch : side.stretches.subList(0, Math.min(8, side.stretches.size()))) {
        int first = stretch.ends()[0];
        all.add(new Cutting.ByTerminator(stretch.bytes()[first - 1] & 0xFF));
        all.add(new Cutting.ByTerminator(stretch.bytes()[stretch.bytes().length - 1] & 0xFF));
        if (!datagrams && first > 1) {
          all.add(new Cutting.Fixed(first));
        }
      }
    }
    for (Coding coding : Coding.values()) {
      for (int offset = 0; offset <= LAST_OFFSET; offset++) {
        for (int added = 0; added <= MOST_ADDED; added++) {
          all.add(new Cutting.ByLength(offset, coding, added));
        }
      }
    }
    return List.copyOf(all);
  }

  private double bits(Side side, Cutting cutting) {
    Side.Fit fit = side.fit(cutting);
    if (!datagrams) {
      return fit.bits();
    }
    // A datagram needs no length, so one counts only if it ends every datagram and is more than a
    // constant.
    return fit.endsWithSegments()
            && cutting instanceof Cutting.ByLength
            && side.frames(cutting).stream()
                    .mapToInt(frame -> frame.length)
                    .distinct()
                    .count()
                > 2
        ? fit.bits()
        : Double.NEGATIVE_INFINITY;
  }

  private static final class Best {
    @Nullable
    Cutting cutting;

    double gain = LEAST_GAIN;

    void offer(Cutting candidate, double bits) {
      if (bits - candidate.cost() > gain) {
        gain = bits - candidate.cost();
        cutting = candidate;
      }
    }
  }

  private void choose() {
    var shared = new Best();
    var apart = new EnumMap<Sender, Best>(Sender.class);
    for (Cutting cutting : candidates()) {
      double together = 0;
      for (Map.Entry<Sender, Side> side : sides.entrySet()) {
        double bits = bits(side.getValue(), cutting);
        apart.computeIfAbsent(side.getKey(), sender -> new Best()).offer(cutting, bits);
        together += bits;
      }
      shared.offer(cutting, together);
    }
    double separately = apart.values().stream()
        .filter(best -> best.cutting != null)
        .mapToDouble(best -> best.gain)
        .sum();
    apart.forEach((sender, own) -> {
      Cutting chosen =
          shared.cutting != null && shared.gain >= separately ? shared.cutting : own.cutting;
      if (chosen != null || datagrams) {
        cuttings.put(sender, chosen == null ? new Cutting.WholeDatagram() : chosen);
      }
    });
  }

  /** The start of a {@code .wire} file: the protocol block and its frames. */
  public String wire(String name, int port) {
    var frames = new EnumMap<Sender, List<byte[]>>(Sender.class);
    sides.forEach((sender, side) -> {
      Cutting cutting = cuttings.get(sender);
      if (cutting != null) {
        frames.put(sender, FrameDraft.evened(side.frames(cutting), cutting));
      }
    });
    var fields = new EnumMap<Sender, String>(Sender.class);
    cuttings.forEach((sender, cutting) -> {
      byte[] trailer = FrameDraft.trailer(frames.getOrDefault(sender, List.of()), cutting);
      // Sides that are cut alike nearly always have their ids in the same place.
      List<byte[]> alike = frames.entrySet().stream()
          .filter(side -> cutting.equals(cuttings.get(side.getKey())))
          .flatMap(side -> side.getValue().stream())
          .toList();
      IdField id = IdField.find(
          alike, cutting, cutting instanceof Cutting.ByTerminator ? 1 : trailer.length);
      fields.put(sender, FrameDraft.fields(cutting, id, trailer));
    });
    var variables = new StringBuilder();
    var greetings = new StringBuilder();
    sides.forEach((sender, side) -> {
      Cutting cutting = cuttings.get(sender);
      List<Integer> leads = cutting == null ? List.of() : side.leads(cutting);
      if (leads.size() == 1 && leads.get(0) > 0) {
        variables.append("  var %sHasOpened: bool = false\n".formatted(sender));
        greetings.append(
            "\n// It had this size in each connection of the capture.\nframe from %s when !%1$sHasOpened {\n  body: bytes(%s)\n  set %1$sHasOpened = true\n}\n"
                .formatted(sender, leads.get(0)));
      }
    });
    boolean big = fields.values().stream().anyMatch(text -> text.matches("(?s).*: u\\d+be\n.*"));
    boolean same =
        cuttings.size() == sides.size() && fields.values().stream().distinct().count() == 1;
    return "protocol " + name + " {\n  endian " + (big ? "big" : "little") + "\n  "
        + (datagrams ? "udp " : "tcp ") + port + "\n" + variables + "}\n" + greetings
        + fields.entrySet().stream()
            .map(side -> "\nframe " + (same ? "" : "from " + side.getKey() + " ") + side.getValue())
            .distinct()
            .collect(Collectors.joining());
  }
}
