package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.json.RecordLines;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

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

  static Verdict hex(Input input) throws IOException {
    List<String> lines = input.headLines();
    boolean named = "hex".equals(input.form);
    if (!named && (input.form != null || !looksLikeHex(input))) {
      return Verdict.NOT_MINE;
    }
    Game game = input.bestGame(each -> {
      var trial = new Trial();
      var dump = new HexDump(new LogContext(each, input.name, input.options, trial));
      lines.stream().limit(400).forEach(line -> dump.line(line, 1));
      dump.finish();
      return trial;
    });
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

  private static boolean looksLikeHex(Input input) throws IOException {
    List<String> lines = input.headLines();
    return HexDump.recognises(lines)
        || !input.whole
            && lines.size() == 1
            && HexRow.parse(lines.get(0), false).bytes().length > Input.HEAD_BYTES / 8;
  }

  /** A game's notation that takes any line. */
  static Verdict notation(Input input) throws IOException {
    boolean asked = input.form != null
        || input.bulk == null
            && input.options.game() != null
            && input.headLines().stream().anyMatch(line -> !line.isBlank());
    for (Game game : input.games) {
      for (LogFormat format : game.logFormats()) {
        if (format.lastResort() && (asked || format.recognises(input.headLines()))) {
          return input.feed(format.open(input.context(game)));
        }
      }
    }
    return Verdict.NOT_MINE;
  }
}
