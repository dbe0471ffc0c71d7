package dev.wirelore.scout;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Games;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.testing.Readings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinaryProposalTest {
  private static final List<ByteOrder> ORDERS = List.of(BIG_ENDIAN, LITTLE_ENDIAN);
  private final Random random = new Random(5);

  private static Proposal propose(
      int count, ByteOrder order, BiConsumer<ByteBuffer, Integer> fill) {
    return Scout.propose(
        Readings.of(
            new ReadOptions().game(Games.named("raw")),
            context -> IntStream.range(0, count).forEach(i -> {
              ByteBuffer row = ByteBuffer.allocate(64).order(order);
              fill.accept(row, i);
              context.packets(Arrays.copyOf(row.array(), row.position()), null, Origin.NONE);
            })),
        order);
  }

  private static String types(Proposal proposal) {
    return proposal.parts().stream()
        .map(part -> part.type().replace("be", "").replace(", lsb", ""))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "1700000000000, 900",
    "1700000000000000, 20000",
    "1700000000000000, 3000000",
    "1700000000000000, 90000000",
    "1700000000000000000, 50000000",
    "1700000000000000000, 4000000000",
    "133400000000000000, 9000000"
  })
  void aClockReadAtOddMomentsIsOneField(long start, long pause) {
    for (ByteOrder order : ORDERS) {
      for (int count : new int[] {30, 400}) {
        long[] now = {start};
        Proposal proposal = propose(count, order, (row, i) -> {
          now[0] += (long) (random.nextExponential() * pause);
          row.putInt(i).putLong(now[0]).put((byte) random.nextInt(3));
        });
        assertThat(types(proposal)).as("%s %d", order, count).isEqualTo("u32 u64 u8");
      }
    }
  }

  @Test
  void aDateWithItsTopBitSetIsUnsignedAndNamed() {
    long[] now = {2_208_988_800L + 1_704_110_400L << 32};
    Part part = propose(
            50, BIG_ENDIAN, (row, i) -> row.putLong(now[0] += random.nextLong(1L << 32)))
        .parts()
        .get(0);
    assertThat(part.type()).isEqualTo("u64be");
    assertThat(part.evidence()).contains("NTP", "2024-01-01T12:00:00Z");
  }

  @Test
  void secondsAndMicrosecondsStayTwoFields() {
    long[] now = {1_700_000_000_000_000L};
    Proposal proposal = propose(300, BIG_ENDIAN, (row, i) -> {
      now[0] += random.nextInt(900_000);
      row.putInt((int) (now[0] / 1_000_000)).putInt((int) (now[0] % 1_000_000));
    });
    assertThat(types(proposal)).isEqualTo("u32 u32");
  }

  @Test
  void aCounterDoesNotTakeTheChecksumBesideIt() {
    assertThat(types(propose(
            200,
            BIG_ENDIAN,
            (row, i) -> row.putShort((short) (900 + i)).putShort((short) random.nextInt()))))
        .isEqualTo("u16 bytes(2)");
  }

  @Test
  void aConstantIsNotTheHighEndOfASmallSignedOrRandomNumber() {
    short tag = 0x2A17;
    assertThat(types(propose(
            200, BIG_ENDIAN, (row, i) -> row.putShort(tag).putShort((short) random.nextInt(900)))))
        .isEqualTo("u16 u16");
    assertThat(types(propose(
            200,
            LITTLE_ENDIAN,
            (row, i) -> row.putShort((short) random.nextInt(-700, 700)).putShort(tag))))
        .isEqualTo("i16 u16");
    assertThat(types(propose(
            200, BIG_ENDIAN, (row, i) -> row.putShort(tag).putShort((short) random.nextInt()))))
        .isEqualTo("u16 bytes(2)");
  }

  @Test
  void smallSignedNumbersKeepToTheirOwnBytes() {
    for (ByteOrder order : ORDERS) {
      Proposal proposal = propose(
          200,
          order,
          (row, i) -> row.putInt(random.nextInt(-40, 40))
              .putShort((short) random.nextInt(-9, 9))
              .put((byte) random.nextInt(-3, 4))
              .put((byte) random.nextInt(5))
              .putShort((short) random.nextInt(-300, 300))
              .putShort((short) random.nextInt(-300, 300)));
      assertThat(types(proposal)).as("%s", order).isEqualTo("i32 i16 i8 u8 i16 i16");
    }
  }

  private byte[] name() {
    return random
        .ints(random.nextInt(3, 12), 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining())
        .getBytes(StandardCharsets.US_ASCII);
  }

  @Test
  void fieldsAreFoundBetweenAndAfterStrings() {
    for (ByteOrder order : ORDERS) {
      Proposal proposal = propose(120, order, (row, i) -> {
        byte[] sized = name();
        row.putInt(70_000_000 + i * 300).putShort((short) sized.length).put(sized);
        row.putFloat(random.nextFloat(-90, 90)).put((byte) random.nextInt(4));
        row.put(name()).put((byte) 0).putShort((short) random.nextInt(900));
      });
      assertThat(types(proposal))
          .as("%s", order)
          .isEqualTo("u32 text(prefix u16) f32 u8 text(until 0) u16");
      assertThat(proposal.split(7)).hasSize(6);
    }
  }

  @Test
  void aPaddedNameIsNotTakenToEndAtItsFirstZero() {
    Proposal proposal = propose(120, LITTLE_ENDIAN, (row, i) -> {
      row.putInt(70_000_000 + i * 300).put(Arrays.copyOf(name(), 16)).putFloat(random.nextFloat());
      row.put(name()).put((byte) 0).put((byte) random.nextInt(4));
    });
    assertThat(types(proposal)).isEqualTo("u32 text(16) f32 text(until 0) u8");
  }

  @Test
  void fieldsAfterAnArrayDoNotShiftItsEntries() {
    Proposal proposal = propose(80, LITTLE_ENDIAN, (row, i) -> {
      int count = random.nextInt(1, 6);
      row.putShort((short) count);
      for (int entry = 0; entry < count; entry++) {
        row.putShort((short) random.nextInt(900)).putFloat(random.nextFloat(50));
      }
      row.putInt(70_000_000 + i * 300);
    });
    assertThat(proposal.parts()).map(Part::type).containsExactly("u16", "", "u32");
    assertThat(proposal.parts().get(1).members()).map(Part::type).containsExactly("u16", "f32");
  }

  @Test
  void whateverTheRecordsTheDraftReadsEveryByteOfEach() {
    for (int round = 0; round < 60; round++) {
      int[] shapes = random.ints(random.nextInt(1, 5), 0, 6).toArray();
      Proposal proposal = propose(random.nextInt(1, 40), ORDERS.get(round % 2), (row, i) -> {
        for (int shape : shapes) {
          byte[] name = random.nextInt(9) == 0 ? new byte[0] : name();
          switch (shape) {
            case 0 -> row.putInt(random.nextInt(1 << 20));
            case 1 -> row.put((byte) name.length).put(name);
            case 2 -> row.putInt(name.length).put(name);
            case 3 -> row.put(name).put((byte) 0);
            case 4 -> row.put((byte) (i % 4)).put(Arrays.copyOf(name, i % 4 * 3));
            default -> row.putShort((short) random.nextInt()).put(name);
          }
        }
      });
      for (int i = 0; i < proposal.samples().size(); i++) {
        int at = 0;
        for (Piece piece : proposal.split(i)) {
          assertThat(piece.offset()).as("round %d", round).isEqualTo(at);
          at += piece.length();
        }
        assertThat(at)
            .as("round %d", round)
            .isEqualTo(proposal.samples().get(i).packet().body().length);
      }
    }
  }

  @Test
  void flagsAreFoundInAByte() {
    Proposal proposal = propose(
        100, LITTLE_ENDIAN, (row, i) -> row.putInt(i).put((byte) (random.nextInt() & 0x85)));
    assertThat(types(proposal)).isEqualTo("u32 bits(1) bits(1) bits(1) bits(4) bits(1)");
    assertThat(WireDraft.file(List.of(proposal))).containsPattern("unknown4Bit7: .* a boolean");
  }

  @Test
  void packedNumbersAreFoundAndTheirDraftReadsThem() {
    for (ByteOrder order : ORDERS) {
      Proposal proposal = propose(200, order, (row, i) -> {
        int x = i == 0 ? 77 : random.nextInt(600);
        int y = i == 0 ? 300 : random.nextInt(1500);
        row.putInt(x | y << 11 | (i + 9) << 23).putInt(5000 + i);
      });
      List<Long> values = order == BIG_ENDIAN ? List.of(9L, 300L, 77L) : List.of(77L, 300L, 9L);
      assertThat(proposal.split(0)).hasSize(2).startsWith(new Piece("bits", 0, 4, values));
    }
  }

  @Test
  void plainNumbersAndNoiseHaveNoBitFields() {
    int[] ids = random.ints(6).toArray();
    for (int count : new int[] {12, 60, 500}) {
      Proposal proposal = propose(
          count,
          LITTLE_ENDIAN,
          (row, i) -> row.putInt(i * 400)
              .putInt(ids[random.nextInt(ids.length)])
              .putShort((short) (random.nextInt(300) * 20))
              .put((byte) (random.nextInt(20) * 4))
              .put((byte) ('a' + random.nextInt(26)))
              .putFloat(random.nextFloat(-50, 50))
              .putLong(random.nextLong()));
      assertThat(types(proposal)).doesNotContain("bits");
    }
  }
}
