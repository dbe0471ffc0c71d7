package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final Siblings siblings = new Siblings();
  private final Map<ByteBuffer, Splitter> learned = new HashMap<>();

  TokenProposal(List<Reading> samples, Dialect dialect, SharedValues shared) {
    this.samples = samples;
    this.dialect = dialect;
    this.shared = shared;
    var distinct = new LinkedHashMap<ByteBuffer, Lattice>();
    for (int i = 0, bytes = 0;
        i < samples.size() && distinct.size() < LEARNING_SAMPLES && bytes < LEARNING_BYTES;
        i++) {
      byte[] body = samples.get(i).packet().body();
      if (!distinct.containsKey(ByteBuffer.wrap(body))) {
        distinct.put(ByteBuffer.wrap(body), new Lattice(body, dialect));
        bytes += body.length;
      }
    }
    for (Splitter splitter : siblings.learn(List.copyOf(distinct.values()), dialect)) {
      learned.put(ByteBuffer.wrap(splitter.best().lattice().body), splitter);
    }
    for (int i = 0; samples.size() > 1 && i < Math.min(samples.size(), LEARNING_SAMPLES); i++) {
      for (Piece piece : split(i)) {
        shared.add(samples.get(i), piece.value() instanceof Long number ? number : 0);
      }
    }
  }

  private Splitter splitter(int sample) {
    byte[] body = samples.get(sample).packet().body();
    Splitter known = learned.get(ByteBuffer.wrap(body));
    return known != null ? known : new Splitter(new Lattice(body, dialect), dialect, siblings);
  }

  @Override
  public List<Reading> samples() {
    return samples;
  }

  @Override
  public List<Piece> split(int sample) {
    return splitter(sample).best().pieces();
  }

  @Override
  public List<Piece> alternative(int sample) {
    List<Split> rivals = splitter(sample).rivals(CLOSE_BITS);
    return rivals.isEmpty() ? List.of() : rivals.get(0).pieces();
  }

  @Override
  public List<Part> parts() {
    var seen = new HashSet<ByteBuffer>();
    var rows = new ArrayList<Grammar.Row>();
    for (int i = 0; i < samples.size(); i++) {
      if (seen.add(ByteBuffer.wrap(samples.get(i).packet().body()))) {
        Split best = splitter(i).best();
        rows.add(new Grammar.Row(
            best.tokens(), best.pieces().stream().map(Piece::value).toList()));
      }
    }
    return new Grammar(rows, values -> shared.remark(samples.get(0), values)).parts();
  }

  @Override
  public @Nullable String caveat() {
    if (!dialect.hasZeroRuns()) {
      return samples.size() == 1
          ? "one packet is little evidence: a letter before a string can also be a number"
          : null;
    }
    if (IntStream.range(0, Math.min(samples.size(), LEARNING_SAMPLES)).allMatch(this::hasZeroRun)) {
      return "zero bytes can be 0, false or an empty string: only other values in their place can tell";
    }
    return samples.size() == 1 ? "one packet is little evidence" : null;
  }

  /** Whether two or more bytes in a row belong to fields that are all zeros. */
  private boolean hasZeroRun(int sample) {
    byte[] body = samples.get(sample).packet().body();
    int run = 0;
    for (Piece piece : split(sample)) {
      boolean blank =
          IntStream.range(0, piece.length()).allMatch(i -> body[piece.offset() + i] == 0);
      run = blank ? run + piece.length() : 0;
      if (run > 1) {
        return true;
      }
    }
    return false;
  }
}
