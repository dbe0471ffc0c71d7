/** Any protocol, as bare messages with no header. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.raw {
  requires transitive dev.wirelore.core;

  provides dev.wirelore.core.Game with
      dev.wirelore.raw.internal.RawGame;
}
