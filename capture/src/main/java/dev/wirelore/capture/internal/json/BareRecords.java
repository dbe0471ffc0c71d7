package dev.wirelore.capture.internal.json;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.text.HexDigits;
import dev.wirelore.core.io.PacketException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for records that end with their bytes and differ in nothing else. What comes before
 * the bytes is parsed once. It declines all other records, mistakes included.
 */
final class BareRecords {
  private static final String END = "\"}";
  private static final int LONGEST_START = 200;

  private final ReadOptions options;

  /** There are a few, since the two senders take turns. */
  private final @Nullable Start[] starts = new Start[4];

  private int oldest;

  /** @param record null if records that start so need the plain path */
  private record Start(String text, @Nullable PacketRecord record) {}

  BareRecords(ReadOptions options) {
    this.options = options;
  }

  @Nullable
  List<Packet> packets(String line, Origin place) {
    int key = line.endsWith(END) ? line.indexOf("\"hex\":") : -1;
    int digits = key < 0 || key > LONGEST_START ? 0 : line.indexOf('"', key + 5) + 1;
    int end = line.length() - END.length();
    if (digits == 0 || digits > end) {
      return null;
    }
    PacketRecord record = start(line.substring(0, digits), place).record;
    byte[] bytes = record == null ? null : HexDigits.bytes(line.substring(digits, end));
    return record == null || bytes == null ? null : record.packetsIn(bytes, place);
  }

  private Start start(String text, Origin place) {
    for (Start start : starts) {
      if (start != null && start.text.equals(text)) {
        return start;
      }
    }
    var start = new Start(text, parse(text + END, place));
    starts[oldest] = start;
    oldest = (oldest + 1) % starts.length;
    return start;
  }

  private @Nullable PacketRecord parse(String withoutBytes, Origin place) {
    Map<String, Object> keys = FlatObject.parse(withoutBytes);
    try {
      return keys == null || !"".equals(keys.get("hex"))
          ? null
          : new PacketRecord(keys, options, place);
    } catch (PacketException | InputException e) {
      return null;
    }
  }
}
