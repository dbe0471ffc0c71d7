package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.gloss.Glossary;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The message names and the paths, without indexes, of the patches that a filter has met. */
final class Vocabulary {
  private final Set<Codec> met = new LinkedHashSet<>();
  private final Set<Codec> listed = new HashSet<>();
  private final Set<String> messages = new TreeSet<>();
  private final Map<String, List<Type>> types = new TreeMap<>();

  /** Where a struct contains itself, so that the paths have no end. */
  private final Set<String> endless = new HashSet<>();

  /** Returns whether its patch is a new one. */
  boolean meet(Reading reading) {
    boolean fresh = met.add(reading.codec());
    if (fresh) {
      // A game whose frames are written in Java shows its header only in its packets.
      Headers.of(reading.packet())
          .keySet()
          .forEach(name -> add("header." + name, Facade.workedOut(null)));
    }
    return fresh;
  }

  boolean isEmpty() {
    return met.isEmpty();
  }

  Set<String> messages() {
    list();
    return messages;
  }

  /** Empty if no layout has the path, and null if that cannot be told. */
  @Nullable
  List<Type> typesAt(String path) {
    list();
    return endless.stream().anyMatch(start -> path.startsWith(start + "."))
        ? null
        : types.getOrDefault(path, List.of());
  }

  /** A path that is spelt nearly the same, or that ends the same. */
  @Nullable
  String nearest(String path) {
    int dot = path.lastIndexOf('.');
    String parent = path.substring(0, dot + 1);
    List<String> siblings = types.keySet().stream()
        .filter(known -> known.startsWith(parent))
        .map(known -> known.substring(parent.length()))
        .toList();
    String sibling = Spelling.nearest(path.substring(dot + 1), siblings);
    if (siblings.isEmpty()
        && parent.indexOf('.') < dot
        && !types.containsKey(path.substring(0, dot))) {
      return nearest(path.substring(0, dot));
    }
    return sibling != null
        ? parent + sibling
        : types.keySet().stream()
            .filter(known -> known.endsWith(path.substring(dot)))
            .min(Comparator.comparingInt(String::length))
            .orElse(null);
  }

  private void list() {
    for (Codec codec : met) {
      if (listed.add(codec)) {
        list(codec, Sender.CLIENT);
        list(codec, Sender.SERVER);
      }
    }
  }

  private void list(Codec codec, Sender sender) {
    for (Layout layout : codec.layouts(sender)) {
      messages.add(layout.name());
      addAll("fields", layout.body().members());
      addDerived("fields", layout.body());
    }
    ConnectionPlan connection = CodecInternals.get().connection(codec, sender);
    connection.variables().forEach(variable -> add("state." + variable.name(), variable.type()));
    connection.frames().forEach(frame -> addAll("header", frame.type().members()));
  }

  private void addAll(String parent, List<Member> members) {
    for (Member member : members) {
      if (member instanceof Member.Branch branch) {
        addAll(parent, branch.then());
        addAll(parent, branch.otherwise());
      } else if (member instanceof Member.Derived derived) {
        add(parent + "." + derived.name(), Facade.workedOut(derived.names()));
      } else {
        for (Field field : Member.fields(List.of(member))) {
          add(parent + "." + field.name(), field.type());
        }
      }
    }
  }

  private void add(String path, Type type) {
    if (type instanceof Type.Array array) {
      add(path, array.element());
      add(path + ".empty", Facade.workedOut(null));
      return;
    }
    types.computeIfAbsent(path, fresh -> new ArrayList<>()).add(type);
    if (type instanceof Type.Struct struct) {
      addAll(path, struct.members());
      addDerived(path, struct);
      if (struct.members().isEmpty()) {
        endless.add(path);
      }
    } else if (type instanceof Type.Int number
        && number.names() != null
        && number.names().flags()) {
      number
          .names()
          .entries()
          .forEach(flag -> add(path + "." + flag.name(), Facade.workedOut(null)));
    }
  }

  private void addDerived(String path, Type.Struct struct) {
    String parent = path.replaceFirst("^fields", "derived");
    Glossary.derived(StructPlan.of(struct)).forEach((name, type) -> {
      // A copy has the type of its source, which may be any.
      add(
          parent + "." + name,
          type instanceof Type.Struct ? type : new Type.Blob(new Extent.ToEnd()));
      if (!(type instanceof Type.Struct)) {
        endless.add(parent + "." + name);
      }
    });
  }

  /** The patches, in words. */
  @Override
  public String toString() {
    return met.stream()
        .map(codec -> codec.protocol().name()
            + (codec.protocol().patches().size() > 1 ? " " + codec.patch() : ""))
        .distinct()
        .collect(Collectors.joining(" or "));
  }
}
