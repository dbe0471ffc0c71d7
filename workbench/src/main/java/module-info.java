/** The local web page and its server. Its routes serve only its own page, and are no API. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.workbench {
  requires transitive dev.wirelore.core;
  requires dev.wirelore.capture;
  requires dev.wirelore.analysis;
  requires dev.wirelore.scout;
  requires io.javalin;

  exports dev.wirelore.workbench to
      dev.wirelore.cli;
}
