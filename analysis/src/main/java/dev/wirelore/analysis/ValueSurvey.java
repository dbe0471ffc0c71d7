package dev.wirelore.analysis;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.layout.Member;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that each message's fields and unexplained bytes take in one input, to compare with another. */
public final class ValueSurvey {
  /** A field with more values than this on both sides is noise, such as a clock. */
  public static final int MOST_VALUES = 8;

  private final Map<MessageKind, Seen> kinds = new HashMap<>();

  /**
   * A message that only one input has, or whose fields differ.
   *
   * @param before how many packets of it the first input has
   * @param fields worked out as they are read, since a long unknown message has one for each byte
   */
  public record Difference(MessageLabel label, long before, long after, Iterable<Change> fields) {}

  /** A field's values as people read them. Each set holds at most one more than {@link #MOST_VALUES}. */
  public record Change(String field, Set<String> before, Set<String> after) {}

  private static final class Seen {
    final MessageLabel label;
    final Map<String, Set<String>> values = new LinkedHashMap<>();
    final ByteValues bytes = new ByteValues();
    final int origin;
    long packets;

    Seen(MessageLabel label, int origin) {
      this.label = label;
      this.origin = origin;
    }

    void add(String field, String value) {
      Set<String> known = values.computeIfAbsent(field, fresh -> new LinkedHashSet<>());
      if (known.size() <= MOST_VALUES) {
        known.add(value);
      }
    }

    Set<String> of(String field) {
      return values.getOrDefault(field, Set.of());
    }
  }

  /** Notes a packet's values, and returns how its decoding ended. */
  public Outcome add(Reading reading) {
    Packet packet = reading.packet();
    Seen seen = kinds.computeIfAbsent(
        MessageKind.of(reading),
        kind -> new Seen(MessageLabel.of(reading), reading.codec().origin()));
    Tree tree = reading.tree();
    boolean masked = packet.origin().tags().contains(Origin.Tag.MASKED);
    seen.packets++;
    Paths.leaves(tree.root(), (path, node) -> seen.add(path, Printable.value(node, masked)));
    int start = packet.bodyStart();
    IntConsumer rawByte =
        at -> seen.bytes.add(at - start, packet.bytes()[at], packet.bodyEnd() - start);
    IntStream.range(tree.outcome().restStart(), packet.bodyEnd()).forEach(rawByte);
    tree.spans(tree.root()).entrySet().stream()
        .filter(span -> span.getKey() instanceof Member.Padding)
        .map(Map.Entry::getValue)
        .flatMapToInt(span ->
            IntStream.range((span.start() + 7) / 8, Math.min(span.end() / 8, packet.bodyEnd())))
        .forEach(rawByte);
    return tree.outcome();
  }

  /** Whether any message came more than once. */
  public boolean hasRepeats() {
    return kinds.values().stream().anyMatch(seen -> seen.packets > 1);
  }

  /** By game, sender and id. A different number of packets alone is no difference. */
  public Stream<Difference> differences(ValueSurvey later) {
    var all = new TreeSet<>(kinds.keySet());
    all.addAll(later.kinds.keySet());
    return all.stream()
        .map(kind -> difference(kinds.get(kind), later.kinds.get(kind)))
        .filter(each ->
            each.before == 0 || each.after == 0 || each.fields.iterator().hasNext());
  }

  private static Difference difference(@Nullable Seen before, @Nullable Seen after) {
    Seen either = Objects.requireNonNull(after == null ? before : after);
    Seen old = before == null ? new Seen(either.label, 0) : before;
    Seen now = after == null ? new Seen(either.label, 0) : after;
    return new Difference(
        either.label,
        old.packets,
        now.packets,
        () -> changes(old, now, either.origin).iterator());
  }

  private static Stream<Change> changes(Seen old, Seen now, int origin) {
    Stream<Change> fields = Stream.concat(
            old.values.keySet().stream(), now.values.keySet().stream())
        .distinct()
        .map(field -> new Change(field, old.of(field), now.of(field)));
    Stream<Change> bytes = IntStream.range(0, Math.max(old.bytes.length(), now.bytes.length()))
        .mapToObj(at -> new Change("byte " + (origin + at), old.bytes.at(at), now.bytes.at(at)));
    return Stream.concat(fields, bytes)
        .filter(change -> !change.before.equals(change.after)
            && Math.min(change.before.size(), change.after.size()) <= MOST_VALUES);
  }
}
