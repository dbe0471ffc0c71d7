/** Statistics, differences, fit and redaction. It is no API. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.analysis {
  requires transitive dev.wirelore.core;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;

  exports dev.wirelore.analysis to
      dev.wirelore.cli,
      dev.wirelore.workbench;
  exports dev.wirelore.analysis.names to
      dev.wirelore.cli;
  exports dev.wirelore.analysis.redact to
      dev.wirelore.cli;
}
