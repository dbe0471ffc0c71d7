package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Type;
import org.jspecify.annotations.Nullable;

/**
 * One {@code frame}. Its field {@code id}, if any, is the message id, and its field {@code body} the body.
 *
 * @param when over the variables; null if it always holds
 * @param whenSource that condition as written, or empty
 */
public record FramePlan(@Nullable Term when, String whenSource, Type.Struct type) {
  public static final String ID = "id";
  public static final String BODY = "body";

  public StructPlan plan() {
    return StructPlan.of(type);
  }
}
