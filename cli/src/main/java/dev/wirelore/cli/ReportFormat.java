package dev.wirelore.cli;

/** For people, or for scripts. */
enum ReportFormat {
  TEXT,
  JSONL
}
