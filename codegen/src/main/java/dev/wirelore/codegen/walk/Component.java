package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.layout.Field;
import org.jspecify.annotations.Nullable;

/**
 * The variable of one field. Branches that give one name the same type share it.
 *
 * @param read the first field that goes into it
 * @param conditional whether only some branches set it, and it is otherwise absent
 * @param workedOut whether it is a count or a block's length that the record does not hold
 * @param sizeOf the array that it counts, if it is worked out from one
 */
public record Component(
    String name,
    Step.Read read,
    ValueType type,
    boolean conditional,
    boolean workedOut,
    Step.@Nullable Read sizeOf) {
  public Field field() {
    return read.field();
  }

  Code.Local local() {
    return new Code.Local(name);
  }
}
