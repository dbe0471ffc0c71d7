package dev.wirelore.capture.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.testing.Typos;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BareRecordsTest {
  private static final List<String> RECORDS = List.of(
      "{\"game\": \"habbo\", \"patch\": \"v14\", \"from\": \"server\", \"hex\": \"404001404101\"}",
      "{\"game\":\"habbo\",\"from\":\"client\",\"name\":\"PONG\",\"hex\":\"4040424344\"}",
      "{\"game\":\"ffxi\",\"resend\":true,\"time\":\"10:00:09\",\"hex\":\"0c040100aabbccdd\"}");

  @Test
  void whateverItTakesThePlainPathReadsAlike() {
    var random = new Random(8);
    var options = new ReadOptions();
    var bare = new BareRecords(options);
    int taken = 0;
    for (int line = 1; line < 20_000; line++) {
      String text = Typos.in(RECORDS.get(line % RECORDS.size()), "{}\",: \\019af", random);
      Origin place = Origin.of("log", line);
      List<Packet> fast = bare.packets(text, place);
      if (fast != null) {
        taken++;
        List<Packet> plain = new PacketRecord(Json.parseAnyObject(text), options, place).packets();
        assertThat(fast.stream().map(BareRecordsTest::parts))
            .as(text)
            .isEqualTo(plain.stream().map(BareRecordsTest::parts).toList());
      }
    }
    assertThat(taken).isGreaterThan(5000);
  }

  private static List<?> parts(Packet packet) {
    Hinted hints = Hinted.of(packet);
    return Arrays.asList(
        packet.game(),
        packet.sender(),
        packet.id(),
        ByteBuffer.wrap(packet.bytes()),
        packet.origin(),
        packet.damage(),
        hints.name(),
        hints.preferred());
  }
}
