/** The .wire language, its engine, and the interfaces that a game implements. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.core {
  requires static transitive org.jspecify;

  exports dev.wirelore.core;
  exports dev.wirelore.core.io;
  exports dev.wirelore.core.layout;
  exports dev.wirelore.core.spi;
  exports dev.wirelore.core.internal.bundle to
      dev.wirelore.ffxi,
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.raw,
      dev.wirelore.scout,
      dev.wirelore.codegen,
      dev.wirelore.workbench;
  exports dev.wirelore.core.internal.catalogue to
      dev.wirelore.scout,
      dev.wirelore.analysis,
      dev.wirelore.codegen,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.check to
      dev.wirelore.conquer,
      dev.wirelore.scout,
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.codegen,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.choice to
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.cipher to
      dev.wirelore.ffxi,
      dev.wirelore.conquer;
  exports dev.wirelore.core.internal.declared to
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.engine to
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.codegen;
  exports dev.wirelore.core.internal.frame to
      dev.wirelore.ffxi,
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.raw,
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.scout,
      dev.wirelore.codegen,
      dev.wirelore.netty,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.gloss to
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.limits to
      dev.wirelore.ffxi,
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.raw,
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.scout,
      dev.wirelore.codegen,
      dev.wirelore.netty,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.memo to
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.plan to
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.codegen,
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.source to
      dev.wirelore.workbench,
      dev.wirelore.cli;
  exports dev.wirelore.core.internal.stage to
      dev.wirelore.ffxi,
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.raw,
      dev.wirelore.capture,
      dev.wirelore.netty;
  exports dev.wirelore.core.internal.syntax to
      dev.wirelore.analysis,
      dev.wirelore.codegen;
  exports dev.wirelore.core.internal.text to
      dev.wirelore.ffxi,
      dev.wirelore.conquer,
      dev.wirelore.habbo,
      dev.wirelore.raw,
      dev.wirelore.capture,
      dev.wirelore.analysis,
      dev.wirelore.scout,
      dev.wirelore.codegen,
      dev.wirelore.netty,
      dev.wirelore.workbench,
      dev.wirelore.cli;

  uses dev.wirelore.core.Game;
}
