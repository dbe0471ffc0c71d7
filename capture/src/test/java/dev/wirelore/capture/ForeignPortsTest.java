package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.capture.internal.net.ForeignPorts.Port;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForeignPortsTest {
  private static final int IP_HEADER = 20;

  private static List<Port> ports(Pcap... parts) {
    var all = new Pcap(0, false);
    List.of(parts).forEach(part -> all.packets.addAll(part.packets));
    var ports = new ForeignPorts(packet -> {});
    new PacketReader(new ReadOptions(), ports).read(new ByteArrayInputStream(all.bytes()), "made");
    return ports.list();
  }

  private static Pcap datagram(int source, int target) {
    Pcap pcap = new Pcap(target, false).udp(Sender.CLIENT, new byte[5]);
    ByteBuffer.wrap(pcap.packets.get(0)).putShort(IP_HEADER, (short) source);
    return pcap;
  }

  @Test
  void listsTheBusiestFirstAndLeavesOutGamesAndConnectionsWithNoData() {
    assertThat(ports(
            Pcap.connected(61_000)
                .send(Sender.SERVER, "hi")
                .finish(Sender.SERVER)
                .finish(Sender.CLIENT),
            Pcap.connected(80).send(Sender.CLIENT, "GET /").send(Sender.SERVER, "no"),
            Pcap.connected(81),
            Pcap.connected(5816).send(Sender.SERVER, HexFormat.of().parseHex(Pcap.WALK_HEX))))
        .containsExactly(new Port(true, 80, 1, 7, null), new Port(true, 61_000, 1, 2, null));
  }

  @Test
  void withNoHandshakeTheServerIsInTheLowerRangeOrElseIsSpokenTo() {
    assertThat(ports(datagram(7100, 50_000), datagram(1500, 27_015)))
        .containsExactly(new Port(false, 7100, 1, 5, 50_000), new Port(false, 27_015, 1, 5, 1500));
  }

  @Test
  void aPortThatTalksToSeveralIsTheServerThoughItSpeaksFirst() {
    assertThat(ports(datagram(27_015, 1500), datagram(27_015, 1501)))
        .containsExactly(new Port(false, 27_015, 2, 10, null));
  }
}
