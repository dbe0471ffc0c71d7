/** Framing, ciphers, log formats and layouts of one game, offered as a service. */
module dev.wirelore.habbo {
  requires transitive dev.wirelore.core;

  exports dev.wirelore.habbo.v14;
  exports dev.wirelore.habbo.origins;
  exports dev.wirelore.habbo.flash;

  provides dev.wirelore.core.Game with
      dev.wirelore.habbo.internal.HabboGame;
}
