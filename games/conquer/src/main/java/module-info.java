/** Framing, ciphers, log formats and layouts of one game, offered as a service. */
module dev.wirelore.conquer {
  requires transitive dev.wirelore.core;
  requires org.bouncycastle.provider;

  exports dev.wirelore.conquer.v5017;
  exports dev.wirelore.conquer.v5065;
  exports dev.wirelore.conquer.v5517;
  exports dev.wirelore.conquer.v6609;

  provides dev.wirelore.core.Game with
      dev.wirelore.conquer.internal.ConquerGame;
}
