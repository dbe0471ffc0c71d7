package dev.wirelore.core.internal.source;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.syntax.Places;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Pairs the fields and padding of a checked struct with the items of a file that they came from. */
record Items(Declarations declarations, Patch patch, Sender sender) {
  /**
   * One item as it is written.
   *
   * @param siblings the items between the same braces
   * @param versions a field's own {@code versions …}, or empty
   */
  record Written(
      Syntax.Item item, Places.Place place, List<Syntax.Item> siblings, String versions) {}

  Map<Member, Written> ofMessage(Syntax.Message message, List<Member> members) {
    Places places = declarations.places(message.name().source());
    var items = new ArrayList<Written>();
    collect(Objects.requireNonNullElse(places.own(message).items(), List.of()), places, items);
    return paired(items, members, declarations.settings().origin(patch));
  }

  Map<Member, Written> ofStruct(String name, List<Member> members) {
    var items = new ArrayList<Written>();
    collectStruct(name, items);
    return paired(items, members, 0);
  }

  private void collectStruct(String name, List<Written> into) {
    declarations.types(name).stream()
        .map(Declarations.Layered::declaration)
        .filter(type -> declarations.applies(type.scope(), patch, sender))
        .reduce((hidden, later) -> later)
        .ifPresent(type -> {
          if (type instanceof Syntax.Struct struct) {
            Places places = declarations.places(struct.name().source());
            collect(places.own(struct).items(), places, into);
          }
        });
  }

  private void collect(List<Syntax.Item> items, Places places, List<Written> into) {
    for (Syntax.Item item : items) {
      if (item instanceof Syntax.Include include) {
        collectStruct(include.struct().text(), into);
      } else if (item instanceof Syntax.If branch) {
        collect(branch.then(), places, into);
        collect(branch.otherwise(), places, into);
      } else if (item instanceof Syntax.Block block) {
        collect(block.items(), places, into);
      } else if (item instanceof Syntax.Versioned versioned) {
        if (declarations.settings().covers(versioned.versions(), patch)) {
          collect(versioned.items(), places, into);
          Places.Place suffix = places.of(versioned.versions());
          if (suffix != null) {
            Written field = into.remove(into.size() - 1);
            into.add(new Written(field.item, field.place, field.siblings, " " + suffix.text()));
          }
        }
      } else if (item instanceof Syntax.FieldItem
          || item instanceof Syntax.Pad
          || item instanceof Syntax.Offset) {
        into.add(new Written(item, Objects.requireNonNull(places.of(item)), items, ""));
      }
    }
  }

  private static void flatten(List<Member> members, List<Member> into) {
    for (Member member : members) {
      if (member instanceof Member.Branch branch) {
        flatten(branch.then(), into);
        flatten(branch.otherwise(), into);
      } else if (member instanceof Field || member instanceof Member.Padding) {
        into.add(member);
      }
    }
  }

  /** Both lists are in the order of the text, but an offset that skips nothing has no member. */
  private static Map<Member, Written> paired(List<Written> items, List<Member> nested, int origin) {
    var members = new ArrayList<Member>();
    flatten(nested, members);
    var pairs = new IdentityHashMap<Member, Written>();
    int next = 0;
    long position = 0;
    for (int i = 0; i < items.size() && next < members.size(); i++) {
      Member member = members.get(next);
      Syntax.Item item = items.get(i).item;
      if (member instanceof Field field) {
        if (item instanceof Syntax.FieldItem written && written.name().is(field.name())) {
          position = field.bitOffset() + (long) field.type().bits();
          pairs.put(members.get(next++), items.get(i));
        }
      } else if (item instanceof Syntax.Pad
          || item instanceof Syntax.Offset offset
              && (offset.offset().number() - origin) * 8 != position) {
        position += ((Member.Padding) member).bits();
        pairs.put(members.get(next++), items.get(i));
      }
    }
    return pairs;
  }
}
