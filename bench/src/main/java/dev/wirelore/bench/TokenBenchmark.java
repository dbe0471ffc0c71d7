package dev.wirelore.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.Vl64;
import dev.wirelore.scout.Piece;
import dev.wirelore.scout.Proposal;
import dev.wirelore.scout.Scout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scout on Habbo truth files and recordings, beside the greedy guesser. */
final class TokenBenchmark {
  private TokenBenchmark() {}

  /** Takes the shared folder, or one truth file whose lines name their patch. A second argument lists the misses in truth files. */
  public static void main(String[] args) throws IOException {
    Path path = Path.of(args[0]);
    if (Files.isDirectory(path)) {
      runAll(path, args.length > 1);
    } else {
      run(path, "flash", args.length > 1);
    }
  }

  static void runAll(Path shared, boolean listMisses) throws IOException {
    run(shared.resolve("games/habbo/scout-truth.jsonl"), "v14", listMisses);
    run(shared.resolve("games/habbo/scout-truth-flash.jsonl"), "flash", listMisses);
    if (!listMisses) {
      runRecording(shared.resolve("recordings/kepler-v14-visit.jsonl"));
      runRecording(shared.resolve("recordings/havana-r31.jsonl"));
    }
  }

  static void run(Path file, String patch, boolean listMisses) throws IOException {
    Game game = Games.named("habbo");
    Protocol protocol = Definitions.builtIn().protocol(game.name());
    var kinds = new LinkedHashMap<String, List<JsonNode>>();
    for (String line : Files.readAllLines(file)) {
      JsonNode truth = new ObjectMapper().readTree(line);
      kinds
          .computeIfAbsent(
              truth.get("direction").asText() + " " + truth.get("header") + " "
                  + truth.path("kind").asText(),
              kind -> new ArrayList<>())
          .add(truth);
    }
    var scores = new TreeMap<String, Score>();
    kinds.forEach((kind, truths) -> {
      Codec codec = protocol.codec(protocol.patch(truths.get(0).path("patch").asText(patch)));
      List<Reading> samples = truths.stream()
          .map(truth -> codec.read(game.framing(codec.patch())
              .frame(
                  truth.get("header").asInt(),
                  Sender.named(truth.get("direction").asText()),
                  Map.of(),
                  HexFormat.of().parseHex(truth.get("body").asText()))))
          .toList();
      List<List<Piece>> fields = truths.stream().map(TokenBenchmark::fields).toList();
      score(samples, fields, scores, listMisses ? kind : null);
    });
    print(file, scores);
  }

  private static List<Piece> fields(JsonNode truth) {
    return truth
        .get("fields")
        .valueStream()
        .map(field -> new Piece(
            field.get("type").asText(),
            field.get("offset").asInt(),
            field.get("length").asInt(),
            ""))
        .toList();
  }

  /** The distinct packets of a recording. */
  static void runRecording(Path file) {
    var kinds = new LinkedHashMap<MessageKind, Map<ByteBuffer, Reading>>();
    var options = new ReadOptions();
    var interpreter = new Interpreter(options, reading -> {
      if (!RecordedTruth.of(reading).isEmpty()) {
        kinds
            .computeIfAbsent(MessageKind.of(reading), kind -> new LinkedHashMap<>())
            .putIfAbsent(ByteBuffer.wrap(reading.packet().body()), reading);
      }
    });
    new PacketReader(options, interpreter).read(file);
    interpreter.flush();
    var scores = new TreeMap<String, Score>();
    var flashScores = new TreeMap<String, Score>();
    for (Map<ByteBuffer, Reading> kind : kinds.values()) {
      List<Reading> samples = List.copyOf(kind.values());
      score(samples, samples.stream().map(RecordedTruth::of).toList(), scores, null);
      scoreAsFlash(samples, flashScores);
    }
    print(file, scores);
    System.out.print("rewritten in Flash types: ");
    print(file, flashScores);
  }

  /** Scores the server's packets of only numbers and strings, written as Flash would. */
  private static void scoreAsFlash(List<Reading> recorded, Map<String, Score> scores) {
    var samples = new ArrayList<Reading>();
    var truths = new ArrayList<List<Piece>>();
    for (Reading reading : recorded) {
      List<Piece> fields = RecordedTruth.of(reading);
      if (reading.packet().sender() != Sender.SERVER
          || !fields.stream().allMatch(field -> field.type().matches("vl64|string"))) {
        continue;
      }
      byte[] body = reading.packet().body();
      ByteBuffer flash = ByteBuffer.allocate(4 * body.length);
      var truth = new ArrayList<Piece>();
      for (Piece field : fields) {
        int start = flash.position();
        boolean number = field.type().equals("vl64");
        if (number) {
          flash.putInt((int) Vl64.decode(body, field.offset(), body.length));
        } else {
          flash
              .putShort((short) (field.length() - 1))
              .put(body, field.offset(), field.length() - 1);
        }
        truth.add(new Piece(number ? "int" : "string", start, flash.position() - start, ""));
      }
      Protocol protocol = reading.codec().protocol();
      Codec codec = protocol.codec(protocol.patch("flash"));
      samples.add(codec.read(reading
          .packet()
          .game()
          .framing(codec.patch())
          .frame(
              reading.packet().id(),
              Sender.SERVER,
              Map.of(),
              Arrays.copyOf(flash.array(), flash.position()))));
      truths.add(truth);
    }
    if (!samples.isEmpty()) {
      score(samples, truths, scores, null);
    }
  }

