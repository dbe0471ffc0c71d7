package dev.wirelore.netty;

/** What a pipeline does with a whole frame whose body does not fit its layout. */
public enum OnMisfit {
  /** Fires {@code exceptionCaught}, and closes the connection or drops the rest of the datagram. */
  FAIL,

  /** Gives later handlers a {@link Misfit}, and reads on. A broken frame still fails. */
  PASS_ON
}
