package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.json.RecordLines;
import dev.wirelore.capture.internal.net.CaptureFile;
import dev.wirelore.capture.internal.net.Traffic;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framer;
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
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks at the start of one input, and hands all of it to the reader that suits it. */
public final class ReaderChoice {
  /** A form that allows any text log or notation, but not hex. */
  public static final String PASTED_TEXT = "pasted text";

  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern BINARY_NAME =
      Pattern.compile(".*\\.(bin|raw|dat|dump)", Pattern.CASE_INSENSITIVE);
  private final String name;
  private final @Nullable String form;
  private final ReadOptions options;
  private final PacketSink sink;
  private final List<Game> games;
  private final @Nullable Bulk bulk;
  private final List<String> headLines = new ArrayList<>();
  private byte[] head = new byte[0];
  private boolean whole;

  /** {@code bulk} says how the input came, if it is one of many in a folder or archive. */
  public ReaderChoice(
      String name,
      @Nullable String form,
      ReadOptions options,
      PacketSink sink,
      @Nullable Bulk bulk) {
    this.name = name;
    this.form = form;
    this.options = options;
    this.sink = sink;
    this.bulk = bulk;
    this.games = Games.all().stream().filter(options::allows).toList();
  }

  /** Returns false if the input is of no kind that can hold packets. */
  public boolean read(InputStream source) throws IOException {
    readHead(source);
    InputStream in = new SequenceInputStream(
        new ByteArrayInputStream(head), whole ? InputStream.nullInputStream() : source);
    if (!"raw".equals(form) && Archives.recognises(head)) {
      return new Archives(options, sink, bulk).read(in, name, head);
    }
    if (form == null && Database.recognises(head)) {
      return new Database(name, options, games, sink).read(in);
    }
    if (form == null && CaptureFile.recognises(head)) {
      new Traffic(name, options, games, sink).read(CaptureFile.open(in));
      return true;
    }
    if ("raw".equals(form)) {
      return raw(in);
    }
    new LineReader(new ByteArrayInputStream(head), name)
        .feed((line, number) -> headLines.add(line));
    LogFormat.Lines reader = textReader();
    if (reader == null && form == null && isRaw()) {
      return raw(in);
    }
    reader = reader == null ? looseTextReader() : reader;
    if (reader == null) {
      boolean empty =
          bulk == null && !name.isEmpty() && headLines.stream().allMatch(String::isBlank) && whole;
      if (empty) {
        sink.note(name + " is empty");
      }
      return empty;
    }
    new LineReader(in, name).feed(reader);
    return true;
  }

  private void readHead(InputStream source) throws IOException {
    byte[] buffer = new byte[HEAD_BYTES];
    int length = 0;
    while (!whole && length < HEAD_BYTES) {
      int count = source.read(buffer, length, HEAD_BYTES - length);
      whole = count < 0;
      length += Math.max(count, 0);
      // A live log must not wait for a full head, but a short input is best judged whole.
      if (CaptureFile.recognises(buffer)
          || source instanceof LiveInput && length > 1024 && LiveInput.stalls(source)) {
        break;
      }
    }
    head = Arrays.copyOf(buffer, length);
  }

  private LogContext context(Game game, PacketSink into) {
    return new LogContext(game, name, options, into);
  }

  /** The reader for a kind of text that says what it is. */
  private LogFormat.@Nullable Lines textReader() {
    if ("jsonl".equals(form) || form == null && RecordLines.recognises(headLines)) {
      return RecordLines.open(name, options, sink);
    }
    boolean free = form == null || form.equals(PASTED_TEXT);
    var known = new ArrayList<>(List.of("hex", "raw", "jsonl"));
    for (Game game : games) {
      for (LogFormat format : game.logFormats()) {
        known.add(format.name());
        if (format.name().equals(form)
            || (free || "hex".equals(form))
                && options.id() == Packet.NO_ID
                && !format.lastResort()
                && format.recognises(headLines)) {
          return format.open(context(game, sink));
        }
      }
    }
    if (!free && !"hex".equals(form)) {
      throw new InputException(
          "unknown kind of input '" + form + "'; " + Spelling.advice(String.valueOf(form), known));
    }
    return null;
  }

