package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layout that fits all the samples of one message. */
public interface Proposal {
  /** With fewer different samples than this, a binary layout is only a guess. */
  int ENOUGH_SAMPLES = 8;

  List<Reading> samples();

  List<Part> parts();

  /** The fields of one sample, flat and covering its body exactly. */
  List<Piece> split(int sample);

  /** Another reading of a sample that is nearly as likely, or none. */
  default List<Piece> alternative(int sample) {
    return List.of();
  }

  /** A warning about the evidence, or null. */
  @Nullable
  String caveat();
}
