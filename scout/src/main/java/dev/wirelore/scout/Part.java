package dev.wirelore.scout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of a proposed layout.
 *
 * @param type as a {@code .wire} file writes it; empty for a struct
 * @param repeat what stands in an array's brackets, or null
 * @param optional whether some packets end before it
 * @param confidence from 0 to 1: a rough grade of the evidence, not a probability
 */
public record Part(
    String name,
    String type,
    @Nullable String repeat,
    List<Part> members,
    boolean optional,
    String evidence,
    double confidence) {
  static Part of(String name, String type, String evidence, double confidence) {
    return new Part(name, type, null, List.of(), false, evidence, confidence);
  }

  static Part array(
      String name, String repeat, List<Part> members, String evidence, double confidence) {
    boolean single = members.size() == 1 && members.get(0).repeat == null;
    return new Part(
        name,
        single ? members.get(0).type : "",
        repeat,
        single ? List.of() : members,
        false,
        evidence,
        confidence);
  }

  /** What follows an array's type; nothing for any other part. */
  public String brackets() {
    return repeat == null ? "" : "[" + repeat + "]";
  }

  Part asOptional() {
    return new Part(name, type, repeat, members, true, evidence, confidence);
  }

  /** How much this many different samples can show. */
  static double grade(int distinct, double ceiling) {
    return Math.round(ceiling * distinct / (distinct + 4.0) * 100) / 100.0;
  }
}
