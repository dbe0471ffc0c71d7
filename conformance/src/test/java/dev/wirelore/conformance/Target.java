package dev.wirelore.conformance;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One implementation of the layouts. To add a language, implement this and list it in {@link ConformanceTest}. */
interface Target {
  /** Runs every sample, and reports where it differs from the engine. The folder is empty. */
  void run(Suite suite, Path folder, Differences differences) throws Exception;

  /** A target whose compiler is slow to start takes all the suites at once. */
  default void run(List<Suite> suites, Path folder, Differences differences) throws Exception {
    for (Suite suite : suites) {
      run(suite, Files.createTempDirectory(folder, "suite"), differences);
    }
  }
}
