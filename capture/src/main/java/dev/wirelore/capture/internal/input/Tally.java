package dev.wirelore.capture.internal.input;

import java.util.TreeSet;

/** Counts what many threads skip, and keeps the first few names. */
final class Tally {
  private static final int NAMES = 3;

  private final TreeSet<String> names = new TreeSet<>();
  private long count;
  private boolean more;

  synchronized void add(String name, long amount) {
    count += amount;
    names.add(name);
    if (names.size() > NAMES) {
      names.pollLast();
      more = true;
    }
  }

  synchronized boolean isEmpty() {
    return count == 0;
  }

  @Override
  public synchronized String toString() {
    return count + " (" + String.join(", ", names) + (more ? ", …)" : ")");
  }
}
