package dev.wirelore.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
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

/** Scout on the Habbo truth files, beside the greedy guesser. Kinds whose header divides by 3 are held out from tuning. */
final class TokenBenchmark {
  private TokenBenchmark() {}

  static void run(Path file, String patch, boolean listMisses) throws IOException {
    Game game = Games.named("habbo");
    Protocol protocol = Definitions.builtIn().protocol(game.name());
    Codec codec = protocol.codec(protocol.patch(patch));
    var kinds = new LinkedHashMap<String, List<JsonNode>>();
    for (String line : Files.readAllLines(file)) {
      JsonNode truth = new ObjectMapper().readTree(line);
      kinds
          .computeIfAbsent(
              truth.get("direction").asText() + " " + truth.get("header"),
              kind -> new ArrayList<>())
          .add(truth);
    }
    var scores = new TreeMap<String, Score>();
    kinds.forEach((kind, truths) -> {
      List<Reading> samples = truths.stream()
          .map(truth -> codec.read(game.framing(codec.patch())
              .frame(
                  truth.get("header").asInt(),
                  Sender.named(truth.get("direction").asText()),
                  Map.of(),
                  HexFormat.of().parseHex(truth.get("body").asText()))))
          .toList();
      Proposal grouped = Scout.propose(samples, null);
      boolean heldOut = truths.get(0).get("header").asInt() % 3 == 0;
      for (int i = 0; i < samples.size(); i++) {
        List<Piece> truth = truths
            .get(i)
            .get("fields")
            .valueStream()
            .map(field -> new Piece(
                field.get("type").asText(),
                field.get("offset").asInt(),
                field.get("length").asInt(),
                ""))
            .toList();
        Map.of(
                "greedy",
                greedy(samples.get(i).packet(), patch.equals("flash")),
                "scout --each",
                Scout.propose(List.of(samples.get(i)), null).split(0),
                "scout",
                grouped.split(i))
            .forEach((guesser, guess) -> {
              boolean exact = guess.stream()
                  .map(piece -> new Piece(piece.type(), piece.offset(), piece.length(), ""))
                  .toList()
                  .equals(truth);
              for (String part :
                  List.of("all kinds", heldOut ? "held-out kinds" : "tuning kinds")) {
                scores
                    .computeIfAbsent("%-15s %-13s".formatted(part, guesser), fresh -> new Score())
                    .add(starts(truth), starts(guess), exact);
              }
              if (listMisses && !exact && !heldOut && !guesser.equals("greedy")) {
                System.err.println("miss " + guesser + " " + kind + " "
                    + guess.stream()
                        .filter(piece -> !truth.contains(
                            new Piece(piece.type(), piece.offset(), piece.length(), "")))
                        .limit(4)
                        .map(piece -> Printable.escape(piece.type() + ":" + piece.value()))
                        .toList());
              }
            });
      }
    });
    System.out.println(file.getFileName());
    scores.forEach((name, score) -> System.out.println("  " + name + " " + score));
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
