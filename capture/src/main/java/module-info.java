/** Reads logs, dumps, captures and archives into packets, and reads and writes JSON Lines. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.capture {
  requires transitive dev.wirelore.core;
  requires com.fasterxml.jackson.core;
  requires org.apache.commons.compress;
  requires org.apache.commons.io;
  requires java.sql;
  requires org.apache.commons.jexl3;

  exports dev.wirelore.capture;
  exports dev.wirelore.capture.internal.filter to
      dev.wirelore.cli;
  exports dev.wirelore.capture.internal.json to
      dev.wirelore.cli,
      dev.wirelore.workbench;
  exports dev.wirelore.capture.internal.net to
      dev.wirelore.cli,
      dev.wirelore.workbench;
}
