package dev.wirelore.conformance;

import java.nio.file.Path;

/** One implementation of the layouts. To add a language, implement this and list it in {@link ConformanceTest}. */
interface Target {
  /** Runs every sample, and reports where it differs from the engine. The folder is empty. */
  void run(Suite suite, Path folder, Differences differences) throws Exception;
}
