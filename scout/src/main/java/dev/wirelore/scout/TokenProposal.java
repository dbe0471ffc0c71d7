package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A layout for bodies made of self-delimiting numbers and strings. */
final class TokenProposal implements Proposal {
  private static final int LEARNING_SAMPLES = 60;
  private static final int LEARNING_BYTES = 40_000;
  private static final double CLOSE_BITS = 3;
  private final List<Reading> samples;
  private final Dialect dialect;
  private final SharedValues shared;
  private final List<List<Token>> phrases;

  TokenProposal(List<Reading> samples, Dialect dialect, SharedValues shared) {
    this.samples = samples;
    this.dialect = dialect;
    this.shared = shared;
    var distinct = new LinkedHashMap<ByteBuffer, Lattice>();
    for (int i = 0, bytes = 0;
        i < samples.size() && distinct.size() < LEARNING_SAMPLES && bytes < LEARNING_BYTES;
        i++) {
      byte[] body = samples.get(i).packet().body();
      bytes += distinct.putIfAbsent(ByteBuffer.wrap(body), new Lattice(body, dialect)) == null
          ? body.length
          : 0;
    }
    phrases = Phrases.learn(List.copyOf(distinct.values()), dialect);
    for (int i = 0; samples.size() > 1 && i < Math.min(samples.size(), LEARNING_SAMPLES); i++) {
      for (Piece piece : split(i)) {
        shared.add(samples.get(i), piece.value() instanceof Long number ? number : 0);
      }
    }
  }

  private Splitter splitter(int sample) {
    return new Splitter(
        new Lattice(samples.get(sample).packet().body(), dialect), dialect, phrases);
  }

  private static List<Piece> pieces(Splitter splitter, List<Token> split) {
    int[] starts = splitter.starts(split);
    return IntStream.range(0, starts.length)
        .mapToObj(i -> splitter.lattice.piece(split.get(i), starts[i]))
        .toList();
  }

  @Override
  public List<Reading> samples() {
    return samples;
  }

  @Override
  public List<Piece> split(int sample) {
    Splitter splitter = splitter(sample);
    return pieces(splitter, splitter.best());
  }

  @Override
  public List<Piece> alternative(int sample) {
    Splitter splitter = splitter(sample);
    return pieces(splitter, splitter.runnerUp(CLOSE_BITS));
  }

  @Override
  public List<Part> parts() {
    var seen = new HashSet<ByteBuffer>();
    var rows = new ArrayList<Grammar.Row>();
    for (int i = 0; i < samples.size(); i++) {
      if (seen.add(ByteBuffer.wrap(samples.get(i).packet().body()))) {
        Splitter splitter = splitter(i);
        List<Token> best = splitter.best();
        rows.add(new Grammar.Row(
            best, pieces(splitter, best).stream().map(Piece::value).toList()));
      }
    }
    return new Grammar(rows, values -> shared.remark(samples.get(0), values)).parts();
  }

  @Override
  public @Nullable String caveat() {
    return samples.size() == 1
        ? "one packet is little evidence: a letter before a string can also be a number"
        : null;
  }
}
