package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Link;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Patches 5517 and 5619 share their opening key, and differ in the session key. */
class HashedKeyCaptureTest {
  private static Run decode(Pcap pcap, byte[] key) {
    return Run.withInput(
        pcap.bytes(),
        "decode",
        "--format",
        "jsonl",
        "-",
        "--key",
        HexFormat.of().formatHex(key));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5517", "5619", "6609"})
  void theSessionKeyDecidesThePatchWhereTheMessagesDoNot(String patch) throws Exception {
    Endpoint own = Endpoint.server("conquer", patch).withRandom(new Random(1));
    Link server = own.game().link(own);
    Link client = own.game().link(Endpoint.client("conquer", patch).withRandom(new Random(2)));
    var offer = new ByteArrayOutputStream();
    var answer = new ByteArrayOutputStream();
    var message = new ByteArrayOutputStream();
    server.open(offer::writeBytes);
    client.receive(offer.toByteArray(), packet -> {}, answer::writeBytes);
    server.receive(answer.toByteArray(), packet -> {}, bytes -> {});
    // No patch knows this id, so it speaks for none.
    server.send(
        List.of(server.framing().frame(9999, Sender.SERVER, Map.of(), new byte[8])),
        message::writeBytes);
    Pcap pcap = Pcap.connected(5816)
        .send(Sender.SERVER, offer.toByteArray())
        .send(Sender.CLIENT, answer.toByteArray())
        .send(Sender.SERVER, message.toByteArray());
    byte[] privateValue = new byte[32];
    new Random(1).nextBytes(privateValue);
    Run run = decode(pcap, privateValue);
    assertThat(run.each("/id")).as(run.err()).endsWith("9999");
    assertThat(run.each("/patch")).containsOnly(patch);

    byte[] secret = HexFormat.of()
        .parseHex("%0128x"
            .formatted(new BigInteger(run.each("/fields/publicValue").get(1), 16)
                .modPow(
                    new BigInteger(1, privateValue),
                    new BigInteger(run.each("/fields/prime").get(0), 16))));
    var md5 = MessageDigest.getInstance("MD5");
    for (int i = 0; i < secret.length && secret[i] != 0; i++) {
      md5.update(secret[i]);
    }
    byte[] sessionKey = patch.equals("5517")
        ? secret
        : HexFormat.of().formatHex(md5.digest(), 0, 8).getBytes(US_ASCII);
    assertThat(decode(pcap, sessionKey).records()).isEqualTo(run.records());
  }
}
