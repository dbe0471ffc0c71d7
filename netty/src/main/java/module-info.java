/** Netty codecs for every game, and the recording proxy. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.netty {
  requires transitive dev.wirelore.core;
  requires transitive io.netty.transport;
  requires io.netty.buffer;
  requires io.netty.common;

  exports dev.wirelore.netty;
}
