/** Java, a Wireshark dissector and reference pages from checked layouts. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.codegen {
  requires transitive dev.wirelore.core;
  requires com.fasterxml.jackson.jr.ob;
  requires com.palantir.javapoet;
  requires java.compiler;

  exports dev.wirelore.codegen;
  exports dev.wirelore.codegen.wireshark to
      dev.wirelore.cli;
}
