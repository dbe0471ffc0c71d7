package dev.wirelore.conformance;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.io.PacketException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The engine, against the values that each body was made from. */
final class EngineTarget implements Target {
  @Override
  public void run(Suite suite, Path folder, Differences differences) {
    for (Sample sample : suite.samples()) {
      try {
        if (sample.meant() != null) {
          bothWays(suite.codec(), sample, differences);
        }
        if (sample.reading() != null) {
          keepsEveryByte(sample, differences);
        }
      } catch (PacketException e) {
        differences.add(sample, e.getMessage());
      }
    }
  }

  private static void bothWays(Codec codec, Sample sample, Differences differences) {
    CodecInternals engine = CodecInternals.get();
    Sample.Meant meant = sample.meant();
    byte[] body = sample.body();
    Tree tree = engine.tree(sample.layout(), body, 0, body.length, meant.context());
    differences.compare(sample, "error", null, tree.outcome().error());
    differences.compare(sample, "bytes read", body.length, tree.outcome().restStart());
    if (!meant.heldBy().test(tree.root())) {
      differences.add(
          sample, "expected " + meant.values() + " but got " + tree.root().fields());
    }
    for (Map<String, Object> values : List.of(meant.values(), tree.root().fields())) {
      differences.compareBytes(
          sample,
          "encoded",
          body,
          engine.encode(codec, sample.layout(), values, null, meant.context()));
    }
  }

  private static void keepsEveryByte(Sample sample, Differences differences) {
    Reading reading = sample.reading();
    Tree tree = reading.tree();
    Packet packet = reading.packet();
    if (tree.outcome().error() == null) {
      differences.compareBytes(
          sample,
          "encoded over the original",
          Arrays.copyOfRange(packet.bytes(), packet.bodyStart(), tree.outcome().restStart()),
          CodecInternals.get()
              .encode(
                  reading.codec(),
                  reading.layout(),
                  tree.root().fields(),
                  tree,
                  Framed.context(packet, reading.codec())));
    }
  }

  @Override
  public String toString() {
    return "the engine";
  }
}
