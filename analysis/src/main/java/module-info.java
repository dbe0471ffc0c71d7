/** Statistics, differences, fit and redaction. It is no API. */
@org.jspecify.annotations.NullMarked
module dev.wirelore.analysis {
  requires transitive dev.wirelore.core;

  exports dev.wirelore.analysis to
      dev.wirelore.cli,
      dev.wirelore.workbench;
  exports dev.wirelore.analysis.redact to
      dev.wirelore.cli;
}
