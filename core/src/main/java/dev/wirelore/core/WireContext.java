package dev.wirelore.core;

import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The base of a generated {@code Context}: a connection's variables and one frame's header fields.
 * It is immutable. Using a header field that was not given is an error, never a zero.
 */
public abstract class WireContext {
  private final List<String> variableNames;
  private final List<String> headerNames;

  /** The variables, and then the header's fields. */
  private final @Nullable Long[] values;

  /**
   * Takes its values by name.
   *
   * @throws PacketException if a variable is not given
   */
  protected WireContext(
      List<String> variableNames,
      List<String> headerNames,
      Map<String, Long> variables,
      Map<String, Long> header) {
    this.variableNames = variableNames;
    this.headerNames = headerNames;
    values = new Long[variableNames.size() + headerNames.size()];
    int index = 0;
    for (String name : variableNames) {
      if (!variables.containsKey(name)) {
        throw new PacketException("the variable '" + name + "' is not given");
      }
      values[index++] = variables.get(name);
    }
    for (String name : headerNames) {
      values[index++] = header.get(name);
    }
  }

  /** Takes what a packet was read under. A header field that its frame lacks is 0. */
  protected WireContext(List<String> variableNames, List<String> headerNames, Packet packet) {
    this(variableNames, headerNames, variablesOf(packet), headerOf(packet));
    for (int i = variableNames.size(); i < values.length; i++) {
      values[i] = values[i] == null ? Long.valueOf(0) : values[i];
    }
  }

  /** A copy with one value changed. */
  protected WireContext(WireContext original, int index, long value) {
    variableNames = original.variableNames;
    headerNames = original.headerNames;
    values = original.values.clone();
    values[index] = value;
  }

  private static Map<String, Long> variablesOf(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null ? Map.of() : framed.variables();
  }

  private static Map<String, Long> headerOf(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null ? Headers.of(packet) : framed.wholeHeader();
  }

  /** One value as a number, by its place among the variables and then the header's fields. */
  public final long valueAt(int index) {
    Long value = values[index];
    if (value == null) {
      throw new PacketException(
          "the header field '" + headerNames.get(index - variableNames.size()) + "' is not given");
    }
    return value;
  }

  /** The variables by name. A boolean is 0 or 1. */
  public final Map<String, Long> variables() {
    return named(variableNames, 0);
  }

  /** The header fields that were given, by name. */
  public final Map<String, Long> header() {
    return named(headerNames, variableNames.size());
  }

  private Map<String, Long> named(List<String> names, int first) {
    var named = new LinkedHashMap<String, Long>();
    for (int i = 0; i < names.size(); i++) {
      Long value = values[first + i];
      if (value != null) {
        named.put(names.get(i), value);
      }
    }
    return Collections.unmodifiableMap(named);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof WireContext context
        && variableNames.equals(context.variableNames)
        && headerNames.equals(context.headerNames)
        && Arrays.equals(values, context.values);
  }

  @Override
  public final int hashCode() {
    return Arrays.hashCode(values);
  }

  /** Whether a variable can be set from a secret, so that {@link #toString} masks it. */
  protected boolean isSecret(String variable) {
    return false;
  }

  @Override
  public final String toString() {
    var shown = new LinkedHashMap<String, Object>(variables());
    shown.replaceAll((name, value) -> isSecret(name) ? "(masked)" : value);
    return "Context[variables=" + shown + ", header=" + header() + "]";
  }
}
