package dev.wirelore.conformance;

import dev.wirelore.core.Codec;
import java.util.List;

/** The samples of one patch, which a target generates and compiles in one go. */
record Suite(Codec codec, boolean builtIn, List<Sample> samples) {
  /** Those that a frame can carry. The others, such as key exchanges, have no generated code. */
  List<Sample> numbered() {
    return samples.stream().filter(sample -> sample.reading() != null).toList();
  }
}
