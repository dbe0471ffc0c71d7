package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the paths and names of a filter that can never match. Layouts are searched only for those that no packet has borne out. */
public final class Misses {
  /** One for each thread, all of the same expression. */
  private final List<List<Clause>> copies = new ArrayList<>();

  private final String user;
  private final Vocabulary vocabulary = new Vocabulary();

  /** Null once another patch is met. A live input asks after every packet. */
  private @Nullable List<String> known;

  /** {@code user} is what the warnings call the filter. */
  public Misses(String user) {
    this.user = user;
  }

  /** What must be shown each reading that the logic tests. */
  public Consumer<Reading> watch(Logic logic) {
    return watch(logic.clauses());
  }

  synchronized Consumer<Reading> watch(List<Clause> clauses) {
    copies.add(clauses);
    @Nullable Codec[] last = {null};
    return reading -> {
      if (!reading.codec().equals(last[0])) {
        last[0] = reading.codec();
        meet(reading);
      }
    };
  }

  private synchronized void meet(Reading reading) {
    known = vocabulary.meet(reading) ? null : known;
  }

  public synchronized List<String> warnings() {
    if (known != null) {
      return known;
    }
    Set<String> warnings = new LinkedHashSet<>();
    List<Clause> clauses = copies.get(0);
    for (int c = 0; c < clauses.size() && !vocabulary.isEmpty(); c++) {
      for (int p = 0; p < clauses.get(c).paths.size(); p++) {
        if (!isProven(c, p)) {
          explain(clauses.get(c).paths.get(p), clauses.get(c).texts, warnings);
        }
      }
    }
    known = List.copyOf(warnings);
    return known;
  }

  private boolean isProven(int clause, int path) {
    return copies.stream().anyMatch(copy -> copy.get(clause).isProven(path));
  }

  private void explain(KeyPath path, List<String> texts, Set<String> warnings) {
    if (path.steps().isEmpty()) {
      if (path.key().equals("name")) {
        unknown(texts, vocabulary.messages(), "no message of " + vocabulary, warnings);
      } else if (path.key().equals("from")) {
        unknown(texts, List.of("client", "server"), "no sender", warnings);
      }
      return;
    }
    String wanted = path.key() + "." + path.names();
    if (path.key().equals("labels")) {
      warnings.add(
          user + " uses " + wanted + ", but no packet that it was tried on has a name there");
      return;
    }
    List<Type> types = vocabulary.typesAt(wanted);
    if (types == null) {
      return;
    }
    if (types.isEmpty()) {
      String nearest = vocabulary.nearest(wanted);
      warnings.add(user + " uses " + wanted + ", which no layout of " + vocabulary + " has"
          + (nearest == null ? "" : "; did you mean " + nearest + "?"));
    } else if (!path.whole() && types.stream().allMatch(Type.Struct.class::isInstance)) {
      warnings.add("the filter compares " + wanted + ", which is a struct; add one of its fields");
    } else if (types.stream()
        .allMatch(type -> type instanceof Type.Int || type instanceof Type.Real)) {
      unknownValues(wanted, texts, types, warnings);
    }
  }

  private static void unknownValues(
      String path, List<String> texts, List<Type> types, Set<String> warnings) {
    Set<String> values = new LinkedHashSet<>();
    var unknown = new ArrayList<>(texts);
    unknown.removeIf(text -> text.matches("-?[\\d.]+|true|false"));
    for (Type type : types) {
      Names names = type instanceof Type.Int number ? number.names() : null;
      if (names != null) {
        names.entries().forEach(entry -> values.add(entry.name()));
        unknown.removeIf(text -> Named.valueOf(text, names) != null);
      }
    }
    unknown(unknown, values, "no value of the number " + path, warnings);
  }

  private static void unknown(
      List<String> texts, Collection<String> known, String none, Set<String> warnings) {
    for (String text : texts) {
      if (!known.contains(text)) {
        warnings.add("the filter looks for '" + text + "', but " + none + " has that name"
            + (known.isEmpty() ? "" : "; " + Spelling.advice(text, known)));
      }
    }
  }
}
