package dev.wirelore.core.internal.source;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.syntax.Places;
import dev.wirelore.core.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the user's messages that compete for one id, with nothing that says they are meant to. */
public final class Clashes {
  private Clashes() {}

  public static List<String> warnings(Definitions definitions) {
    var warnings = new ArrayList<String>();
    for (String name : definitions.ownProtocols()) {
      Protocol protocol = definitions.protocol(name);
      Declarations all = CodecInternals.get().declarations(protocol.codec(protocol.defaultPatch()));
      for (int id : all.ids()) {
        List<Syntax.Message> own = all.messages(id).stream()
            .filter(message -> message.own() && id != Packet.NO_ID)
            .map(Declarations.Layered::declaration)
            .toList();
        for (int i = 1; i < own.size(); i++) {
          Syntax.Message later = own.get(i);
          own.subList(0, i).stream()
              .filter(
                  earlier -> compete(earlier, later) && all.overlap(earlier.scope(), later.scope()))
              .findFirst()
              .ifPresent(earlier -> warnings.add(warning(earlier, later, protocol.formatId(id))));
        }
      }
    }
    return warnings;
  }

  private static boolean compete(Syntax.Message one, Syntax.Message other) {
    boolean sameCondition = condition(one).equals(condition(other));
    return Objects.equals(one.variant(), other.variant())
        && (one.name().source().name().equals(other.name().source().name())
            ? sameCondition && one.items() != null && other.items() != null
            : sameCondition || one.when() == null || other.when() == null);
  }

  private static String condition(Syntax.Message message) {
    return message.when() == null ? "" : message.when().source();
  }

  private static String warning(Syntax.Message earlier, Syntax.Message later, String id) {
    return place(later) + ": warning: " + later.name().text() + " has the same id, " + id + ", as "
        + earlier.name().text() + " in " + place(earlier)
        + ", so one of them may be ignored; remove one, or tell them apart with 'versions', 'when' or 'variant'";
  }

  private static String place(Syntax.Message message) {
    return message.name().source().name() + ":" + Places.line(message.name());
  }
}
