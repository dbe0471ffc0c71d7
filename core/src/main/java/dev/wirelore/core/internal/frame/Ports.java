package dev.wirelore.core.internal.frame;

import java.util.Set;

/** The ports on which a protocol's servers usually listen. */
public record Ports(Set<Integer> tcp, Set<Integer> udp) {}
