package dev.wirelore.capture.internal.json;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.LogFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Reads wirelore's own JSON Lines as packets. A record's {@code hex} is taken as it stands. */
public final class RecordLines {
  private static final Pattern TELLING_KEY =
      Pattern.compile("^\\s*(\\[?\\{.*)?\"(hex|game)\"\\s*:");

  private RecordLines() {}

  public static boolean recognises(List<String> head) {
    return head.stream().limit(20).anyMatch(line -> TELLING_KEY.matcher(line).lookingAt());
  }

  public static LogFormat.Lines open(String file, ReadOptions options, PacketSink sink) {
    var bare = new BareRecords(options);
    return new RecordJoiner(file, (text, place) -> {
      List<Packet> packets;
      try {
        packets = bare.packets(text, place);
        if (packets == null) {
          packets = new PacketRecord(Json.parseObject(text), options, place).packets();
        }
      } catch (PacketException | InputException e) {
        sink.problem(place, String.valueOf(e.getMessage()));
        return;
      }
      packets.forEach(sink::packet);
    });
  }
}
