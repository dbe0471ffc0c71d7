package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses the method for some packets, by what their protocol says a string is. */
public final class Scout {
  private Scout() {}

  /** One layout for packets that share game, sender and id. The byte order is found if it is null and the game has none. */
  public static Proposal propose(List<Reading> samples, @Nullable ByteOrder order) {
    return proposeAll(List.of(samples), order).get(0);
  }

  /** One layout for each group. Values that several groups share are pointed out. */
  public static List<Proposal> proposeAll(
      Collection<List<Reading>> groups, @Nullable ByteOrder order) {
    var shared = new SharedValues();
    var proposals = new ArrayList<Proposal>();
    for (List<Reading> samples : groups) {
      Reading first = samples.get(0);
      Dialect dialect = Dialect.of(
          first.codec(),
          Objects.requireNonNullElse(first.packet().sender(), Sender.SERVER),
          first.packet().id());
      ByteOrder known = order != null || !first.packet().game().recognisable()
          ? order
          : first.codec().bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      proposals.add(
          dialect == null
              ? new BinaryProposal(samples, known, shared)
              : new TokenProposal(samples, dialect, shared));
    }
    return proposals;
  }
}
