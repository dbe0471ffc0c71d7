package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;

/** What a conversation tells the user about one connection, each thing once. */
public final class StreamReport {
  private static final int USUAL_REST = 1024;
  private final PacketSink sink;
  private boolean saidMidStream;
  private String said = "";

  public StreamReport(PacketSink sink) {
    this.sink = sink;
  }

  /** The first whole packet of a stream whose start is missing has been found. */
  private void midStream(Origin origin, long skipped) {
    if (skipped > 0) {
      problem(
          origin,
          "the capture starts mid-stream, so the bytes before the first whole packet are skipped");
    } else if (!saidMidStream) {
      sink.note(origin.place() + ": the capture starts mid-stream");
    }
    saidMidStream = true;
  }

  /** The stream has ended while its next frame was being sought. */
  public void neverFound(Chain chain, Sender sender) {
    problem(
        chain.origin(),
        (chain.startMissing() ? "the capture starts mid-stream, and " : "")
            + "no frame could be found with certainty in the " + sender + "'s last "
            + (chain.unread() + chain.skipped()) + " bytes");
  }

  /** A frame has been found again. The report of the gap or damage covers no more than a packet's rest. */
  public void found(Chain chain, Sender sender, long skipped, boolean startMissing) {
    if (startMissing) {
      midStream(chain.origin(), skipped);
    } else if (skipped > USUAL_REST) {
      sink.problem(
          chain.origin(),
          "skipped " + skipped + " bytes from the " + sender + " before a frame was certain again");
    }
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
