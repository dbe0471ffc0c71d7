package dev.wirelore.cli;

import java.io.File;
import java.util.Set;

/** Tells {@code wirelore.cmd}, which cannot compare the times of files, whether to build again. */
final class StaleCheck {
  /** The same folders that the {@code wirelore} script passes over. */
  private static final Set<String> NOT_IN_THE_JAR = Set.of(
      "target", ".git", "node_modules", "test", "testing", "conformance", "bench", "examples");

  private StaleCheck() {}

  /** Run in a checkout, it ends with 1 if a source is newer than the file that is named. */
  public static void main(String[] args) {
    System.exit(changedSince(new File("."), new File(args[0]).lastModified()) ? 1 : 0);
  }

  static boolean changedSince(File checkout, long built) {
    return changedSince(checkout, built, false);
  }

  private static boolean changedSince(File folder, long built, boolean inSource) {
    File[] entries = folder.listFiles(entry -> !NOT_IN_THE_JAR.contains(entry.getName()));
    for (File entry : entries == null ? new File[0] : entries) {
      String name = entry.getName();
      boolean source = inSource || (folder.getName().equals("src") && name.equals("main"));
      if (entry.isDirectory()
          ? changedSince(entry, built, source)
          : (source || name.equals("pom.xml")) && entry.lastModified() > built) {
        return true;
      }
    }
    return false;
  }
}
