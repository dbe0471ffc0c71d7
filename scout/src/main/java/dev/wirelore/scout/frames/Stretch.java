package dev.wirelore.scout.frames;

import dev.wirelore.core.Sender;

/**
 * One datagram, or bytes that one side of a connection sent without a gap.
 *
 * @param ends where each of its segments ended, in order; the last is its length
 * @param turns those of them after which the other side spoke, and the last
 */
public record Stretch(Sender sender, byte[] bytes, int[] ends, int[] turns) {}
