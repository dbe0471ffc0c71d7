package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.Link;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.RandomValues;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A seeded connection between two links, with its capture and the packets that each end received. */
final class Play {
  private static final Definitions OWN = Definitions.with(List.of(new WireSource("own.wire", """
      protocol lobby { tcp 5816 }
      frame { length: u16, id: u8, body: bytes(length) }
      message Say = 1 from client { text: text(prefix u8), mood: u8 }
      message Move = 2 from client { x: i16, y: i16 }
      message Stock = 3 from server { items: u16[prefix u8] }
      message Seat = 4 from server { who: u32, name: text(prefix u8) }
      """)));

  final Pcap pcap;

  /** Each as its sender, then its hex. */
  final List<String> sent = new ArrayList<>();

  private final Definitions definitions;
  private final Random random;
  private final Codec codec;
  private final Link client;
  private final Link server;
  private final byte[] serversPrivateValue = new byte[32];

  Play(String game, String patch, boolean enciphered, int port, int seed) {
    definitions = game.equals("lobby") ? OWN : Definitions.builtIn();
    random = new Random(seed);
    pcap = Pcap.connected(port);
    Endpoint serving = Endpoint.server(definitions, game, patch).withRandom(new Random(seed));
    Endpoint calling = Endpoint.client(definitions, game, patch).withRandom(new Random(~seed));
    new Random(seed).nextBytes(serversPrivateValue);
    codec = definitions.protocol(game).codec(serving.patch());
    server = serving.game().link(enciphered ? serving : serving.plain());
    client = calling.game().link(enciphered ? calling : calling.plain());
    server.open(bytes -> carry(Sender.SERVER, bytes));
    if (game.equals("conquer") && enciphered) {
      send(Sender.CLIENT, 1052, "any account, any token..");
    } else if (game.equals("habbo") && enciphered) {
      send(Sender.SERVER, 0, "");
      send(Sender.SERVER, 1, "abcdefghijjihgfedcba");
    }
  }

  private Link link(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  private void send(Sender sender, int id, String body) {
    Packet packet = link(sender).framing().frame(id, sender, Map.of(), body.getBytes(US_ASCII));
    link(sender).send(List.of(packet), bytes -> carry(sender, bytes));
  }

  private void carry(Sender sender, byte[] bytes) {
    if (random.nextBoolean()) {
      pcap.send(sender, bytes);
    } else {
      pcap.scatter(sender, bytes, random);
    }
    link(sender.other())
        .receive(
            bytes.clone(),
            packet -> sent.add(sender + HexFormat.of().formatHex(packet.bytes())),
            answer -> carry(sender.other(), answer));
  }

  /** Sends a few random messages at a time, from each side in turn. */
  Play chat(int turns, Sender... senders) {
    for (int turn = 0; turn < turns; turn++) {
      Sender sender = senders[turn % senders.length];
      var wire = new ByteArrayOutputStream();
      for (int left = 1 + random.nextInt(4); left > 0; left--) {
        link(sender).send(List.of(anyPacket(sender)), wire::writeBytes);
      }
      carry(sender, wire.toByteArray());
    }
    return this;
  }

  private Packet anyPacket(Sender sender) {
    // Habbo's message 1 would change the key.
    List<Layout> layouts = codec.layouts(sender).stream()
        .filter(layout -> layout.known() && layout.id() > (definitions == OWN ? 0 : 1))
        .toList();
    while (true) {
      try {
        Layout layout = layouts.get(random.nextInt(layouts.size()));
        byte[] body = codec.encode(layout, RandomValues.of(layout, random), null);
        return link(sender).framing().frame(layout.id(), sender, Map.of(), body);
      } catch (PacketException e) {
        // A random body may hold the byte that ends its frame.
      }
    }
  }

  /** A reader that has the key, and is told nothing else. */
  Decoding decoding() {
    return new Decoding(new ReadOptions().definitions(definitions))
        .key(HexFormat.of().formatHex(serversPrivateValue));
  }

  /** The messages that were read, in the form of {@link #sent}. */
  static List<String> messages(Decoded run) {
    return run.records().stream()
        .filter(record -> !record.get("id").isNull())
        .map(record -> record.get("from").asText() + record.get("hex").asText())
        .toList();
  }
}
