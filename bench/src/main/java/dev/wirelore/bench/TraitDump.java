package dev.wirelore.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.scout.Traits;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Gives the trainer scout's own measurements, so that the two cannot differ. */
public final class TraitDump {
  private TraitDump() {}

  /** Reads lines of width, whether big-endian, origin and messages in hex. Writes big-endian floats. */
  public static void main(String[] args) throws IOException {
    var in = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
    var out = new DataOutputStream(new BufferedOutputStream(System.out));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ", -1);
      List<byte[]> rows = Stream.of(words).skip(3).map(HexFormat.of()::parseHex).toList();
      for (double[] column : Traits.of(
          rows,
          Integer.parseInt(words[0]),
          Boolean.parseBoolean(words[1]),
          Integer.parseInt(words[2]))) {
        for (double trait : column) {
          out.writeFloat((float) trait);
        }
      }
    }
    out.flush();
  }
}
