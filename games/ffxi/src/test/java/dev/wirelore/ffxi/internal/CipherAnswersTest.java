package dev.wirelore.ffxi.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers are those of DarkStar's compiled functions (github.com/DarkstarProject/darkstar, ee1f489e). */
class CipherAnswersTest {
  private static final HexFormat HEX = HexFormat.of();

  /** The second digest has a zero byte, after which the key is cleared. Three bytes travel clear. */
  @ParameterizedTest
  @CsvSource({
    "000d1a2734414e5b6875828f9ca9b6c3d0ddeaf7, b8682425fa1551d978123061a574d249, 9098f6b915e38dfaa6bc3bdfade48112d0ed0a",
    "1b2835424f5c697683909daab7c4d1deebf80512, c8e18d41421700000000000000000000, 596b87a45bf081bd4559db2443c3c24dd0ed0a"
  })
  void aSessionKeyEnciphersAsDarkStarDoes(String sessionKey, String cipherKey, String sealed) {
    String plain = "001d3a577491aecbe805223f5c7996b3d0ed0a";
    assertThat(HEX.formatHex(ZoneKey.cipherKey(HEX.parseHex(sessionKey)))).isEqualTo(cipherKey);
    for (String given : List.of(sessionKey, cipherKey)) {
      var key = new ZoneKey(HEX.parseHex(given));
      byte[] bytes = HEX.parseHex(plain);
      key.apply(bytes, 0, bytes.length, true);
      assertThat(HEX.formatHex(bytes)).isEqualTo(sealed);
      key.apply(bytes, 0, bytes.length, false);
      assertThat(HEX.formatHex(bytes)).isEqualTo(plain);
    }
  }

  @Test
  void everyByteValueHasDarkStarsPrefixCode() {
    byte[] plain = new byte[256];
    IntStream.range(0, 256).forEach(i -> plain[i] = (byte) i);
    byte[] packed = HEX.parseHex("""
        0195eb3401f73a22a1351b054c7e83470011f9ef07df084ba6934b64681c8a107a7ffa1e2809657008d44646
        dccf2072fd256abd72f785d4fcee41c0a12d31204bc38f65b15dffd2c2145df2b47a7a1c251d823d2c5aff3a
        5c52890418fb341e0632f7b414fd83067480a43f68f9091bc645a02f219e44808fb08223c3d7223c84264f49
        49da0ef3188012f01516f58358990146bf40333e20a46c449e03ba3fac5fc59ec0aee7b1e03b91200c04a032
        61295fe88c832114fc06801c8d6e3428a1ea433910958f3958e265a4c7469031344b9d078cd8df222d41ec34
        a647d2176569a23bb22559f2322e55d1941e666144ea258775397906e6fa841a1fc7a683624b0a31ea208871
        406ea2c31ed6220b3b90294a804437a8603626440a8dc88120e8411e267b16dba402bdd8c724ac4a81e89153
        e2a08f3550940f49481266e413f972286751f805b046f2233d78a60f4403
        """.replace("\n", ""));
    assertThat(PrefixCode.compress(plain).bitLength()).isEqualTo(2701);
    assertThat(PrefixCode.compress(plain).toBytes()).isEqualTo(packed);
    assertThat(PrefixCode.expand(packed, 0, 2701)).isEqualTo(plain);
  }
}
