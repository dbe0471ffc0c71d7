package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Sender;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.BlockCipher;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Known answers. None comes from wirelore itself. */
class CipherAnswersTest {
  private static final HexFormat HEX = HexFormat.of();

  private static byte[] series(int length, int first, int step) {
    byte[] bytes = new byte[length];
    IntStream.range(0, length).forEach(i -> bytes[i] = (byte) (first + i * step));
    return bytes;
  }

  private static String block(BlockCipher engine, String plain) {
    byte[] sealed = new byte[BlockKind.BLOCK];
    engine.processBlock(HEX.parseHex(plain), 0, sealed, 0);
    return HEX.formatHex(sealed);
  }

  /** From TQCipher.Encrypt of Comet (github.com/conquer-online/comet). The counts cross 256 and 65,536. */
  @ParameterizedTest
  @CsvSource({
    "0, 4599f8274e4dd59273a011a9842b3ecd",
    "250, 431bf29920ff82d9f82f068ad794b9e6",
    "65530, f8a049229b44aff4d5022ba7fab994cb"
  })
  void tqEnciphersAServersBytesAsCometDoes(int count, String sealed) {
    TqCipher server = TqCipher.sealing(Sender.SERVER);
    server.applied(new byte[count]);
    assertThat(HEX.formatHex(server.applied(series(16, 0, 29)))).isEqualTo(sealed);
    TqCipher client = TqCipher.opening(Sender.SERVER);
    client.skip(count);
    assertThat(client.applied(HEX.parseHex(sealed))).isEqualTo(series(16, 0, 29));
  }

  /** From Comet's TQCipher.Decrypt, after GenerateKeys with the id 1234567 and the token 0xC0FFEE11. */
  @ParameterizedTest
  @CsvSource({"28, 99b489f2ca18bc4f4f4dd0bcb0ee97c0", "1020, 923f42f956c4a013d3910c206cf24b9c"})
  void tqChangesItsTablesAfterMsgConnectAsCometDoes(int count, String plain) {
    byte[] connect = HEX.parseHex("1c001c04" + "87d61200" + "11eeffc0");
    TqCipher server = TqCipher.opening(Sender.CLIENT);
    server.skip(count);
    assertThat(HEX.formatHex(server.switchKey(connect).applied(series(16, 0, 29))))
        .isEqualTo(plain);
    TqCipher client = TqCipher.sealing(Sender.CLIENT);
    client.skip(count);
    assertThat(client.switchKey(connect).applied(HEX.parseHex(plain))).isEqualTo(series(16, 0, 29));
  }

  /** Eric Young's vectors. A key is used in a cycle, so eight copies of it are the same key. */
  @ParameterizedTest
  @CsvSource({
    "0000000000000000, 0000000000000000, 4ef997456198dd78",
    "ffffffffffffffff, ffffffffffffffff, 51866fd5b85ecb8a",
    "0123456789abcdef, 1111111111111111, 61f9c3802281b096"
  })
  void blowfishGivesThePublishedBlocksUnderAShortAndALongKey(
      String key, String plain, String sealed) {
    assertThat(block(BlockKind.BLOWFISH.keyed(HEX.parseHex(key)), plain)).isEqualTo(sealed);
    assertThat(block(BlockKind.BLOWFISH.keyed(HEX.parseHex(key.repeat(8))), plain))
        .isEqualTo(sealed);
  }

  /** RFC 2144, appendix B.1. */
  @ParameterizedTest
  @CsvSource({
    "0123456712345678234567893456789a, 238b4fe5847e44b2",
    "01234567123456782345, eb6a711a2c02271b",
    "0123456712, 7ac816d16e9b302e"
  })
  void cast5GivesThePublishedBlocks(String key, String sealed) {
    assertThat(block(BlockKind.CAST5.keyed(HEX.parseHex(key)), "0123456789abcdef"))
        .isEqualTo(sealed);
  }

  /** From BF_cfb64_encrypt and CAST_cfb64_encrypt of OpenSSL 3.0.19. */
  @ParameterizedTest
  @CsvSource({
    "BLOWFISH, 64, cfc66646d83a4a1886010d27b6deb2a62abc5d5291",
    "BLOWFISH, 57, f5f7c094095a766bb919e9085cf9edba7e675918fb",
    "BLOWFISH, 56, d289fd91c75c1599cbd296fff359858842d207ec3d",
    "CAST5, 64, 2eb0cc3328c7e937236bcf03c7c9703e91971c4aab"
  })
  void aStreamIsOpenSslsAndMayBeCutAnywhere(BlockKind kind, int keyLength, String sealed) {
    byte[] key = series(keyLength, 7, 13);
    byte[] iv = series(8, 1, 1);
    assertThat(HEX.formatHex(kind.stream(key, iv, true).applied(series(21, 0, 29))))
        .isEqualTo(sealed);
    byte[] bytes = HEX.parseHex(sealed);
    StreamCipher opening = kind.stream(key, iv, false);
    IntStream.range(0, 7).forEach(i -> opening.apply(bytes, 3 * i, 3 * i + 3));
    assertThat(bytes).isEqualTo(series(21, 0, 29));
  }

  /** The digests of "abc" and "message digest" are RFC 1321's. The rule is that of OpenLong's NDDiffieHellman. */
  @ParameterizedTest
  @CsvSource({
    "616263, 900150983cd24fb0",
    "6162630064, 900150983cd24fb0",
    "6d65737361676520646967657374, f96b697d7cb7938d"
  })
  void aLateKeyIsTheStartOfAnMd5InHexOfTheSecretUpToItsFirstZero(String secret, String key) {
    assertThat(Era.CAST5_MD5.sessionKey(HEX.parseHex(secret)))
        .asString(US_ASCII)
        .isEqualTo(key);
  }
}
