package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NumberCommandsTest {
  @Test
  void theBattleBallStringSplitsAsPacketScoutSplitIt() {
    assertThat(Run.of("vl64", "decode", "IQAJPCSAIJPCHJHJXKDX]BIIJQAPCRE").out())
        .startsWith("# I = 1\n# QA = 5\n")
        .contains("# XKD = 1068\n# X]B = 628")
        .endsWith("I-QA-J-PC-SA-I-J-PC-H-J-H-J-XKD-X]B-I-I-J-QA-PC-RE\n");
  }

  @Test
  void numbersEncode() {
    assertThat(Run.of("vl64", "encode", "10", "39", "843", "-1", "8123732").out())
        .isEqualTo("RBSI[RCMhUuoG\n");
    assertThat(Run.of("b64", "encode", "244").out()
            + Run.of("b64", "decode", "@BK").out())
        .isEqualTo("Ct\n# @BK = 139\n@BK\n");
    assertThat(Run.of("b64", "encode", "4096").status()).isEqualTo(2);
  }

  @Test
  void aBrokenNumberIsReportedWithItsPlace() {
    Run run = Run.of("vl64", "decode", "QA@X");
    assertThat(run.out()).startsWith("# QA = 5");
    assertThat(run.status() + run.err())
        .startsWith("1")
        .contains("offset 2", "cannot start a VL64");
  }

  @Test
  void theLessonAddsUp() {
    assertThat(Run.of("vl64", "explain", "843").out())
        .contains("01 011 0 11", "3 + 18 x 4 + 3 x 256 = 843");
  }
}
