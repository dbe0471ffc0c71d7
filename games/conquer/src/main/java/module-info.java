/** Framing, ciphers, log formats and layouts of one game, offered as a service. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.conquer {
  requires transitive dev.wirelore.core;
  requires org.bouncycastle.provider;

  provides dev.wirelore.core.Game with
      dev.wirelore.conquer.internal.ConquerGame;
}
