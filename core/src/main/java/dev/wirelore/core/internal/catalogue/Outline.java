package dev.wirelore.core.internal.catalogue;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.Ports;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.layout.Type;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a protocol declares around its messages.
 *
 * @param ports as in {@code TCP 7000, 7001}; empty if it declares none
 * @param variables each as in {@code playing: bool = false}
 */
public record Outline(Protocol protocol, String ports, List<String> variables, List<Frame> frames) {
  /**
   * One form of a frame, and who sends it in which patches.
   *
   * @param when its condition as written, or empty
   */
  public record Frame(
      String doc,
      String when,
      List<OffsetTable.Row> rows,
      Set<Sender> senders,
      Set<Patch> patches) {
    /** As in {@code from client when playing}. */
    public String scope() {
      return Catalogue.scope(senders, when);
    }
  }

  /** There must be at least one patch. */
  public static Outline of(Protocol protocol, List<Patch> patches) {
    var internals = CodecInternals.get();
    Ports ports = internals.ports(protocol.codec(patches.get(0)));
    List<String> variables = patches.stream()
        .flatMap(patch ->
            internals.connection(protocol.codec(patch), Sender.SERVER).variables().stream())
        .map(Outline::describe)
        .distinct()
        .toList();
    String both = Stream.of(describe("TCP", ports.tcp()), describe("UDP", ports.udp()))
        .filter(each -> !each.isEmpty())
        .collect(Collectors.joining("; "));
    return new Outline(protocol, both, variables, frames(protocol, patches));
  }

  public boolean isEmpty() {
    return ports.isEmpty() && variables.isEmpty() && frames.isEmpty();
  }

  private static List<Frame> frames(Protocol protocol, List<Patch> patches) {
    var frames = new LinkedHashMap<List<Object>, Frame>();
    for (Sender sender : Sender.values()) {
      var sided = new LinkedHashMap<List<Object>, Frame>();
      for (Patch patch : patches) {
        for (FramePlan frame :
            CodecInternals.get().connection(protocol.codec(patch), sender).frames()) {
          List<OffsetTable.Row> rows = OffsetTable.of(frame.type(), 0);
          sided
              .computeIfAbsent(
                  List.of(frame.whenSource(), rows),
                  key -> new Frame(
                      frame.type().doc(),
                      frame.whenSource(),
                      rows,
                      EnumSet.of(sender),
                      new LinkedHashSet<>()))
              .patches
              .add(patch);
        }
      }
      sided.forEach((key, frame) -> frames
          .computeIfAbsent(List.of(key, frame.patches), both -> frame)
          .senders
          .add(sender));
    }
    // The first frame that holds is used, so those with a condition are listed first.
    return frames.values().stream()
        .sorted(Comparator.comparing(frame -> frame.when.isEmpty()))
        .toList();
  }

  private static String describe(String transport, Set<Integer> ports) {
    return ports.isEmpty()
        ? ""
        : ports.stream()
            .sorted()
            .map(String::valueOf)
            .collect(Collectors.joining(", ", transport + " ", ""));
  }

  private static String describe(Frames.Variable variable) {
    Type.Int type = variable.type();
    if (type.bool()) {
      return variable.name() + ": bool = " + (variable.initial() != 0);
    }
    String name = type.names() == null ? null : type.names().describe(variable.initial());
    return variable.name() + ": " + OffsetTable.describe(type) + " = "
        + (name == null ? Long.toString(variable.initial()) : name);
  }
}
