package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;

/** What a conversation tells the user about one connection, each thing once. */
public final class StreamReport {
  private final PacketSink sink;
  private boolean saidMidStream;
  private String said = "";

  public StreamReport(PacketSink sink) {
    this.sink = sink;
  }

  /** The first whole packet of a stream whose start is missing has been found. */
  public void midStream(Origin origin, long skipped) {
    if (skipped > 0) {
      problem(
          origin,
          "the capture starts mid-stream, so the bytes before the first whole packet are skipped");
    } else if (!saidMidStream) {
      sink.note(origin.place() + ": the capture starts mid-stream");
    }
    saidMidStream = true;
  }

  public void cutOff(Origin origin, Sender sender, int bytes) {
    problem(
        origin, "the " + sender + "'s data ends inside a packet, after " + bytes + " bytes of it");
  }

  public void problem(Origin origin, String message) {
    if (!said.contains(message)) {
      said += message;
      sink.problem(origin, message);
    }
  }
}
