package dev.wirelore.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.Vl64;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.spi.Framer;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;

/** Jazzer's entry point. A parser may refuse its input with one of wirelore's own exceptions, and nothing else. */
public final class Parsers {
  private static final String TARGET = System.getProperty("target", "");

  private Parsers() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      switch (TARGET) {
        case "wire" ->
          Definitions.check(List.of(new WireSource("fuzz.wire", new String(input, UTF_8))));
        case "logs", "pcap", "archives" -> read(input, new ReadOptions());
        case "framers" -> frame(input);
        case "frames" -> OwnProtocol.frames(input);
        case "filter" -> OwnProtocol.filter(input);
        case "decompression" -> dev.wirelore.ffxi.internal.Compression.roundTrip(input);
        case "vl64" -> vl64(input);
        default -> throw new IllegalArgumentException("unknown target " + TARGET);
      }
    } catch (InputException | PacketException | WireException refused) {
      return;
    }
  }

  private static void read(byte[] input, ReadOptions options) {
    var writer = new JsonLinesWriter(OutputStream.nullOutputStream(), false);
    // A stream that never looks stalled, so that the reader does not wait for more.
    var in = new ByteArrayInputStream(input) {
      @Override
      public synchronized int available() {
        return 1;
      }
    };
    new PacketReader(options, new Interpreter(options, writer::write)).read(in, "fuzz");
  }

  /** However a stream is split, every byte of it must come out in some packet. */
  private static void frame(byte[] input) {
    if (input.length > 1) {
      int[] total = {0};
      Framer framer = Games.all()
          .get((input[0] & 0xFF) % Games.all().size())
          .framer(
              null,
              input[1] < 0 ? null : Sender.values()[input[1] & 1],
              packet -> total[0] += packet.bytes().length);
      for (int at = 2, step = 1 + (input[1] >> 1 & 63); at < input.length; at += step) {
        framer.feed(input, at, Math.min(input.length, at + step), Origin.NONE);
      }
      framer.finish();
      if (total[0] < input.length - 2) {
        throw new IllegalStateException("bytes were lost");
      }
    }
  }

  private static void vl64(byte[] input) {
    for (var in = new WireReader(input, 0, input.length); in.remaining() > 0; ) {
      long value = in.vl64();
      byte[] again = Vl64.encode(value);
      if (Vl64.decode(again, 0, again.length) != value) {
        throw new IllegalStateException(value + " does not survive a round trip");
      }
    }
  }
}
