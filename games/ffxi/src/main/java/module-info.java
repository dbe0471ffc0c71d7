/** Framing, ciphers, log formats and layouts of one game, offered as a service. */
module dev.wirelore.ffxi {
  requires transitive dev.wirelore.core;

  exports dev.wirelore.ffxi.retail;

  provides dev.wirelore.core.Game with
      dev.wirelore.ffxi.internal.FfxiGame;
}