  private boolean isRaw() {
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
      return controlBytes || BINARY_NAME.matcher(name).matches();
    }
    boolean streamLike = controlBytes || headLines.size() == 1 && head[head.length - 1] != '\n';
    if (streamLike
        && games.stream()
            .map(game -> Trial.framing(game, options, options.sender(), head, whole))
            .anyMatch(trial -> trial.clean() && trial.score(options) > 2)) {
      return true;
    }
    // Text with raw control bytes in it still comes in lines; a stream has no reason to end in one.
    boolean endsInLine =
        whole && head[head.length - 1] == '\n' && Bytes.indexOf(head, 0, head.length, 0) < 0;
    return BINARY_NAME.matcher(name).matches()
        || controlBytes
            && !endsInLine
            && headLines.stream().noneMatch(line -> HexRow.parse(line, false).bytes().length >= 8);
  }

  private boolean raw(InputStream in) throws IOException {
    Game game = bestGame(each -> Trial.framing(each, options, options.sender(), head, whole));
    if (game == null) {
      return false;
    }
    LogContext context = context(game, sink);
    if (options.id() != Packet.NO_ID) {
      context.body(in.readNBytes(Limits.PACKET_BYTES + 1), context.origin(0));
      return true;
    }
    Framer framer = context.framer(null);
    byte[] buffer = new byte[HEAD_BYTES];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      framer.feed(buffer, 0, count, context.origin(0));
    }
    framer.finish();
    return true;
  }

  /** The reader for hex, or for a notation that takes any line. */
  private LogFormat.@Nullable Lines looseTextReader() {
    boolean hex = "hex".equals(form)
        || form == null
            && (HexDump.recognises(headLines)
                || !whole
                    && headLines.size() == 1
                    && HexRow.parse(headLines.get(0), false).bytes().length > HEAD_BYTES / 8);
    if (hex) {
      Game game = bestGame(each -> {
        var trial = new Trial();
        var dump = new HexDump(context(each, trial));
        headLines.stream().limit(400).forEach(line -> dump.line(line, 1));
        dump.finish();
        return trial;
      });
      if (game == null && bulk == null && HexDump.recognises(headLines)) {
        throw new InputException((name.isEmpty() ? "these bytes do" : name + " does")
            + " not show which game this is; name it with --game");
      }
      return game == null
              || "hex".equals(form)
                  && headLines.stream()
                      .allMatch(line -> HexRow.parse(line, false).isProse())
          ? null
          : new HexDump(context(game, sink));
    }
    for (Game game : games) {
      for (LogFormat format : game.logFormats()) {
        boolean asked = form != null
            || bulk == null
                && options.game() != null
                && headLines.stream().anyMatch(line -> !line.isBlank());
        if (format.lastResort() && (asked || format.recognises(headLines))) {
          return format.open(context(game, sink));
        }
      }
    }
    return null;
  }

  /** The game that the user named, or else the one that clearly reads the head best. */
  private @Nullable Game bestGame(Function<Game, Trial> attempt) {
    if (games.size() == 1
        && (bulk == null || options.id() != Packet.NO_ID || !games.get(0).recognisable())) {
      return games.get(0);
    }
    if (options.id() != Packet.NO_ID) {
      throw new InputException("a bare body does not show its game; name it with --game");
    }
    Game best = null;
    // Among many files, chat logs and pictures must not pass for damaged packets.
    double bestScore = bulk == null ? 0.5 : 2;
    for (Game game : games) {
      double score = attempt.apply(game).score(options);
      if (score >= bestScore) {
        best = score > bestScore ? game : null;
        bestScore = score;
      }
    }
    return best;
  }
}
