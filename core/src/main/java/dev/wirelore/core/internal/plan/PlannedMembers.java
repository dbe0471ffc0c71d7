package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Member;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The members of a released struct, as a view of its plan. It is how a layout leads to its plan with no look-up. */
public final class PlannedMembers extends AbstractList<Member> implements RandomAccess {
  private final StructPlan plan;
  private final List<Member> members;

  /** What the engine has made of the plan. Threads may race to set it, as all results are alike. */
  public volatile @Nullable Object compiled;

  PlannedMembers(StructPlan plan) {
    this.plan = plan;
    this.members = Facade.members(plan.steps());
  }

  public StructPlan plan() {
    return plan;
  }

  @Override
  public Member get(int index) {
    return members.get(index);
  }

  @Override
  public int size() {
    return members.size();
  }
}
