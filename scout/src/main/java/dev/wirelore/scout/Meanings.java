package dev.wirelore.scout;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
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
  private static final int LAG = 4;

  private final Set<Long> entityIds;
  private final IdentityHashMap<Proposal, List<Sample>> samples = new IdentityHashMap<>();

  /** The first fields of one packet, and the other side's packets just before it. */
  private record Sample(Reading reading, List<Piece> pieces, List<Sample> requests) {
    Packet packet() {
      return reading.packet();
    }

    @Nullable
    Object value(int field) {
      return field < pieces.size() ? pieces.get(field).value() : null;
    }
  }

  /** {@code entityIds} are those that known layouts give in the same input. */
  public Meanings(List<Proposal> proposals, Set<Long> entityIds) {
    this.entityIds = entityIds;
    var all = new ArrayList<Sample>();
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
      Sender sender = sample.packet().sender();
      if (sender != null) {
        String stream = String.valueOf(sample.packet().origin().stream());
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
    if (own.isEmpty()) {
      return List.of();
    }
    var guesses = new ArrayList<>(headerEchoes(own));
    List<Piece> pieces = own.get(0).pieces;
    for (int field = 0; field < pieces.size(); field++) {
      if (isEntityId(own, field)) {
        guesses.add(name(pieces.get(field)) + " is an entity's id in other packets");
      }
      String echoed = echo(own, field);
      if (echoed != null) {
        guesses.add(name(pieces.get(field)) + " echoes " + echoed);
      }
    }
    guesses.addAll(Positions.in(proposal));
    return guesses;
  }

  static String name(Piece piece) {
    return "the " + piece.type() + " at body offset " + piece.offset();
  }

  private boolean isEntityId(List<Sample> own, int field) {
    return own.stream()
            .filter(sample -> sample.value(field) instanceof Long id
                && id >= LEAST_TELLING_ID
                && entityIds.contains(id))
            .count()
        >= NEARLY_ALL * own.size();
  }

  /** The place in the requests whose value nearly every sample repeats. */
  private static @Nullable String echo(List<Sample> own, int field) {
    var sources = new TreeMap<String, BiPredicate<Sample, Sample>>();
    for (Sample reply : own.subList(0, Math.min(own.size(), LEAST_ECHOES))) {
      for (Sample request : reply.requests) {
        for (Piece asked : request.pieces) {
          if (asked.value().equals(reply.value(field))) {
            sources.put(
                name(asked),
                (answer, question) -> question.pieces.stream()
                    .anyMatch(piece -> piece.offset() == asked.offset()
                        && piece.value().equals(answer.value(field))));
          }
        }
      }
    }
    // The request's layout may have been cut otherwise.
    sources.put(
        "those bytes",
        (answer, question) -> field < answer.pieces.size()
            && hasSameBytes(
                answer.packet(),
                question.packet(),
                answer.packet().bodyStart() + answer.pieces.get(field).offset(),
                answer.pieces.get(field).length()));
    for (var source : sources.entrySet()) {
      String requests = requestsEchoed(own, source.getValue(), reply -> reply.value(field));
      if (requests != null) {
        return source.getKey() + " of " + requests;
      }
    }
    return null;
  }

  /** A request's number often lies in the frame's header. A length is alike too where sizes are. */
  private static List<String> headerEchoes(List<Sample> own) {
    var places = new TreeMap<String, List<String>>();
    int header =
        own.stream().mapToInt(sample -> sample.packet().bodyStart()).min().orElse(0);
    boolean oneSize =
        own.stream().map(sample -> sample.packet().bytes().length).distinct().count() == 1;
    for (int at = 0; at < header; at++) {
      int place = at;
      String requests = requestsEchoed(
          own,
          (answer, question) -> hasSameBytes(answer.packet(), question.packet(), place, 1),
          reply -> reply.packet().bytes()[place]);
      boolean followsSize = !oneSize
          && own.stream()
                  .map(sample ->
                      sample.packet().bytes().length - sample.packet().bytes()[place] & 0xFF)
                  .distinct()
                  .count()
              == 1;
      if (requests != null && !followsSize) {
        places.computeIfAbsent(requests, fresh -> new ArrayList<>()).add(Integer.toString(at));
      }
    }
    return places.entrySet().stream()
        .map(echo -> "the frame's header, at offset " + String.join(" and ", echo.getValue())
            + ", echoes that of " + echo.getKey())
        .toList();
  }

  private static boolean hasSameBytes(Packet one, Packet other, int at, int length) {
    return at + length <= Math.min(one.bytes().length, other.bytes().length)
        && Arrays.equals(one.bytes(), at, at + length, other.bytes(), at, at + length);
  }

  /** Names the requests, if nearly all samples echo one, and with too many values for chance. */
  private static @Nullable String requestsEchoed(
      List<Sample> own,
      BiPredicate<Sample, Sample> echoes,
      Function<Sample, @Nullable Object> value) {
    var values = new HashSet<@Nullable Object>();
    var requests = new ArrayList<Reading>();
    for (Sample reply : own) {
      reply.requests.stream()
          .filter(request -> echoes.test(reply, request))
          .reduce((earlier, later) -> later)
          .ifPresent(request -> {
            values.add(value.apply(reply));
            requests.add(request.reading);
          });
    }
    if (requests.size() < NEARLY_ALL * own.size()
        || values.size() < Math.max(LEAST_ECHOES, Math.min(own.size() / 4, 4 * LAG))) {
      return null;
    }
    List<String> ids = requests.stream()
        .map(request -> request.codec().protocol().formatId(request.packet().id()))
        .distinct()
        .toList();
    return "the " + requests.get(0).packet().sender() + "'s "
        + (ids.size() > LEAST_ECHOES ? "last messages" : "message " + String.join(" or ", ids));
  }
}
