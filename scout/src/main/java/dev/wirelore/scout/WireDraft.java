package dev.wirelore.scout;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes proposals as {@code .wire} text. */
public final class WireDraft {
  private WireDraft() {}

  public static String file(List<Proposal> proposals) {
    return file(proposals, new Meanings(proposals, Set.of()));
  }

  /** A whole file. The proposals must be of one game. */
  public static String file(List<Proposal> proposals, Meanings meanings) {
    List<String> games = proposals.stream()
        .map(proposal -> proposal.samples().get(0).packet().game().name())
        .distinct()
        .toList();
    if (games.size() != 1) {
      throw new InputException(
          games.isEmpty()
              ? "there are no packets to write a definition for"
              : "a .wire file holds one game, but the packets are of " + games
                  + "; pick one with --where");
    }
    return "protocol " + games.get(0) + "\n" + messages(proposals, meanings);
  }

  /** What follows a file's protocol line, or its frames. */
  public static String messages(List<Proposal> proposals) {
    return messages(proposals, new Meanings(proposals, Set.of()));
  }

  private static String messages(List<Proposal> proposals, Meanings meanings) {
    return proposals.stream()
        .map(proposal -> meanings.of(proposal).stream()
                .map(meaning -> "// Perhaps " + meaning + ".\n")
                .collect(Collectors.joining("", "\n", ""))
            + message(proposal))
        .collect(Collectors.joining());
  }

  /** One message with its structs. */
  public static String message(Proposal proposal) {
    Reading first = proposal.samples().get(0);
    Packet packet = first.packet();
    Protocol protocol = first.codec().protocol();
    String side = Objects.toString(packet.sender(), "both");
    String id = protocol.formatId(packet.id());
    String header = "= " + id + " from " + side
        + (protocol.patches().size() > 1 ? " versions " + first.codec().patch() : "");
    Layout layout = first.layout();
    Declared.When own = layout == null
        ? null
        : CodecInternals.get().declared(first.codec(), layout).when();
    String when = own != null ? own.source() : layout == null ? sharedState(proposal) : "";
    header += when.isEmpty() ? "" : " when " + when;
    String name = layout != null && own != null
        ? layout.name()
        : (packet.sender() == null
                ? "Message"
                : packet.sender() == Sender.CLIENT ? "Client" : "Server")
            + id.replace("0x", "");
    String caveat = proposal.caveat() == null ? "" : "; " + proposal.caveat();
    return "/// Inferred from " + proposal.samples().size()
        + (proposal.samples().size() == 1 ? " packet" : " packets") + caveat + ".\n"
        + message(name, header, proposal.parts());
  }

  /** For an id that means other messages in other states: the variables on which all samples agree. */
  private static String sharedState(Proposal proposal) {
    Reading first = proposal.samples().get(0);
    Framed framed = Framed.of(first.packet());
    Sender sender = Objects.requireNonNullElse(first.packet().sender(), Sender.SERVER);
    if (framed == null || first.codec().layouts(sender, first.packet().id()).isEmpty()) {
      return "";
    }
    Map<String, Long> shared = framed.variables();
    for (Reading sample : proposal.samples()) {
      shared
          .entrySet()
          .retainAll(
              Objects.requireNonNull(Framed.of(sample.packet())).variables().entrySet());
    }
    return shared.entrySet().stream()
        .map(variable -> variable.getKey() + " == " + variable.getValue())
        .collect(Collectors.joining(" && "));
  }

  static String message(String name, String header, List<Part> parts) {
    var structs = new StringBuilder();
    return "message " + name + " " + header + " " + body(name, parts, structs) + structs;
  }

  private static String body(String owner, List<Part> parts, StringBuilder structs) {
    var lines = new StringBuilder("{\n");
    int number = 0;
    for (Part part : parts) {
      String type =
          part.type().isEmpty() ? owner + "Entry" + (++number > 1 ? number : "") : part.type();
      if (part.type().isEmpty()) {
        String members = body(type, part.members(), structs);
        structs.append("\nstruct ").append(type).append(' ').append(members);
      }
      String field = part.name() + ": " + type + part.brackets();
      lines.append("  %-32s // %s\n"
          .formatted(
              part.optional() ? "if remaining > 0 { " + field + " }" : field, part.evidence()));
    }
    return lines.append("}\n").toString();
  }
}
