package dev.wirelore.core.spi;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens one game's traffic in one capture: deciphers it and cuts it into packets. */
public interface Transport {
  /** The ports on which its servers usually listen. */
  Set<Integer> ports();

  /** Whether it runs over UDP and not TCP. */
  default boolean datagrams() {
    return false;
  }

  /** Whether the first bytes that each side of a TCP connection was seen to send show this game. */
  default boolean recognises(byte[] fromClient, byte[] fromServer, boolean fromTheStart) {
    return false;
  }

  /** Starts following one TCP connection. */
  default Conversation converse() {
    throw new UnsupportedOperationException("this game uses no TCP");
  }

  /** Starts following the datagrams between two addresses. */
  default Flow flow() {
    throw new UnsupportedOperationException("this game uses no UDP");
  }

  /** Both directions of a TCP connection, in order and without repeats. */
  interface Conversation {
    /** The size of a gap at the start of a capture that begins mid-stream. */
    long UNKNOWN = -1;

    /** The bytes are only valid during the call. */
    void data(Sender sender, byte[] bytes, int from, int to, Origin origin);

    /** Bytes are missing. The caller reports that, unless their number is {@link #UNKNOWN}. */
    void gap(Sender sender, long missing);

    /** Takes what a {@link Relay} has learnt from a cipher that it took off. */
    default void framedAs(Framing framing) {}

    /** The memory, in bytes, that one side's unfinished packet takes. A gap frees it. */
    int held(Sender sender);

    void close();
  }

  /** The datagrams between two addresses. */
  @FunctionalInterface
  interface Flow {
    /**
     * Reads one datagram.
     *
     * @param sender null if neither port nor an earlier datagram shows it
     * @param origin gives the datagram's origin once its sender is settled
     * @return who sent it, or null if it is not this game's
     */
    @Nullable
    Sender datagram(@Nullable Sender sender, byte[] payload, Function<Sender, Origin> origin);

    /** No more datagrams will come. */
    default void close() {}
  }
}
