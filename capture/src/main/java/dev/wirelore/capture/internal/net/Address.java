package dev.wirelore.capture.internal.net;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An IPv6 address, or an IPv4 one in its low bits, and a port. */
record Address(long high, long low, boolean v6, int port) {
  Address withPort(int other) {
    return new Address(high, low, v6, other);
  }

  @Override
  public String toString() {
    return host() + ":" + port;
  }

  String host() {
    byte[] bytes = v6
        ? ByteBuffer.allocate(16).putLong(high).putLong(low).array()
        : ByteBuffer.allocate(4).putInt((int) low).array();
    try {
      String host = InetAddress.getByAddress(bytes).getHostAddress();
      return v6 ? "[" + host.replaceFirst("(^|:)0(:0)+(:|$)", "::") + "]" : host;
    } catch (UnknownHostException e) {
      throw new IllegalStateException(e);
    }
  }

  // Written out because a record's own versions are slow to start, and every frame needs them.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address address
        && port == address.port
        && low == address.low
        && high == address.high
        && v6 == address.v6;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(((high * 31 + low) * 65_599 + port) * 0x9E3779B97F4A7C15L);
  }
}
