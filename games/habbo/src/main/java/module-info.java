/** Framing, ciphers, log formats and layouts of one game, offered as a service. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.habbo {
  requires transitive dev.wirelore.core;

  provides dev.wirelore.core.Game with
      dev.wirelore.habbo.internal.HabboGame;
}
