package dev.wirelore.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.Filter;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.spi.Framer;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.Deflater;

/** Declared frames, zlib blocks, masking and filters, on a protocol that uses all of them. */
final class OwnProtocol {
  private static final Definitions DEFINITIONS =
      Definitions.with(List.of(new WireSource("maze.wire", """
          protocol maze { var mode: Mode = plain }
          enum Mode: u8 { plain = 0, packed = 1, open = 2, lines = 3 }
          frame when mode == plain { length: varint, sized(length) { id: varint, body: bytes(..) } }
          frame when mode == packed {
            length: u8
            sized(length) { size: u8, zlib(size) { id: u8, body: bytes(..) } }
          }
          frame when mode == open { id: u8, body: message }
          frame { id: u8, body: bytes(until "\\n") }
          struct Cell { kind: Mode, name: text(prefix u8), inner: Cell[prefix u8] }
          message Switch = 0 from both { next: Mode, set mode = next }
          message Map = 1 from both { n: u8, zlib(n) { cells: Cell[..] } }
          message Login = 2 from both { pw: bytes(until 0) secret, k: u8 secret, n: u8 = raw ^ k }
          message Entries = 3 from both { protobuf { 1 pw: text(..)[..] secret, 2 n: varint } }
          message Hidden = 4 from both { zlib { pw: text(prefix u8) secret, pad 2, n: u8 } }
          message Cells = 5 from both { cells: Cell[prefix u8] }
          """)));

  private static final List<Reading> SAMPLES =
      read(HexFormat.of().parseHex("0905010101410100000005026100030402000202000102"));

  private OwnProtocol() {}

  /** Chance never makes a zlib stream, so F0 and a length ask for the following bytes as one. */
  static void frames(byte[] input) {
    var stream = new ByteArrayOutputStream();
    for (int at = 0; at < input.length; at++) {
      if (input[at] == (byte) 0xF0 && at + 1 < input.length) {
        int length = Math.min(input[at + 1] & 0xFF, input.length - at - 2);
        var deflater = new Deflater();
        deflater.setInput(input, at + 2, length);
        deflater.finish();
        byte[] packed = new byte[length + 64];
        stream.write(packed, 0, deflater.deflate(packed));
        deflater.end();
        at += length + 1;
      } else {
        stream.write(input[at]);
      }
    }
    read(stream.toByteArray())
        .forEach(new JsonLinesWriter(OutputStream.nullOutputStream(), false)::write);
  }

  static void filter(byte[] input) {
    Filter filter = Filter.parse(new String(input, UTF_8));
    SAMPLES.forEach(filter::test);
    filter.warnings();
  }

  private static List<Reading> read(byte[] stream) {
    var readings = new ArrayList<Reading>();
    var interpreter = new Interpreter(new ReadOptions().definitions(DEFINITIONS), readings::add);
    Framer framer = DEFINITIONS.game("maze").framer(null, Sender.CLIENT, interpreter);
    for (int at = 0; at < stream.length; at += 7) {
      framer.feed(stream, at, Math.min(stream.length, at + 7), Origin.NONE);
    }
    framer.finish();
    interpreter.flush();
    return readings;
  }
}
