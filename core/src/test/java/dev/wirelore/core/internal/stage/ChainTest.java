package dev.wirelore.core.internal.stage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.spi.Transport;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainTest {
  private static final Definitions DEFINITIONS = Definitions.with(
      List.of(new WireSource("test.wire", """
      protocol counted
      frame { length: u32, body: bytes(length) }
      """), new WireSource("lines.wire", """
      protocol lines
      frame { body: bytes(until "\\n") }
      """)));

  private final List<String> bodies = new ArrayList<>();
  private Runnable afterPacket = () -> {};
  private int cuts;
  private long bytesShown;

  /** Adds the key and the position in the stream to each byte. */
  private static final class Rolling implements Decipher {
    int key;
    long position;

    Rolling(int key) {
      this.key = key;
    }

    @Override
    public int open(byte[] bytes, int from, int to) {
      for (int i = from; i < to; i++) {
        bytes[i] ^= (byte) (key + position++);
      }
      return to;
    }

    @Override
    public void skip(long missing) {
      position += missing;
    }

    byte[] sealed(String text) {
      byte[] bytes = text.getBytes(ISO_8859_1);
      open(bytes, 0, bytes.length);
      return bytes;
    }
  }

  private Chain chain(String name) {
    Protocol protocol = DEFINITIONS.protocol(name);
    Frames frames =
        Objects.requireNonNull(ProtocolFrames.of(protocol.codec(protocol.defaultPatch())));
    var declared = new FrameCutter(DEFINITIONS.game(name), Sender.CLIENT, new Variables(frames));
    var counting = new Cutter() {
      @Override
      public Cut cut(byte[] bytes, int at, int end) {
        cuts++;
        bytesShown += end - at;
        return declared.cut(bytes, at, end);
      }

      @Override
      public Packet take(Cut.Frame frame, byte[] bytes, int at, Origin origin) {
        return declared.take(frame, bytes, at, origin);
      }
    };
    var chain = new Chain(counting, new Chain.Driver() {
      @Override
      public void packet(Packet packet) {
        bodies.add(new String(packet.body(), ISO_8859_1));
        afterPacket.run();
      }

      @Override
      public void broken(String why) {
        bodies.add("broken");
      }
    });
    chain.seekWith(new RunSeeker(declared));
    return chain;
  }

  private static String counted(String body) {
    return (char) body.length() + "\0\0\0" + body;
  }

  private static void feed(Chain chain, byte[] bytes, int piece) {
    for (int at = 0; at < bytes.length; at += piece) {
      chain.feed(bytes, at, Math.min(bytes.length, at + piece), Origin.NONE);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 1000})
  void aKeyMayChangeBetweenTwoFramesOfOneSegment(int piece) {
    var sealing = new Rolling(5);
    var stream = new ByteArrayOutputStream();
    for (String body : List.of("one", "two", "three")) {
      stream.writeBytes(sealing.sealed(counted(body)));
      sealing.key += 40;
    }
    var opening = new Rolling(5);
    Chain chain = chain("counted");
    chain.decipherFrameByFrame(opening);
    afterPacket = () -> opening.key += 40;
    feed(chain, stream.toByteArray(), piece);
    assertThat(bodies).containsExactly("one", "two", "three");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1000})
  void aCipherMayStartAfterAPlainFrame(int piece) {
    Chain chain = chain("lines");
    afterPacket = () -> {
      afterPacket = () -> {};
      chain.decipher(new Rolling(9));
    };
    String sealed = new String(new Rolling(9).sealed("two\nthree\n"), ISO_8859_1);
    feed(chain, ("one\n" + sealed).getBytes(ISO_8859_1), piece);
    assertThat(bodies).containsExactly("one", "two", "three");
  }

  @Test
  void theCipherMovesOnPastAGap() {
    var sealing = new Rolling(1);
    Chain chain = chain("counted");
    chain.decipher(new Rolling(1));
    feed(chain, sealing.sealed(counted("one")), 100);
    chain.gap(sealing.sealed(counted("lost")).length);
    feed(chain, sealing.sealed(counted("two")), 100);
    feed(chain, sealing.sealed(counted("three")), 100);
    assertThat(bodies)
        .as("with no layouts, two whole segments are not yet sure")
        .containsExactly("one");
    feed(chain, sealing.sealed(counted("four")), 100);
    assertThat(bodies).containsExactly("one", "two", "three", "four");
  }

  @Test
  void aFrameThatGivesItsLengthIsNotCutAgainUntilItIsWhole() {
    byte[] frame = new byte[4 + 0x40000];
    frame[2] = 4;
    feed(chain("counted"), frame, 1);
    assertThat(bodies).singleElement().asString().hasSize(0x40000);
    assertThat(cuts).isLessThan(8);
  }

  @Test
  void aLongLineInSingleBytesTakesLinearWork() {
    Chain chain = chain("lines");
    feed(chain, ("x".repeat(500_000) + "\n").getBytes(ISO_8859_1), 1);
    chain.finish();
    assertThat(bodies).singleElement().asString().hasSize(500_000);
    assertThat(bytesShown).isLessThan(30L * 500_000);
  }

  @Test
  void theTailOfALineDoesNotPassForAWholeOne() {
    Chain chain = chain("lines");
    chain.gap(Transport.Conversation.UNKNOWN);
    for (String segment : List.of("ail\n", "one\n", "two\n")) {
      feed(chain, segment.getBytes(ISO_8859_1), 100);
    }
    assertThat(bodies).containsExactly("one", "two");
  }

  @Test
  void aLengthOverTheLimitIsNotWaitedFor() {
    feed(chain("counted"), new byte[] {0, 0, 0, 0x70}, 4);
    assertThat(bodies).containsExactly("broken");
  }
}
