package dev.wirelore.core.internal.catalogue;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.layout.Layout;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A protocol's messages across patches, with those that read alike listed once. */
public final class Catalogue {
  private Catalogue() {}

  /**
   * One form of a message, who sends it in which patches, and for which of those a source confirms it.
   *
   * @param when its condition as written, or empty
   */
  public record Entry(
      Protocol protocol,
      Layout layout,
      String when,
      List<OffsetTable.Row> rows,
      Set<Sender> senders,
      Set<Patch> patches,
      Set<Patch> confirmed) {
    public String from() {
      return Catalogue.from(senders);
    }

    /** As in {@code from client when playing}. */
    public String scope() {
      return Catalogue.scope(senders, when);
    }

    public String id() {
      return protocol.formatId(layout.id());
    }

    /** The patches, with runs of neighbours written as ranges. */
    public String versions() {
      return PatchRanges.of(protocol, patches);
    }

    public String evidence() {
      if (!layout.known()) {
        return "name only";
      }
      if (confirmed.isEmpty()) {
        return "borrowed: no source confirms it here";
      }
      return (layout.checked() ? "checked against real bytes" : "read from sources only")
          + "; confirmed for " + PatchRanges.of(protocol, confirmed)
          + (confirmed.size() < patches.size() ? ", and borrowed for the others" : "");
    }
  }

  private static String from(Set<Sender> senders) {
    return senders.size() == 2 ? "both" : senders.iterator().next().toString();
  }

  static String scope(Set<Sender> senders, String when) {
    return "from " + from(senders) + (when.isEmpty() ? "" : " when " + when);
  }

  /** In the order of their ids. */
  public static List<Entry> of(Protocol protocol, List<Patch> patches, Predicate<Layout> wanted) {
    var entries = new LinkedHashMap<List<Object>, Entry>();
    for (Sender sender : Sender.values()) {
      var sided = new LinkedHashMap<List<Object>, Entry>();
      for (Patch patch : patches) {
        Codec codec = protocol.codec(patch);
        for (Layout layout : codec.layouts(sender)) {
          if (wanted.test(layout)) {
            List<OffsetTable.Row> rows = OffsetTable.of(layout, codec.origin());
            Declared.When condition =
                CodecInternals.get().declared(codec, layout).when();
            String when = condition == null ? "" : condition.source();
            Entry entry = sided.computeIfAbsent(
                List.of(layout.id(), layout.title(), layout.known(), layout.checked(), when, rows),
                key -> new Entry(
                    protocol,
                    layout,
                    when,
                    rows,
                    EnumSet.of(sender),
                    new LinkedHashSet<>(),
                    new LinkedHashSet<>()));
            entry.patches.add(patch);
            if (layout.known() && codec.confirms(layout)) {
              entry.confirmed.add(patch);
            }
          }
        }
      }
      sided.forEach((key, entry) -> entries
          .computeIfAbsent(
              List.of(key, entry.patches, entry.confirmed, entry.layout.aliases()), both -> entry)
          .senders
          .add(sender));
    }
    return entries.values().stream()
        .sorted(Comparator.comparingInt(entry -> entry.layout.id()))
        .toList();
  }
}
