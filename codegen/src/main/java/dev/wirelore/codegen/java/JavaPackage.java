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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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

    Layout layout() {
      return declared.layout();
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
    types = new JavaTypes(packageName, released, structs);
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
    for (Message message : name(byKey.values())) {
      Layout layout = message.declared.layout();
      types.addRecord(
          message.type(),
          new RecordClass(types, message.type(), structs.message(message.declared))
              .message(layout, id(layout), confirmation(message.declared), message.senders));
    }
    var variants = new VariantInterfaces(types);
    Map<ClassName, Set<Sender>> overVariants = gatherVariants(byKey.values(), variants);
    var classes = new ArrayList<>(variants.classes());
    for (Sender sender : Sender.values()) {
      classes.add(new SideInterface(
              types,
              structs,
              sender,
              declared -> Objects.requireNonNull(byKey.get(key(declared))).type())
          .build(
              codec,
              overVariants.entrySet().stream()
                  .filter(each -> each.getValue().contains(sender))
                  .map(Map.Entry::getKey)
                  .toList()));
    }
    classes.add(unknownMessage());
    classes.addAll(types.classes());
    return classes;
  }

  private String id(Layout layout) {
    return codec.protocol().formatId(layout.id());
  }

  /** Makes an interface for each message that has variants, and gives the senders of each. */
  private Map<ClassName, Set<Sender>> gatherVariants(
      Collection<Message> messages, VariantInterfaces interfaces) {
    var groups = new LinkedHashMap<List<Message>, Set<Sender>>();
    for (Sender sender : Sender.values()) {
      messages.stream()
          .filter(message -> message.senders.contains(sender))
          .collect(Collectors.groupingBy(
              message -> List.of(message.layout().id(), message.layout().name()),
              LinkedHashMap::new,
              Collectors.toList()))
          .values()
          .stream()
          .filter(group -> group.size() > 1)
          .forEach(group -> groups
              .computeIfAbsent(group, fresh -> EnumSet.noneOf(Sender.class))
              .add(sender));
    }
    List<Layout> layouts = groups.entrySet().stream()
        .map(group -> layoutOf(group.getKey(), group.getValue()))
        .toList();
    // They are named after the records, which keep their names, and before those over structs.
    Iterator<ClassName> names = layouts.stream()
        .map(layout -> className(layout, layouts, each -> JavaNames.upper(each.name())))
        .map(name -> types.named(types.names.claim("Any" + name)))
        .toList()
        .iterator();
    var made = new LinkedHashMap<ClassName, Set<Sender>>();
    groups.forEach((group, senders) -> {
      ClassName name = names.next();
      List<ClassName> records = group.stream().map(Message::type).toList();
      interfaces.overMessage(name, id(group.get(0).layout()), records, senders);
      made.put(name, senders);
    });
    return made;
  }

  /** A class of both sides has the layout of one, which need not be the side in question. */
  private Layout layoutOf(List<Message> variants, Set<Sender> senders) {
    Layout any = variants.get(0).layout();
    return codec.layouts(senders.iterator().next(), any.id()).stream()
        .filter(layout -> layout.name().equals(any.name()))
        .findFirst()
        .orElseThrow();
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
    String name = className(layout, all, JavaPackage::plainName);
    return types.names.claim(released.has(name) ? name + "Message" : name);
  }

  private static String plainName(Layout layout) {
    return JavaNames.upper(layout.name())
        + (layout.variant() == null ? "" : JavaNames.upper(layout.variant()));
  }

  /** Namesakes are told apart by their sender or, on one side, by their id. */
  @SuppressWarnings("ReferenceEquality")
  private static String className(
      Layout layout, Collection<Layout> all, Function<Layout, String> plain) {
    List<Layout> namesakes = all.stream()
        .filter(
            other -> other != layout && plain.apply(other).equalsIgnoreCase(plain.apply(layout)))
        .toList();
    String side = namesakes.stream().anyMatch(other -> other.sender() != layout.sender())
        ? JavaNames.upper(layout.sender().toString())
        : "";
    return side
        + plain.apply(layout)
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
      MessageMethods.addWithContext(record, types, false, EnumSet.allOf(Sender.class));
    }
    return record.build();
  }
}
