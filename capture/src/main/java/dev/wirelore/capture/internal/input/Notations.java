package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Game;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.IOException;
import java.util.List;

/** Reads a game's text notation. That takes almost any line for a packet, so it is tried last and needs evidence. */
final class Notations {
  private static final int TRIED_LINES = 50;

  /** How many lines a file may have for each that shows the notation. */
  private static final int LINES_FOR_EACH = 10;

  private static final int LINES_FOR_EACH_IN_BULK = 3;

  private Notations() {}

  static Verdict read(Input input) throws IOException {
    for (Game game : input.games) {
      for (LogFormat format : game.logFormats()) {
        if (format.lastResort() && (input.form != null || isShown(format, game, input))) {
          return input.feed(format.open(input.context(game)));
        }
      }
    }
    return Verdict.NOT_MINE;
  }

  private static boolean isShown(LogFormat format, Game game, Input input) throws IOException {
    if (input.bulk == null && input.options.game() != null) {
      return input.headLines().stream().anyMatch(line -> !line.isBlank());
    }
    List<String> all =
        input.headLines().stream().filter(line -> !line.isBlank()).toList();
    List<String> shown =
        all.stream().filter(line -> format.recognises(List.of(line))).toList();
    if (shown.isEmpty()
        || shown.size() * (input.bulk == null ? LINES_FOR_EACH : LINES_FOR_EACH_IN_BULK)
            < all.size()) {
      return false;
    }
    if (input.bulk == null && shown.size() == all.size()) {
      return true;
    }
    // Among other text, or other files, the signs alone are too little: source code has them too.
    var trial = new Trial();
    LogFormat.Lines lines = format.open(new LogContext(game, input.name, input.options, trial));
    shown.stream().limit(TRIED_LINES).forEach(line -> lines.line(line, 1));
    lines.finish();
    return trial.score(input.options) > 2;
  }
}
