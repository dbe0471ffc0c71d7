package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.net.CaptureFile;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One file, stream or paste: its start, by which readers know it, and what the user said of it. */
final class Input {
  static final int HEAD_BYTES = 1 << 16;

  final String name;
  final @Nullable String form;
  final ReadOptions options;
  final PacketSink sink;
  final List<Game> games;

  /** How the input came, if it is one of many in a folder or archive. */
  final @Nullable Bulk bulk;

  final byte[] head;

  /** Whether the head is all that there is. */
  final boolean whole;

  /** All its bytes, the head included. */
  final InputStream stream;

  /** Takes the lines that its reader has no use for. */
  final LogFormat.Lines skipped = new SkippedLines(this);

  private @Nullable List<String> headLines;

  Input(
      InputStream source,
      String name,
      @Nullable String form,
      ReadOptions options,
      PacketSink sink,
      @Nullable Bulk bulk)
      throws IOException {
    this.name = name;
    this.form = form;
    this.options = options;
    this.sink = sink;
    this.bulk = bulk;
    games = options.definitions().games().stream().filter(options::allows).toList();
    byte[] buffer = new byte[HEAD_BYTES];
    int length = 0;
    boolean ended = false;
    while (!ended && length < HEAD_BYTES) {
      int count = source.read(buffer, length, HEAD_BYTES - length);
      ended = count < 0;
      length += Math.max(count, 0);
      // A live log must not wait for a full head, but a short input is best judged whole.
      if (CaptureFile.recognises(buffer)
          || source instanceof LiveInput && length > 1024 && LiveInput.stalls(source)) {
        break;
      }
    }
    head = Arrays.copyOf(buffer, length);
    whole = ended;
    stream = new SequenceInputStream(
        new ByteArrayInputStream(head), whole ? InputStream.nullInputStream() : source);
  }

  List<String> headLines() throws IOException {
    if (headLines == null) {
      var lines = new ArrayList<String>();
      new LineReader(new ByteArrayInputStream(head), name).feed((line, number) -> lines.add(line));
      headLines = lines;
    }
    return headLines;
  }

  LogContext context(Game game) {
    return new LogContext(game, name, options, sink, skipped);
  }

  /** Whether what the user said of it allows hex that brings its own framing. */
  boolean mayBeHex() {
    return (form == null || form.equals("hex")) && options.id() == Packet.NO_ID;
  }

  Verdict feed(LogFormat.Lines reader) throws IOException {
    new LineReader(stream, name).feed(reader);
    skipped.finish();
    return Verdict.READ;
  }

  /** For text in which no reader finds anything. A file that is just empty is no mistake. */
  Verdict nothingFound() throws IOException {
    boolean empty =
        bulk == null && !name.isEmpty() && whole && headLines().stream().allMatch(String::isBlank);
    if (empty) {
      sink.note(name + " is empty");
    }
    return Verdict.of(empty);
  }

  /** Whether the user's word stands for the evidence that the bytes would have to give. */
  boolean means(Game game) {
    return form != null
        || options.id() != Packet.NO_ID
        || !game.recognisable()
        || bulk == null && (options.game() != null || game instanceof DeclaredGame);
  }

  /** The game that the user named, or else the one that clearly reads the head best. */
  @Nullable
  Game bestGame(Function<Game, Trial> attempt) {
    if (games.size() == 1
        && (bulk == null || options.id() != Packet.NO_ID || !games.get(0).recognisable())) {
      return games.get(0);
    }
    Game own = DeclaredGame.onlyOne(games);
    if (options.id() != Packet.NO_ID) {
      if (own != null) {
        return own;
      }
      throw new InputException("a bare body does not show its game; name it with --game");
    }
    Game best = null;
    // Among many files, chat logs and pictures must not pass for damaged packets.
    double bestScore = bulk == null ? 0.5 : 2;
    for (Game game : games) {
      double score = attempt.apply(game).score(options);
      // Whoever gives a protocol of their own means it, unless another game reads the bytes better.
      score += bulk == null && game instanceof DeclaredGame ? 0.25 : 0;
      if (score >= bestScore) {
        best = score > bestScore ? game : null;
        bestScore = score;
      }
    }
    return best == null && bulk == null ? own : best;
  }
}
