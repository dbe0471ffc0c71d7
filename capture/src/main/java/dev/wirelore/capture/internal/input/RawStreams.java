package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.LogContext;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads files that hold nothing but the bytes of one direction, or of one body. */
final class RawStreams {
  private static final Pattern BINARY_NAME =
      Pattern.compile(".*\\.(bin|raw|dat|dump)", Pattern.CASE_INSENSITIVE);

  private RawStreams() {}

  static Verdict named(Input input) throws IOException {
    return "raw".equals(input.form) ? read(input) : Verdict.NOT_MINE;
  }

  static Verdict guessed(Input input) throws IOException {
    return input.form == null && looksRaw(input) ? read(input) : Verdict.NOT_MINE;
  }

  private static boolean looksRaw(Input input) throws IOException {
    byte[] head = input.head;
    List<String> headLines = input.headLines();
    ReadOptions options = input.options;
    boolean marked = head.length > 1 && (head[0] & 0xFE) == 0xFE && (head[0] ^ head[1]) == 1;
    if (marked
        || head.length == 0
        || headLines.stream()
                    .filter(
                        line -> line.length() > 8 && HexRow.parse(line, false).bytes().length >= 4)
                    .count()
                * 3
            > headLines.size()) {
      return false;
    }
    boolean controlBytes =
        IntStream.range(0, head.length).anyMatch(i -> head[i] >= 0 && head[i] < 8);
    if (options.id() != Packet.NO_ID) {
      return controlBytes || BINARY_NAME.matcher(input.name).matches();
    }
    boolean streamLike = controlBytes || headLines.size() == 1 && head[head.length - 1] != '\n';
    if (streamLike
        && input.games.stream()
            .map(game -> trial(game, input))
            .anyMatch(trial -> trial.clean() && trial.score(options) > 2)) {
      return true;
    }
    // Text with raw control bytes in it still comes in lines; a stream has no reason to end in one.
    boolean endsInLine =
        input.whole && head[head.length - 1] == '\n' && Bytes.indexOf(head, 0, head.length, 0) < 0;
    return BINARY_NAME.matcher(input.name).matches()
        || controlBytes
            && !endsInLine
            && headLines.stream().noneMatch(line -> HexRow.parse(line, false).bytes().length >= 8);
  }

  private static Trial trial(Game game, Input input) {
    return Trial.framing(game, input.options, input.options.sender(), input.head, input.whole);
  }

  private static Verdict read(Input input) throws IOException {
    Game game = input.bestGame(each -> trial(each, input));
    if (game == null || !input.means(game) && !trial(game, input).convinces(input.options)) {
      return Verdict.NO_PACKETS;
    }
    LogContext context = input.context(game);
    if (input.options.id() != Packet.NO_ID) {
      context.body(input.stream.readNBytes(Limits.PACKET_BYTES + 1), context.origin(0));
      return Verdict.READ;
    }
    Framer framer = context.framer(null);
    byte[] buffer = new byte[Input.HEAD_BYTES];
    for (int count = input.stream.read(buffer); count >= 0; count = input.stream.read(buffer)) {
      framer.feed(buffer, 0, count, context.origin(0));
    }
    framer.finish();
    return Verdict.READ;
  }
}
