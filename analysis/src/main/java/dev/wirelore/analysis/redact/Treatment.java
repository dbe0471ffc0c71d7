package dev.wirelore.analysis.redact;

/** What redaction does with one value. */
enum Treatment {
  KEEP,
  /** It is a player's name, and gets an alias. */
  RENAME,
  /** Text becomes empty, and anything else zero. */
  BLANK,
  /** It is blanked because it could hide anything, and its bytes are counted. */
  UNEXPLAINED
}
