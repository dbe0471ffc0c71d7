package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Seeks one run of tokens that reads every body. A field that is blank in most of them is then
 * settled by the one in which it is not, which no vote among their own best splits would do.
 */
final class Lockstep {
  private static final int BEAM = 48;
  /** How many bits a body may lose, on average, by being read as the others are. */
  private static final double SLACK = 16;
  /** Paths that share so many latest tokens, and all their places, have the same future. */
  private static final int MEMORY = 4;

  private final List<Lattice> bodies;
  private final Dialect dialect;

  /** The bits look ahead to each body's end, so that paths that stand at different places compare. */
  private record Path(
      @Nullable Path before, Token token, Runs.Past past, int[] places, double bits) {}

  private Lockstep(List<Lattice> bodies, Dialect dialect) {
    this.bodies = bodies;
    this.dialect = dialect;
  }

  /** The tokens that all bodies can share at little more cost than that of their own splits, or none. */
  static List<Token> common(List<Split> splits, Dialect dialect) {
    double limit = 0;
    for (Split split : splits) {
      limit += SLACK + new Lockstep(List.of(split.lattice()), dialect).bits(split.tokens());
    }
    Path best = new Lockstep(splits.stream().map(Split::lattice).toList(), dialect).search(limit);
    var tokens = new ArrayList<Token>();
    for (Path path = best; path != null && path.before != null; path = path.before) {
      tokens.add(path.token);
    }
    Collections.reverse(tokens);
    return tokens;
  }

  private double bits(List<Token> tokens) {
    Path path = start();
    for (Token token : tokens) {
      path = then(path, token, dialect.odds(path.past));
    }
    return ended(path);
  }

  private @Nullable Path search(double limit) {
    var open = new TreeMap<Integer, List<Path>>();
    open.put(0, new ArrayList<>(List.of(start())));
    Path best = null;
    double least = limit;
    while (!open.isEmpty()) {
      var seen = new HashSet<List<Long>>();
      for (Path path : open.pollFirstEntry().getValue().stream()
          .sorted(Comparator.comparingDouble(Path::bits))
          .filter(
              each -> seen.add(List.of(each.past.key(MEMORY), (long) Arrays.hashCode(each.places))))
          .limit(BEAM)
          .toList()) {
        if (all(body -> path.places[body] == bodies.get(body).body.length) && ended(path) < least) {
          best = path;
          least = ended(path);
        }
        double[] odds = dialect.odds(path.past);
        for (Token token : dialect.tokens()) {
          if (all(body -> bodies.get(body).plausible(token, path.places[body]))) {
            Path next = then(path, token, odds);
            open.computeIfAbsent(next.places[0], fresh -> new ArrayList<>()).add(next);
          }
        }
      }
    }
    return best;
  }

  private boolean all(IntPredicate holds) {
    return IntStream.range(0, bodies.size()).allMatch(holds);
  }

  private Path start() {
    return new Path(null, Token.TEXT, Runs.Past.NONE, new int[bodies.size()], 0);
  }

  private Path then(Path path, Token token, double[] odds) {
    int[] places = new int[bodies.size()];
    double bits = path.bits + places.length * TextModel.bits(odds[token.ordinal()]);
    for (int i = 0; i < places.length; i++) {
      Lattice body = bodies.get(i);
      bits += body.loss(token, path.places[i]) + body.suspicion(token, path.places[i]);
      places[i] = body.end(token, path.places[i]);
    }
    return new Path(path, token, path.past.then(token), places, bits);
  }

  private double ended(Path path) {
    return path.bits + bodies.size() * TextModel.bits(dialect.odds(path.past)[Runs.END]);
  }
}
