package dev.wirelore.core.io;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A generated message. */
public interface WireMessage {
  /** The id in its header. */
  int wireId();

  /**
   * Writes its body.
   *
   * @throws PacketException if a value does not fit its field
   */
  void encode(WireWriter out);

  default byte[] toBody() {
    var out = new WireWriter();
    encode(out);
    return out.toBytes();
  }

  /** Its body under a connection's variables and a frame's header fields, for a caller that knows those only by name. */
  default byte[] toBody(Map<String, Long> variables, Map<String, Long> header) {
    return toBody();
  }

  /** This message with fields for its frame's header, to be written to a pipeline. */
  default WithHeader withHeader(Map<String, Long> header) {
    return new WithHeader(this, header);
  }

  /** A message and fields for its frame's header. Lengths are worked out, whatever is given for them. */
  record WithHeader(WireMessage message, Map<String, Long> header) {
    public WithHeader {
      header = Map.copyOf(header);
    }
  }

  /** Reads any message of one side; the generated {@code ClientMessage::decode} is one. */
  @FunctionalInterface
  interface Decoder<M extends WireMessage> {
    M decode(int id, byte[] bytes, int from, int to);
  }

  /** Of several layouts for one id, the reading that gets furthest without an error, with the most plausible values. */
  static <M> M bestOf(List<Function<WireReader, M>> variants, byte[] bytes, int from, int to) {
    M best = null;
    long bestScore = -1;
    PacketException misfit = new PacketException("there is no layout");
    for (Function<WireReader, M> variant : variants) {
      var in = new WireReader(bytes, from, to);
      try {
        M message = variant.apply(in);
        long score = (in.position() * 2L + (in.ended() ? 1 : 2) << 32) - in.oddities();
        best = score > bestScore ? message : best;
        bestScore = Math.max(score, bestScore);
      } catch (PacketException e) {
        misfit = e;
      }
    }
    if (best == null) {
      throw misfit;
    }
    return best;
  }
}
