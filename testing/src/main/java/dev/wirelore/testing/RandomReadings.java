package dev.wirelore.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded packets, whole and damaged, for comparing a fast path with the plain one. */
public final class RandomReadings {
  private static final int FIRST_OWN_ID = 9000;
  /** What the built-in layouts have little or none of. */
  private static final String CONSTRUCTS = """
      protocol conquer
      enum Mood: u8 { calm = 0, cross = 1 }
      struct Guest { who: text(prefix u8) player, on: bit, off: bit, pad 6 bits, mood: Mood }
      struct Table { guests: Guest[prefix u8], unknownSpot: u16, x: f32 }
      message Nested = 9000 from server {
        tables: Table[prefix u8]
        big: u64
        ratio: f64
        let twice: Mood = big % 3
        lamps: bit[8]
        notes: bytes(prefix u8)[3]
      }
      message Marked = 9001 from server {
        host: Guest secret
        said: text(until "\\r") chat
        wide: text(prefix u8, charset "UTF-16LE")
        plain: text(prefix u8, charset "UTF-8")
        names: text(12, padded)[2] player
      }
      message Steered = 9002 from server {
        unknownKind: u8
        if unknownKind > 2 { a: u16 } else { b: varint }
        size: u8
        note: text(size)
        unknownCount: u8
        entries: vl64[unknownCount]
        if remaining > 0 { tail: u8 }
      }
      message Keys = 9004 from server {
        keyed { "a" first: u8, "b" second: text(until "\\r") player, "A" unknownThird: u8 }
      }
      message Early = 9003 from server may end early {
        first: u8
        pad 3
        spots: Guest[2]
        last: text(8, padded)
      }
      """;

  private static final byte[] ODD = "\0\t\n\r\"\\ ,./'(Aé\u007F".getBytes(UTF_8);

  private RandomReadings() {}

  /** Some for each built-in layout in each patch, and many for rare constructs. Their order is random. */
  public static List<Reading> all(Random random, int rounds) {
    var readings = new ArrayList<Reading>();
    for (String game : List.of("ffxi", "conquer", "habbo")) {
      Protocol protocol = Definitions.builtIn().protocol(game);
      for (Patch patch : protocol.patches()) {
        Codec codec = protocol.codec(patch);
        for (Sender sender : Sender.values()) {
          codec.layouts(sender).stream()
              .filter(Layout::known)
              .forEach(layout -> add(game, codec, layout, rounds, random, readings));
        }
      }
    }
    Protocol own =
        Definitions.with(List.of(new WireSource("constructs", CONSTRUCTS))).protocol("conquer");
    Codec codec = own.codec(own.defaultPatch());
    codec.layouts(Sender.SERVER).stream()
        .filter(layout -> layout.id() >= FIRST_OWN_ID)
        .forEach(layout -> add("conquer", codec, layout, rounds * 100, random, readings));
    Collections.shuffle(readings, random);
    return readings;
  }

  private static void add(
      String game, Codec codec, Layout layout, int rounds, Random random, List<Reading> readings) {
    for (int round = 0; round < rounds; round++) {
      try {
        byte[] body = codec.encode(layout, RandomValues.of(layout, random), null);
        Packet packet = Games.named(game)
            .framing(codec.patch())
            .frame(layout.id(), layout.sender(), Map.of(), damaged(body, random));
        readings.add(new Reading(readings.size() + 1, packet, codec, layout));
      } catch (PacketException e) {
        // A damaged body may hold what its framing cannot, such as the byte that ends a frame.
      }
    }
  }

  private static byte[] damaged(byte[] valid, Random random) {
    byte[] body = Arrays.copyOf(
        valid, random.nextInt(4) > 0 ? valid.length : random.nextInt(valid.length + 8));
    for (int left = random.nextInt(3) * (1 + body.length / 16);
        left > 0 && body.length > 0;
        left--) {
      body[random.nextInt(body.length)] =
          random.nextBoolean() ? (byte) random.nextInt() : ODD[random.nextInt(ODD.length)];
    }
    return body;
  }
}
