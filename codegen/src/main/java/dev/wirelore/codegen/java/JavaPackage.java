package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Structs;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.catalogue.PatchRanges;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.plan.Structure;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** All the classes of one patch. It gives the messages their names. */
public final class JavaPackage {
  private final Codec codec;
  private final Structs structs;
  private final JavaTypes types;
  private final ReleasedJava released;

  /** Declarations with equal keys have one class, whoever sends them. */
  private record Key(int id, String title, Structure structure) {}

  private static final class Message {
    final Declared declared;
    final Set<Sender> senders = EnumSet.noneOf(Sender.class);

    @Nullable
    ClassName type;

    Message(Declared declared) {
      this.declared = declared;
    }

    ClassName type() {
      return Objects.requireNonNull(type);
    }
  }

  public JavaPackage(Codec codec, String packageName) {
    this.codec = codec;
    Codec former = CodecInternals.get().former(codec);
    JavaPackage earlier = former == null ? null : new JavaPackage(former, packageName);
    if (earlier != null) {
      earlier.types();
    }
    released = earlier == null ? ReleasedJava.NONE : earlier.types.generated;
    structs = new Structs(codec, JavaNames::forMembers);
    types = new JavaTypes(packageName, released, structs.context());
  }

  private static Key key(Declared declared) {
    return new Key(
        declared.layout().id(),
        declared.layout().title(),
        Structure.of(declared.plan(), List.of()));
  }

  public List<TypeSpec> types() {
    var byKey = new LinkedHashMap<Key, Message>();
    for (Sender sender : Sender.values()) {
      structs
          .messages(sender)
          .forEach(declared -> byKey
              .computeIfAbsent(key(declared), fresh -> new Message(declared))
              .senders
              .add(sender));
    }
    var classes = new ArrayList<TypeSpec>();
    for (Message message : name(byKey.values())) {
      Layout layout = message.declared.layout();
      TypeSpec.Builder record = new RecordClass(
              types, message.type(), structs.message(message.declared))
          .message(layout, codec.protocol().formatId(layout.id()), confirmation(message.declared));
      message.senders.forEach(sender -> record.addSuperinterface(types.side(sender)));
      classes.add(record.build());
    }
    for (Sender sender : Sender.values()) {
      classes.add(new SideInterface(
              types,
              structs,
              sender,
              declared -> Objects.requireNonNull(byKey.get(key(declared))).type())
          .build(codec));
    }
    classes.add(unknownMessage());
    classes.addAll(types.classes());
    return classes;
  }

  /**
   * Released classes are named first, the server's before the client's, and come first in the result,
   * so that they and their structs keep their names.
   */
  private List<Message> name(Collection<Message> messages) {
    for (Sender sender : List.of(Sender.SERVER, Sender.CLIENT)) {
      for (Message message : messages) {
        String name = released.messageName(message.declared.layout(), sender);
        if (name != null
            && message.senders.contains(sender)
            && message.type == null
            && types.names.claimExactly(name)) {
          message.type = types.named(name);
        }
      }
    }
    List<Layout> layouts =
        messages.stream().map(message -> message.declared.layout()).toList();
    List<Message> ordered = messages.stream()
        .sorted(Comparator.comparing(message -> message.type == null))
        .toList();
    for (Message message : ordered) {
      Layout layout = message.declared.layout();
      message.type = message.type == null ? types.named(freshName(layout, layouts)) : message.type;
      message.senders.forEach(
          sender -> types.generated.addMessage(layout, sender, message.type().simpleName()));
    }
    return ordered;
  }

  private String confirmation(Declared declared) {
    String others = PatchRanges.of(codec.protocol(), declared.confirmedIn());
    if (codec.protocol().patches().size() == 1 && declared.confirmed()) {
      return "";
    }
    return declared.confirmed()
        ? "Confirmed for " + (others.isEmpty() ? codec.patch() : others) + "."
        : "No source confirms this layout for " + codec.patch()
            + (others.isEmpty() ? "." : "; it is borrowed from " + others + ".");
  }

  /** A new message must not take the name of a released class. */
  private String freshName(Layout layout, Collection<Layout> all) {
    String name = className(layout, all);
    return types.names.claim(released.has(name) ? name + "Message" : name);
  }

  private static String plainName(Layout layout) {
    return JavaNames.upper(layout.name())
        + (layout.variant() == null ? "" : JavaNames.upper(layout.variant()));
  }

  /** Namesakes are told apart by their sender or, on one side, by their id. */
  @SuppressWarnings("ReferenceEquality")
  private static String className(Layout layout, Collection<Layout> all) {
    List<Layout> namesakes = all.stream()
        .filter(other -> other != layout && plainName(other).equalsIgnoreCase(plainName(layout)))
        .toList();
    String side = namesakes.stream().anyMatch(other -> other.sender() != layout.sender())
        ? JavaNames.upper(layout.sender().toString())
        : "";
    return side
        + plainName(layout)
        + (namesakes.stream().anyMatch(other -> other.sender() == layout.sender())
            ? layout.id()
            : "");
  }

  private TypeSpec unknownMessage() {
    TypeSpec.Builder record = TypeSpec.recordBuilder(types.named("UnknownMessage"))
        .addJavadoc("A message that has no layout.\n")
        .addModifiers(Modifier.PUBLIC)
        .addSuperinterface(types.side(Sender.CLIENT))
        .addSuperinterface(types.side(Sender.SERVER))
        .recordConstructor(MethodSpec.constructorBuilder()
            .addParameter(int.class, "wireId")
            .addParameter(ByteString.class, "body")
            .build())
        .addMethod(MessageMethods.plainEncode()
            .addStatement("out.bytes(body.toBytes())")
            .build());
    if (types.hasContext()) {
      record.addMethod(MessageMethods.encode(types, "context")
          .addAnnotation(Override.class)
          .addStatement("encode(out)")
          .build());
      MessageMethods.addWithContext(record, types, false);
    }
    return record.build();
  }
}
