package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.json.RecordLines;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows the kinds of input that come in lines. */
final class TextInputs {
  private TextInputs() {}

  static Verdict records(Input input) throws IOException {
    return "jsonl".equals(input.form)
            || input.form == null && RecordLines.recognises(input.headLines())
        ? input.feed(RecordLines.open(input.name, input.options, input.sink))
        : Verdict.NOT_MINE;
  }

  /** A game's log that says what it is, or that the user named. */
  static Verdict log(Input input) throws IOException {
    String form = input.form;
    boolean free = form == null || form.equals(ReaderChoice.PASTED_TEXT) || form.equals("hex");
    var known = new ArrayList<>(List.of("hex", "raw", "jsonl"));
    for (Game game : input.games) {
      for (LogFormat format : game.logFormats()) {
        known.add(format.name());
        if (format.name().equals(form)
            || free
                && input.options.id() == Packet.NO_ID
                && !format.lastResort()
                && format.recognises(input.headLines())) {
          reportBinaryStart(input);
          return input.feed(format.open(input.context(game)));
        }
      }
    }
    if (!free) {
      throw new InputException(
          "unknown kind of input '" + form + "'; " + Spelling.advice(String.valueOf(form), known));
    }
    return Verdict.NOT_MINE;
  }

  /** A log that allows any text at the start of a line would take a stream in front of it for that. */
  private static void reportBinaryStart(Input input) throws IOException {
    int zero = input.headLines().isEmpty() ? -1 : input.headLines().get(0).indexOf(0);
    if (zero >= 0 && zero < 8) {
      input.sink.problem(Origin.of(input.name, 1), "this log starts with bytes that are no text");
    }
  }

  static Verdict hex(Input input) throws IOException {
    List<String> lines = input.headLines();
    boolean named = "hex".equals(input.form);
    if (!named && (input.form != null || !looksLikeHex(input))) {
      return Verdict.NOT_MINE;
    }
    Game game = input.bestGame(each -> hexTrial(each, input, lines));
    if (!named && isProseWithNumbers(input, game)) {
      return Verdict.NOT_MINE;
    }
    if (game != null
        && !named
        && !input.means(game)
        && hexTrial(game, input, lines).looksLikeChance(input.options)) {
      game = null;
    }
    if (game == null && input.bulk == null && HexDump.recognises(lines)) {
      throw new InputException((input.name.isEmpty() ? "these bytes do" : input.name + " does")
          + " not show which game this is; name it with --game");
    }
    return game == null
            || named
                && lines.stream().allMatch(line -> HexRow.parse(line, false).isProse())
        ? input.nothingFound()
        : input.feed(new HexDump(input.context(game)));
  }

  private static Trial hexTrial(Game game, Input input, List<String> lines) {
    var trial = new Trial();
    var dump = new HexDump(new LogContext(game, input.name, input.options, trial));
    lines.stream().limit(400).forEach(line -> dump.line(line, 1));
    dump.finish();
    return trial;
  }

  /** A few numbers in a note or a chat log are no dump, unless they make a whole packet. */
  private static boolean isProseWithNumbers(Input input, @Nullable Game game) throws IOException {
    List<String> lines = input.headLines();
    return input.options.game() == null
        && lines.stream().noneMatch(line -> HexRow.parse(line, false).bytes().length >= 8)
        && lines.stream()
            .anyMatch(line -> !line.isBlank() && HexRow.parse(line, false).isProse())
        && (game == null || hexTrial(game, input, lines).score(input.options) < 2);
  }

  private static boolean looksLikeHex(Input input) throws IOException {
    List<String> lines = input.headLines();
    Game named = input.options.game();
    // A game that takes any bytes has messages of any length.
    return HexDump.recognises(lines)
        || named != null
            && !named.recognisable()
            && lines.stream().anyMatch(line -> HexRow.parse(line, false).clean())
            && lines.stream()
                .allMatch(line -> line.isBlank() || HexRow.parse(line, false).clean())
        || !input.whole
            && lines.size() == 1
            && HexRow.parse(lines.get(0), false).bytes().length > Input.HEAD_BYTES / 8;
  }
}
