package dev.wirelore.core;

import org.jspecify.annotations.Nullable;

/**
 * How decoding one packet ended.
 *
 * @param restStart the index in the packet of the first body byte that no field covers
 * @param error what was wrong and where, or null
 * @param endedEarly whether fields were absent because the body ended, where the layout allows that
 */
public record Outcome(int restStart, @Nullable String error, boolean endedEarly) {}
