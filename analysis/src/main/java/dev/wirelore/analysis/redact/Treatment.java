package dev.wirelore.analysis.redact;

import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;

/** What redaction does with one value. This is the whole policy; the rest of the package carries it out. */
enum Treatment {
  /** It stays. In text, the words that are players' names are replaced. */
  KEEP,
  /** It is a player's name, and gets an alias. */
  RENAME,
  /** Text becomes empty, and anything else zero. */
  BLANK,
  /** It is blanked because it could hide anything, and its bytes are counted. */
  UNEXPLAINED;

  /** What holds for a field and all that is in it. */
  record Scope(Field.Mark mark, boolean unknown) {
    static final Scope BODY = new Scope(Field.Mark.NONE, false);

    /** The outermost mark decides. */
    Scope enter(Field field) {
      Field.Mark inner = mark == Field.Mark.NONE ? field.mark() : mark;
      boolean innerUnknown = unknown || field.unknown();
      return inner == mark && innerUnknown == unknown ? this : new Scope(inner, innerUnknown);
    }
  }

  static Treatment of(Scope scope, Type type, boolean keepUnexplained) {
    if (scope.mark != Field.Mark.NONE) {
      return scope.mark == Field.Mark.PLAYER
              && type instanceof Type.Text text
              && !(text.codec() instanceof Notation)
          ? RENAME
          : BLANK;
    }
    return !keepUnexplained && (scope.unknown || type instanceof Type.Blob) ? UNEXPLAINED : KEEP;
  }
}
