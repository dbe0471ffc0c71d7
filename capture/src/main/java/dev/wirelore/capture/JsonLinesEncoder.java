package dev.wirelore.capture;

import dev.wirelore.capture.internal.input.LineReader;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.capture.internal.json.PacketRecord;
import dev.wirelore.capture.internal.json.RecordJoiner;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.PacketException;
import java.io.IOException;
import java.io.InputStream;

/** Builds packets from JSON Lines records: the opposite of {@link JsonLinesWriter}. */
public final class JsonLinesEncoder {
  private final ReadOptions options;

  /** The options supply a game, patch or sender that a record leaves out. */
  public JsonLinesEncoder(ReadOptions options) {
    this.options = options;
  }

  /**
   * The packet of one record. Its {@code hex}, if any, supplies what its fields leave open.
   *
   * @throws PacketException if the record is not valid, or a value does not fit its field
   */
  public Packet encode(String record, Origin place) {
    try {
      return new PacketRecord(Json.parseObject(record), options, place).encode();
    } catch (InputException e) {
      throw new PacketException(e.getMessage());
    }
  }

  /** Encodes every record. A bad one is reported to the sink, and the others still come out. */
  public void encode(InputStream in, String name, PacketSink sink) throws IOException {
    var records = new RecordJoiner(name, (record, place) -> {
      try {
        sink.packet(encode(record, place));
      } catch (PacketException e) {
        sink.problem(place, e.getMessage());
      }
    });
    new LineReader(in, name).feed(records);
  }
}
