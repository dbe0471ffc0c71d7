/**
 * A protocol lowered to simple steps, for one patch and sender. The engine and the generators see
 * nothing else. Each part names the released {@code layout} object that stands for it.
 */
package dev.wirelore.core.internal.plan;
