package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.json.RecordLines;
import dev.wirelore.core.Games;
import dev.wirelore.core.Origin;
import dev.wirelore.core.spi.LogFormat;
import java.util.List;

/** Accounts for the lines that a reader has no use for. Prose is counted; what looks like packets is a problem. */
final class SkippedLines implements LogFormat.Lines {
  /** Lines this close are reported together, since logs put blank lines between their packets. */
  private static final int NEAR = 3;

  /** Fewer may be a date or a list of numbers. */
  private static final int TELLING_BYTES = 8;

  private static final int TELLING_CHARACTERS = 2000;

  private final Input input;
  private long prose;
  private long firstProse;
  private long runStart;
  private long runEnd;
  private long runLines;
  private boolean runHoldsPackets;

  SkippedLines(Input input) {
    this.input = input;
  }

  @Override
  public void line(String text, long number) {
    if (text.isBlank()) {
      return;
    }
    if (number > runEnd + NEAR) {
      endRun();
    }
    runStart = runLines++ == 0 ? number : runStart;
    runEnd = number;
    runHoldsPackets = runHoldsPackets
        || looksLikePacket(text.substring(0, Math.min(text.length(), TELLING_CHARACTERS)));
  }

  private static boolean looksLikePacket(String text) {
    List<String> line = List.of(text);
    return text.indexOf(0) >= 0
        || HexRow.parse(text, false).bytes().length >= TELLING_BYTES
        || RecordLines.recognises(line)
        || FollowedStream.starts(text)
        || Games.all().stream()
            .flatMap(game -> game.logFormats().stream())
            .anyMatch(format -> format.recognises(line));
  }

  private void endRun() {
    if (runHoldsPackets) {
      input.sink.problem(
          Origin.of(input.name, runStart),
          (runLines == 1
                  ? "this line is left out: it looks"
                  : runLines + " lines up to line " + runEnd + " are left out: they look")
              + " like packets in another form than the rest; give each form a file of its own");
    } else {
      firstProse = prose == 0 ? runStart : firstProse;
      prose += runLines;
    }
    runLines = 0;
    runHoldsPackets = false;
  }

  @Override
  public void finish() {
    endRun();
    if (prose > 0 && input.bulk != null) {
      input.bulk.skipped.lines().add(input.name, prose);
    } else if (prose > 0) {
      input.sink.note(Failures.naming(
          input.name,
          prose == 1
              ? "skipped line " + firstProse + ", which holds no packet"
              : "skipped " + prose + " lines that hold no packets, from line " + firstProse
                  + " on"));
    }
  }
}
