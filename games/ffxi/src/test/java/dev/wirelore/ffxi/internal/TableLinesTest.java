package dev.wirelore.ffxi.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Typos;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TableLinesTest {
  private static final String ALPHABET = " \t|-09afAFgP[]:\u00e9\u0130\u0660";
  private static final List<String> LINES = List.of(
      "[2019-02-12 12:20:21] Outgoing packet 0x015:",
      "[2019-02-12 12:20:21] Incoming packet 0x00E (Injected):",
      "[12:20:21] Packet 0x00E",
      "        | NPC ID: 17",
      "    - Packet 0x028",
      "        |  0  1  2  3  4  5  6  7  8  9  A  B  C  D  E  F      | 0123456789ABCDEF",
      "    -----------------------------------------------------  ----------------------",
      "      0 | 15 10 45 02 B7 63 6F 42 BD 98 2F 3F E0 4B 00 C2    0 | ..E..coB../?.K..",
      "     1A | 00 00 01 00 f6 00 00 00 -- -- -- -- -- -- -- --   1A | ........--------",
      "100 | 00 00 01 00 f6 00 00 00 00 00 01 00 f6 00 00 00 11");

  private static String cells(TableRow row, boolean read) {
    return read ? row.index + " " + HexFormat.of().formatHex(row.bytes, 0, row.length) : "no row";
  }

  @Test
  void dashesStandForBytesThatThePacketDoesNotHave() {
    var row = new TableRow();
    assertThat(cells(row, row.read(LINES.get(8)))).isEqualTo("26 00000100f6000000");
  }

  @Test
  void theFastPathsAgreeWithThePatternsOnCleanCutAndDamagedLines() {
    var random = new Random(1);
    var row = new TableRow();
    for (int i = 0; i < 50_000; i++) {
      String line = Typos.in(LINES.get(i % LINES.size()), ALPHABET, random);
      assertThat(cells(row, row.read(line))).as(line).isEqualTo(cells(row, row.readAny(line)));
      assertThat(TableTitle.read(line)).as(line).isEqualTo(TableTitle.readAny(line));
    }
  }
}
