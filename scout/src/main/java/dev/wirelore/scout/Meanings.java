package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Suggests what proposed fields mean, from the rest of the capture. */
public final class Meanings {
  private static final int MOST_SAMPLES = 500;
  private static final int MOST_FIELDS = 24;
  private static final double NEARLY_ALL = 0.9;

  /** Smaller numbers equal an id or one another by chance. */
  private static final int LEAST_TELLING_ID = 256;

  private static final int LEAST_ECHOES = 4;

  /** How many of the other side's packets a reply may lag behind. */
  private static final int LAG = 3;

  private final Set<Long> entityIds;
  private final List<Sample> all = new ArrayList<>();
  private final IdentityHashMap<Proposal, List<Sample>> samples = new IdentityHashMap<>();

  /** The first fields of one packet, and the other side's packets just before it. */
  private record Sample(Reading reading, List<Piece> pieces, List<Sample> requests) {
    @Nullable
    Number number(int field) {
      return field < pieces.size() && pieces.get(field).value() instanceof Number number
          ? number
          : null;
    }
  }

  /** {@code entityIds} are those that known layouts give in the same input. */
  public Meanings(List<Proposal> proposals, Set<Long> entityIds) {
    this.entityIds = entityIds;
    for (Proposal proposal : proposals) {
      List<Sample> own = IntStream.range(
              0, Math.min(MOST_SAMPLES, proposal.samples().size()))
          .mapToObj(i -> new Sample(
              proposal.samples().get(i),
              proposal.split(i).stream().limit(MOST_FIELDS).toList(),
              new ArrayList<>()))
          .toList();
      samples.put(proposal, own);
      all.addAll(own);
    }
    all.sort(Comparator.comparingLong(sample -> sample.reading.number()));
    var latest = new HashMap<List<Object>, List<Sample>>();
    for (Sample sample : all) {
      Sender sender = sample.reading.packet().sender();
      if (sender != null) {
        String stream = String.valueOf(sample.reading.packet().origin().stream());
        List<Sample> asked = latest.getOrDefault(List.of(stream, sender.other()), List.of());
        sample.requests.addAll(asked.subList(Math.max(0, asked.size() - LAG), asked.size()));
        latest
            .computeIfAbsent(List.of(stream, sender), fresh -> new ArrayList<>())
            .add(sample);
      }
    }
  }

  /** One sentence for each guess. */
  public List<String> of(Proposal proposal) {
    List<Sample> own = samples.getOrDefault(proposal, List.of());
    var guesses = new ArrayList<String>();
    List<Piece> pieces = own.isEmpty() ? List.of() : own.get(0).pieces;
    for (int field = 0; field < pieces.size(); field++) {
      String echoed = echo(own, field);
      if (isEntityId(own, field)) {
        guesses.add(name(pieces.get(field)) + " is an entity's id in other packets");
      }
      if (echoed != null) {
        guesses.add(name(pieces.get(field)) + " echoes " + echoed);
      }
      if (field + 1 < pieces.size()
          && pieces.get(field).type().equals(pieces.get(field + 1).type())
          && wanders(own, field)
          && wanders(own, field + 1)) {
        guesses.add(name(pieces.get(field)) + " and the next move in small steps, like a position");
        field++;
      }
    }
    return guesses;
  }

  private static String name(Piece piece) {
    return "the " + piece.type() + " at body offset " + piece.offset();
  }

  private boolean isEntityId(List<Sample> own, int field) {
    return own.stream()
            .map(sample -> sample.number(field))
            .filter(number ->
                number instanceof Long id && id >= LEAST_TELLING_ID && entityIds.contains(id))
            .count()
        >= NEARLY_ALL * own.size();
  }

  /** The field of one kind of request that nearly every sample repeats. */
  private static @Nullable String echo(List<Sample> own, int field) {
    var echoes = new HashMap<String, List<Number>>();
    for (Sample reply : own) {
      Number value = reply.number(field);
      Set<String> sources = reply.requests.stream()
          .flatMap(request -> request.pieces.stream()
              .filter(piece -> piece.value().equals(value))
              .map(piece ->
                  name(piece) + " of the " + request.reading.packet().sender() + "'s message "
                      + request
                          .reading
                          .codec()
                          .protocol()
                          .formatId(request.reading.packet().id())))
          .collect(Collectors.toSet());
      sources.forEach(
          source -> echoes.computeIfAbsent(source, fresh -> new ArrayList<>()).add(value));
    }
    return echoes.entrySet().stream()
        .filter(echo -> echo.getValue().size() >= NEARLY_ALL * own.size()
            && echo.getValue().stream().distinct().count()
                >= Math.max(LEAST_ECHOES, own.size() / 4))
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  /** It goes both ways, unlike a clock, and neighbours lie much closer than samples do that are far apart. */
  private static boolean wanders(List<Sample> own, int field) {
    double[] values = own.stream()
        .map(sample -> sample.number(field))
        .filter(Objects::nonNull)
        .mapToDouble(Number::doubleValue)
        .toArray();
    if (values.length < own.size()
        || Arrays.stream(values).distinct().count() < Proposal.ENOUGH_SAMPLES) {
      return false;
    }
    double[] steps = IntStream.range(1, values.length)
        .mapToDouble(i -> values[i] - values[i - 1])
        .toArray();
    long down = Arrays.stream(steps).filter(step -> step < 0).count();
    long up = Arrays.stream(steps).filter(step -> step > 0).count();
    double mean = Arrays.stream(values).average().orElse(0);
    double spread =
        Arrays.stream(values).map(value -> Math.abs(value - mean)).average().orElse(0);
    return Math.min(up, down) * 8 >= up + down
        && Arrays.stream(steps).map(Math::abs).average().orElse(0) < spread / 2;
  }
}
