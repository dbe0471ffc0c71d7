package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.conquer.v5517.MsgQuiz;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** MsgQuiz was released with strings in every packet. They have since moved into a branch, beside a new field. */
@SuppressWarnings("deprecation")
class ReleasedConstructorsTest {
  private static final List<Integer> PARAMETERS = Collections.nCopies(7, 0);

  @Test
  void aNewFieldInTheSameBranchIsZero() {
    assertThat(HexFormat.of().formatHex(new MsgQuiz(2, PARAMETERS, List.of("a")).toBody()))
        .isEqualTo("0200" + "00".repeat(18) + "010161");
  }

  @Test
  void onlyABlankPassesForNoValueInTheBranchThatIsNotTaken() {
    MsgQuiz.Builder scores = new MsgQuiz(4, PARAMETERS, List.of()).toBuilder().scores(List.of());
    assertThat(scores.build().toBody()).hasSize(20);
    assertThatThrownBy(scores.strings(List.of("a")).build()::toBody)
        .hasMessage("MsgQuiz.strings has a value, but its branch is not taken");
  }
}
