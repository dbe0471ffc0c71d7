/** The .wire language, its engine, and the interfaces that a game implements. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.core {
  requires static transitive org.jspecify;

  exports dev.wirelore.core;
  exports dev.wirelore.core.io;
  exports dev.wirelore.core.layout;
  exports dev.wirelore.core.spi;
  exports dev.wirelore.core.internal to
      dev.wirelore.ffxi,
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.raw,
      dev.wirelore.capture,
      dev.wirelore.scout,
      dev.wirelore.codegen,
      dev.wirelore.netty,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.check to
      dev.wirelore.capture,
      dev.wirelore.codegen;
  exports dev.wirelore.core.internal.choice to
      dev.wirelore.capture,
      dev.wirelore.cli,
      dev.wirelore.habbo;
  exports dev.wirelore.core.internal.syntax to
      dev.wirelore.codegen;
  exports dev.wirelore.core.internal.engine to
      dev.wirelore.capture;

  uses dev.wirelore.core.Game;
}
