package dev.wirelore.scout.frames;

/** A frame as it was cut, with the arrival of its last segment. */
record Frame(int connection, int arrival, byte[] bytes) {
  int size() {
    return bytes.length;
  }
}
