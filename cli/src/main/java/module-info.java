/** The wirelore command. Its flags and output are the API; its classes are not. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.cli {
  requires dev.wirelore.capture;
  requires dev.wirelore.workbench;
  requires dev.wirelore.codegen;
  requires dev.wirelore.netty;
  requires dev.wirelore.analysis;
  requires dev.wirelore.scout;
  requires info.picocli;
  requires java.desktop;
  requires org.apache.commons.io;

  opens dev.wirelore.cli to
      info.picocli;
}
