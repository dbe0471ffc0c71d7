package dev.wirelore.core.internal.catalogue;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/** Writes patches with runs of neighbours as ranges. */
public final class PatchRanges {
  private PatchRanges() {}

  public static String of(Protocol protocol, Collection<Patch> patches) {
    List<Patch> all = protocol.patches();
    var runs = new StringJoiner(", ");
    List<Patch> own = List.copyOf(patches);
    for (int first = 0, last = 0; last < own.size(); last++) {
      if (last + 1 == own.size()
          || all.indexOf(own.get(last + 1)) != all.indexOf(own.get(last)) + 1) {
        runs.add(first == last ? own.get(first).name() : own.get(first) + ".." + own.get(last));
        first = last + 1;
      }
    }
    return runs.toString();
  }
}
