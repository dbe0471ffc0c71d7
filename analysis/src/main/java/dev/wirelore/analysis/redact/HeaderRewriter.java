package dev.wirelore.analysis.redact;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Holds the header of a declared frame to the same rules as a body. */
final class HeaderRewriter {
  private final Aliases aliases;
  private final MessageMemo<Frames> frames;

  /** The fields of all the frames of one sender, without the id and the body. */
  private record Frames(List<Field> fields, Policy policy) {}

  HeaderRewriter(Aliases aliases, boolean keepUnexplained) {
    this.aliases = aliases;
    frames = new MessageMemo<>(reading -> frames(reading, keepUnexplained));
  }

  private static Frames frames(Reading reading, boolean keepUnexplained) {
    Sender sender = Objects.requireNonNullElse(reading.packet().sender(), Sender.SERVER);
    List<StructPlan> plans =
        CodecInternals.get().connection(reading.codec(), sender).frames().stream()
            .map(FramePlan::plan)
            .toList();
    return new Frames(
        plans.stream()
            .flatMap(plan -> plan.toType().fields().stream())
            .filter(field -> !List.of(FramePlan.ID, FramePlan.BODY).contains(field.name()))
            .toList(),
        new Policy(plans, keepUnexplained));
  }

  /** The header's fields that must change, with their safe values. */
  Map<String, Object> changes(Reading reading, Framed framed) {
    if (reading.packet().id() == Packet.NO_ID) {
      return Map.of();
    }
    Frames all = frames.get(reading);
    var values = new HashMap<String, Object>(framed.otherHeader());
    values.putAll(framed.wholeHeader());
    var changes = new HashMap<String, Object>();
    // Of several frames with a field of one name, the first that hides it decides.
    for (Field field : all.fields) {
      Object value = values.get(field.name());
      if (value != null && !changes.containsKey(field.name())) {
        Policy.Scope scope = all.policy.enter(Policy.Scope.BODY, field);
        Object safe = safe(value, field, field.type(), scope, all.policy);
        if (!safe.equals(value)) {
          changes.put(field.name(), safe);
        }
      }
    }
    return changes;
  }

  private Object safe(Object value, Field field, Type type, Policy.Scope scope, Policy policy) {
    if (type instanceof Type.Array array && value instanceof List<?> entries) {
      return entries.stream()
          .map(entry -> safe(entry, field, array.element(), scope, policy))
          .toList();
    }
    if (type instanceof Type.Struct struct && value instanceof Map<?, ?> members) {
      var safe = new LinkedHashMap<String, Object>();
      for (Field member : struct.fields()) {
        Object inner = safe.getOrDefault(member.name(), members.get(member.name()));
        if (inner != null) {
          safe.put(
              member.name(),
              safe(inner, member, member.type(), policy.enter(scope, member), policy));
        }
      }
      return safe;
    }
    if (type instanceof Type.Text text && value instanceof String said) {
      return switch (policy.ofText(scope, field, text, said)) {
        case KEEP -> said;
        case RENAME -> aliases.of(said);
        case BLANK, UNEXPLAINED -> policy.blank(field, text, said);
      };
    }
    if (type instanceof Type.Blob && value instanceof String hex) {
      return policy.ofBlob(scope) == Treatment.KEEP ? hex : "0".repeat(hex.length());
    }
    return value instanceof Number && policy.ofNumber(scope) != Treatment.KEEP ? 0L : value;
  }
}
