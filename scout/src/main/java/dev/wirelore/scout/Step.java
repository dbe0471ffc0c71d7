package dev.wirelore.scout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last token of a split of a body's start. */
final class Step {
  final @Nullable Step before;
  final Token token;
  final Runs.Past past;
  final Value value;
  /** Dropped once the step has been extended, since a long body keeps many steps. */
  List<Lists.Guess> lists;

  double bits;
  /** The best split that ended in the same place and way, and by how much it lost. */
  @Nullable
  Step rival;

  double lead = Double.POSITIVE_INFINITY;

  Step(
      @Nullable Step before,
      Token token,
      Runs.Past past,
      Value value,
      List<Lists.Guess> lists,
      double bits) {
    this.before = before;
    this.token = token;
    this.past = past;
    this.value = value;
    this.lists = lists;
    this.bits = bits;
  }

  void beat(Step loser) {
    if (loser.bits - bits < lead) {
      lead = loser.bits - bits;
      rival = loser;
    }
  }
}
