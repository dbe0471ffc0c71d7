package dev.wirelore.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The first few different bytes seen at each offset. It never takes much more memory than the bytes that were added. */
final class ByteValues {
  private static final byte[] NONE = {};

  /** The first value of each offset, then the second, and so on. */
  private final List<byte[]> layers = new ArrayList<>(1);

  private byte[] counts = NONE;

  /** {@code length} is that of the body, and only spares growing in small steps. */
  void add(int offset, byte value, int length) {
    counts = offset < counts.length ? counts : Arrays.copyOf(counts, length);
    int count = counts[offset];
    for (int i = 0; i < count; i++) {
      if (layers.get(i)[offset] == value) {
        return;
      }
    }
    if (count <= ValueSurvey.MOST_VALUES) {
      if (count == layers.size()) {
        layers.add(NONE);
      }
      if (offset >= layers.get(count).length) {
        layers.set(count, Arrays.copyOf(layers.get(count), length));
      }
      layers.get(count)[offset] = value;
      counts[offset]++;
    }
  }

  int length() {
    return counts.length;
  }

  /** As hex. */
  Set<String> at(int offset) {
    var values = new LinkedHashSet<String>();
    for (int i = 0; offset < counts.length && i < counts[offset]; i++) {
      values.add(HexFormat.of().toHexDigits(layers.get(i)[offset]));
    }
    return values;
  }
}
