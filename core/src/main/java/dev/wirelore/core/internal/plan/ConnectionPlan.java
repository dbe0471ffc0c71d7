package dev.wirelore.core.internal.plan;

import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What surrounds the messages of one sender in one patch. A context holds the values of the
 * variables, and then those of the header.
 *
 * @param frames the first whose condition holds is used
 * @param header the numbers that any of them has, besides the id
 */
public record ConnectionPlan(
    List<Frames.Variable> variables, List<FramePlan> frames, List<HeaderField> header) {
  /** One whose name starts with an underscore is left out of records. */
  public record HeaderField(String name, Type.Int type) {
    public boolean shown() {
      return !name.startsWith("_");
    }
  }

  public long[] initialState() {
    return variables.stream().mapToLong(Frames.Variable::initial).toArray();
  }

  /** The context under a state, with the header's fields taken from a map and otherwise zero. */
  public long[] context(long[] state, Map<String, Long> given) {
    long[] context = Arrays.copyOf(state, variables.size() + header.size());
    for (int i = 0; i < header.size(); i++) {
      context[variables.size() + i] = given.getOrDefault(header.get(i).name, 0L);
    }
    return context;
  }
}
