package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds neighbouring numbers that move as coordinates do, perhaps for each of several entities. */
final class Positions {
  private static final int NO_KEY = -1;
  private static final int MOST_AXES = 3;

  /** A player may stand still for long. */
  private static final int MOST_ROWS = 3000;

  private static final int MOST_FIELDS = 16;

  /** The share of steps that must be small, and by how much it must exceed that among distant samples. */
  private static final double MOSTLY = 0.75;

  private static final double BEYOND_CHANCE = 0.3;

  private final List<List<Piece>> rows;
  private final List<Piece> first;

  private Positions(List<List<Piece>> rows) {
    this.rows = rows;
    first = rows.get(0);
  }

  /** One sentence for each. */
  static List<String> in(Proposal proposal) {
    return in(IntStream.range(0, Math.min(MOST_ROWS, proposal.samples().size()))
        .mapToObj(i -> proposal.split(i).stream().limit(MOST_FIELDS).toList())
        .toList());
  }

  /** The rows are the fields of one message's packets, in the order of sending. */
  static List<String> in(List<List<Piece>> rows) {
    return rows.size() < Proposal.ENOUGH_SAMPLES ? List.of() : new Positions(rows).find();
  }

  private List<String> find() {
    var found = new ArrayList<String>();
    for (int field = 0; field + 1 < first.size(); field++) {
      for (int key = NO_KEY; key < field; key++) {
        int axes = axes(field, key);
        if (axes > 1) {
          found.add(Meanings.name(first.get(field)) + " and the next" + (axes > 2 ? " two" : "")
              + " move in small steps, like a position"
              + (key == NO_KEY
                  ? ""
                  : ", for each value of " + Meanings.name(first.get(key))
                      + ", like an entity's id"));
          field += axes - 1;
          break;
        }
      }
    }
    return found;
  }

  /** How many fields from this one on are coordinates. The middle one of three may be a height that stays. */
  private int axes(int field, int key) {
    int[] moving = IntStream.range(field, Math.min(first.size(), field + MOST_AXES))
        .takeWhile(each -> isNumber(each, first.get(field).type()))
        .toArray();
    if (moving.length < 2 || smallSteps(field, key).length == 0) {
      return 0;
    }
    boolean second = smallSteps(field + 1, key).length > 0;
    boolean real =
        first.get(field).value() instanceof Float || first.get(field).value() instanceof Double;
    int axes = moving.length > 2 && (second || real) && smallSteps(field + 2, key).length > 0
        ? 3
        : second ? 2 : 0;
    // Counters and clocks only go up.
    double[] steps = IntStream.range(field, field + axes)
        .mapToObj(each -> smallSteps(each, key))
        .flatMapToDouble(Arrays::stream)
        .toArray();
    long down = Arrays.stream(steps).filter(step -> step < 0).count();
    return real || 8 * Math.min(down, steps.length - down) >= steps.length ? axes : 0;
  }

  private boolean isNumber(int field, String type) {
    return rows.stream()
        .allMatch(row -> field < row.size()
            && row.get(field).type().equals(type)
            && row.get(field).value() instanceof Number);
  }

  /** The field's small changes among the rows of each key, if most are small and there are enough. Else none. */
  private double[] smallSteps(int field, int key) {
    double[] values = rows.stream()
        .mapToDouble(row -> ((Number) row.get(field).value()).doubleValue())
        .toArray();
    double[] sorted = Arrays.stream(values).distinct().sorted().toArray();
    if (sorted.length < Proposal.ENOUGH_SAMPLES) {
      return new double[0];
    }
    double reach = (sorted[sorted.length * 3 / 4] - sorted[sorted.length / 4]) / 2;
    var last = new HashMap<Object, Double>();
    double[] steps = IntStream.range(0, values.length)
        .mapToDouble(i -> values[i]
            - Objects.requireNonNullElse(
                last.put(key == NO_KEY ? "" : rows.get(i).get(key).value(), values[i]), values[i]))
        .filter(step -> step != 0)
        .toArray();
    double[] small =
        Arrays.stream(steps).filter(step -> Math.abs(step) <= reach).toArray();
    double chance = IntStream.range(0, values.length)
        .mapToDouble(i -> Math.abs(values[i] - values[(i + values.length / 2) % values.length]))
        .filter(distance -> distance > 0)
        .map(distance -> distance <= reach ? 1 : 0)
        .average()
        .orElse(1);
    double needed = Math.max(MOSTLY, chance + BEYOND_CHANCE);
    // Every earlier field is tried as a key, so one of them fits more easily by chance.
    int enough = Proposal.ENOUGH_SAMPLES * (key == NO_KEY ? 1 : 2);
    return small.length >= Math.max(enough, needed * steps.length) ? small : new double[0];
  }
}
