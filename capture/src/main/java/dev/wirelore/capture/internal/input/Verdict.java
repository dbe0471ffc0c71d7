package dev.wirelore.capture.internal.input;

/** What a reader made of an input. */
enum Verdict {
  /** The input is of another kind, and has not been touched. */
  NOT_MINE,
  READ,
  NO_PACKETS;

  static Verdict of(boolean read) {
    return read ? READ : NO_PACKETS;
  }
}
