package dev.wirelore.codegen.walk;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the context of one patch holds: the variables, and then the header fields of both senders. */
public final class ContextFields {
  private final List<Frames.Variable> variables;
  private final List<String> secretVariables;
  private final Map<String, ValueType> header = new LinkedHashMap<>();
  private final Map<Sender, List<FramePlan>> assigningFrames = new EnumMap<>(Sender.class);
  private final boolean neededToRead;
  private final boolean exists;

  ContextFields(Codec codec, List<Declared> messages) {
    variables = CodecInternals.get().connection(codec, Sender.SERVER).variables();
    secretVariables = variables.stream()
        .map(Frames.Variable::name)
        .filter(ProtocolFrames.secretVariables(codec)::contains)
        .toList();
    for (Sender sender : Sender.values()) {
      List<FramePlan> frames = CodecInternals.get().connection(codec, sender).frames();
      if (frames.stream().anyMatch(frame -> frame.plan().has(Step.Assign.class))) {
        assigningFrames.put(sender, frames);
      }
      for (ConnectionPlan.HeaderField field :
          CodecInternals.get().connection(codec, sender).header()) {
        header.merge(
            field.name(),
            ValueType.of(field.type()),
            (one, other) -> one.equals(other) ? one : ValueType.Plain.LONG);
      }
    }
    neededToRead = messages.stream()
        .anyMatch(message -> message.when() != null || neededToRead(message.plan()));
    exists = neededToRead
        || messages.stream().anyMatch(message -> message.plan().has(Step.Assign.class));
  }

  /** False where no message depends on the context or changes it, whatever its frames hold. */
  public boolean exists() {
    return exists;
  }

  public List<Frames.Variable> variables() {
    return variables;
  }

  /** Servers log their contexts, so these must not be printed. */
  public List<String> secretVariables() {
    return secretVariables;
  }

  public Map<String, ValueType> header() {
    return header;
  }

  /** Whether any message cannot be picked or read without it. */
  public boolean neededToRead() {
    return neededToRead;
  }

  public static boolean neededToRead(StructPlan message) {
    return message.allSteps().flatMap(ContextFields::wireTerms).anyMatch(ContextFields::isUsedBy);
  }

  /** A writer does not test what remains, nor a size that the header gives, since that follows from the body. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean neededToWrite(StructPlan message) {
    return message.allSteps().anyMatch(step -> {
      List<Term> sizes = step.lengths().stream().map(Length::term).toList();
      return wireTerms(step)
          .filter(term ->
              !(term.uses(Term.Header.class) && sizes.stream().anyMatch(size -> size == term)))
          .anyMatch(term ->
              isUsedBy(term) && (step instanceof Step.Read || !term.uses(Term.Input.class)));
    });
  }

  private static Stream<Term> wireTerms(Step step) {
    return step instanceof Step.Show || step instanceof Step.Assign
        ? Stream.empty()
        : step.terms().stream();
  }

  private static boolean isUsedBy(Term term) {
    return term.uses(Term.Variable.class) || term.uses(Term.Header.class);
  }

  int index(Term.Header field) {
    return index(field.name());
  }

  int index(String headerField) {
    return variables.size() + new ArrayList<>(header.keySet()).indexOf(headerField);
  }

  /** The frames of a sender, if any of them sets a variable, and otherwise none. */
  public List<FramePlan> assigningFrames(Sender sender) {
    return assigningFrames.getOrDefault(sender, List.of());
  }
}
