package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a game's text notation. That takes any line for a packet, so prose must be kept from it. */
final class Notations {
  private static final int TRIED_LINES = 50;

  /** A word and a space, perhaps after a bullet or a time. */
  private static final Pattern SENTENCE = Pattern.compile(
      "[\\s\\d\\p{Punct}&&[^@{\"]]*+(?:\\p{L}\\p{Ll}*+(?:'\\p{Ll}++)?[,:;]?|\\p{Lu}++:) ");

  /** Prose may end in an index, as in "targets[1]", but not in two. */
  private static final Pattern CLOSED =
      Pattern.compile("[\\[{]\\d{1,2}[]}][\\[{]\\d{1,2}[]}]\\s*$");

  private static final Pattern ENDS_IN_ESCAPE = Pattern.compile("[\\[{(]\\d{1,2}[]})]\\s*$");

  private Notations() {}

  static Verdict read(Input input) throws IOException {
    for (Game game : input.games) {
      for (LogFormat format : game.logFormats()) {
        if (!format.lastResort()) {
          continue;
        }
        if (input.form != null) {
          return input.feed(format.open(input.context(game)));
        }
        if (isShown(format, game, input)) {
          return input.feed(withoutProse(format, input.context(game)));
        }
      }
    }
    return Verdict.NOT_MINE;
  }

  /** Whether a line is in this notation, and is no sentence that happens to hold one of its signs. */
  static boolean shownBy(LogFormat format, String line) {
    return format.recognises(List.of(line))
        && (!SENTENCE.matcher(line).lookingAt() || CLOSED.matcher(line).find());
  }

  private static boolean isShown(LogFormat format, Game game, Input input) throws IOException {
    if (input.bulk == null && input.options.game() != null) {
      return input.headLines().stream().anyMatch(line -> !line.isBlank());
    }
    List<String> all =
        input.headLines().stream().filter(line -> !line.isBlank()).toList();
    List<String> shown =
        all.stream().filter(line -> shownBy(format, line)).limit(TRIED_LINES).toList();
    if (shown.isEmpty()
        || input.bulk == null && shown.size() == Math.min(all.size(), TRIED_LINES)) {
      return !shown.isEmpty();
    }
    // Among other text, or other files, the signs alone are too little: source code has them too.
    var trial = new Trial();
    LogFormat.Lines lines = format.open(new LogContext(game, input.name, input.options, trial));
    shown.forEach(line -> lines.line(line, 1));
    lines.finish();
    return trial.score(input.options) > 2;
  }

  private static LogFormat.Lines withoutProse(LogFormat format, LogContext context) {
    LogFormat.Lines lines = format.open(context);
    boolean bodies = context.options().id() != Packet.NO_ID;
    return new LogFormat.Lines() {
      @Override
      public void line(String text, long number) {
        if (!bodies
            && SENTENCE.matcher(text).lookingAt()
            && !ENDS_IN_ESCAPE.matcher(text).find()) {
          context.skip(text, number);
        } else {
          lines.line(text, number);
        }
      }

      @Override
      public void finish() {
        lines.finish();
      }
    };
  }
}
