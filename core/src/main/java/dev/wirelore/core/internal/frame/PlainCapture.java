package dev.wirelore.core.internal.frame;

import java.util.Collections;
import java.util.Set;

/**
 * What the writer and the readers of a plain capture agree on. Users keep such files, so these
 * values are version 1 of a format, and a later version takes another server address.
 */
public final class PlainCapture {
  /** 203.0.113.119. It is reserved for documentation, so no real traffic is taken for plain. */
  public static final int SERVER = 0xCB00_7177;

  /** A TCP segment holds one packet, or so many bytes of a longer one. */
  public static final int SEGMENT_BYTES = 32_768;

  private static final int FIRST_SPARE_PORT = 61_000;
  private static final int SPARE_PORTS = 4000;

  private PlainCapture() {}

  /** The server's port: the lowest usual one, or else one that follows from the protocol's name. */
  public static int port(String protocol, Set<Integer> usual) {
    return usual.isEmpty()
        ? FIRST_SPARE_PORT + Math.floorMod(protocol.hashCode(), SPARE_PORTS)
        : Collections.min(usual);
  }
}
