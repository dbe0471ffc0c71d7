package dev.wirelore.capture.internal;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.capture.internal.json.PacketRecord;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.LogFormat;
import java.util.List;

/** Reads wirelore's own JSON Lines as packets. A record's {@code hex} is taken as it stands. */
final class RecordLines implements LogFormat.Lines {
  private final String file;
  private final ReadOptions options;
  private final PacketSink sink;

  RecordLines(String file, ReadOptions options, PacketSink sink) {
    this.file = file;
    this.options = options;
    this.sink = sink;
  }

  static boolean recognises(List<String> head) {
    return head.stream()
        .limit(20)
        .anyMatch(line -> line.stripLeading().startsWith("{")
            && (line.contains("\"hex\"") || line.contains("\"game\"")));
  }

  @Override
  public void line(String text, long number) {
    if (text.isBlank()) {
      return;
    }
    Origin place = Origin.of(file, number);
    List<Packet> packets;
    try {
      packets = new PacketRecord(Json.parseObject(text), options, place).packets();
    } catch (PacketException | InputException e) {
      sink.problem(place, String.valueOf(e.getMessage()));
      return;
    }
    packets.forEach(sink::packet);
  }
}