  private static void score(
      List<Reading> samples,
      List<List<Piece>> truths,
      Map<String, Score> scores,
      @Nullable String listAs) {
    Proposal grouped = Scout.propose(samples, null);
    for (int i = 0; i < samples.size(); i++) {
      List<Piece> truth = truths.get(i);
      Reading sample = samples.get(i);
      boolean flash = sample.codec().patch().name().equals("flash");
      Map.of(
              "greedy",
              greedy(sample.packet(), flash),
              "scout --each",
              Scout.propose(List.of(sample), null).split(0),
              "scout",
              grouped.split(i))
          .forEach((guesser, guess) -> {
            boolean exact = guess.stream().map(TokenBenchmark::bare).toList().equals(truth);
            scores
                .computeIfAbsent(guesser, fresh -> new Score())
                .add(starts(truth), starts(guess), exact);
            if (flash) {
              byte[] body = sample.packet().body();
              scores
                  .computeIfAbsent(guesser + ", zeros aside", fresh -> new Score())
                  .add(
                      starts(truth),
                      starts(guess),
                      notZero(guess, body).equals(notZero(truth, body)));
            }
            if (listAs != null && !exact && !guesser.equals("greedy")) {
              System.err.println("miss " + guesser + " " + listAs + " "
                  + guess.stream()
                      .filter(piece -> !truth.contains(bare(piece)))
                      .limit(4)
                      .map(piece -> Printable.escape(piece.type() + ":" + piece.value()))
                      .toList());
            }
          });
    }
  }

  /** Nothing in a run of zero bytes says how it divides into zeros, falses and empty strings. */
  private static List<Piece> notZero(List<Piece> pieces, byte[] body) {
    return pieces.stream()
        .filter(piece ->
            IntStream.range(0, piece.length()).anyMatch(i -> body[piece.offset() + i] != 0))
        .map(TokenBenchmark::bare)
        .toList();
  }

  private static Piece bare(Piece piece) {
    return new Piece(piece.type(), piece.offset(), piece.length(), "");
  }

  private static void print(Path file, Map<String, Score> scores) {
    System.out.println(file.getFileName());
    scores.forEach((name, score) -> System.out.printf("  %-26s %s%n", name, score));
  }

  static Set<Integer> starts(List<Piece> pieces) {
    return pieces.stream().map(Piece::offset).collect(Collectors.toSet());
  }

  /** Takes the first token that fits at each place. */
  private static List<Piece> greedy(Packet packet, boolean flash) {
    byte[] body = packet.body();
    var pieces = new ArrayList<Piece>();
    for (int at = 0; at < body.length; at += pieces.get(pieces.size() - 1).length()) {
      pieces.add(flash ? flashToken(body, at) : shockwaveToken(body, at, packet.sender()));
    }
    return pieces;
  }

  private static Piece flashToken(byte[] body, int at) {
    int left = body.length - at;
    int size = left > 2 ? Bytes.u16be(body, at) : 0;
    boolean string = size > 0
        && size <= left - 2
        && IntStream.range(at + 2, at + 2 + size).allMatch(i -> body[i] < 0 || body[i] >= 9);
    return string
        ? new Piece("string", at, size + 2, "")
        : left >= 4 ? new Piece("int", at, 4, "") : new Piece("bool", at, 1, "");
  }

  private static Piece shockwaveToken(byte[] body, int at, @Nullable Sender sender) {
    int left = body.length - at;
    int length = Vl64.length(body[at]);
    if (length > 0
        && length <= left
        && B64.isValid(body, at, length)
        && Arrays.equals(
            Vl64.encode(Vl64.decode(body, at, body.length)),
            Arrays.copyOfRange(body, at, at + length))) {
      return new Piece("vl64", at, length, "");
    }
    int end = Bytes.indexOf(body, at, body.length, 2);
    if (sender == Sender.SERVER && end >= 0) {
      return new Piece("string", at, end + 1 - at, "");
    }
    boolean counted = sender == Sender.CLIENT
        && left >= 2
        && B64.isValid(body, at, 2)
        && B64.decode(body, at, 2) < Math.min(512, left - 1);
    return counted
        ? new Piece("lstring", at, 2 + B64.decode(body, at, 2), "")
        : new Piece("text", at, left, "");
  }
}
