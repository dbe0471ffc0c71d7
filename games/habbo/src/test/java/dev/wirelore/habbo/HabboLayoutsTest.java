package dev.wirelore.habbo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.spi.LogFormat;
import dev.wirelore.testing.Readings;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Packets as working servers and clients build them. */
class HabboLayoutsTest {
  private static List<Reading> pasted(ReadOptions options, String line) {
    return Readings.of(options, context -> {
      LogFormat.Lines lines = context.game().logFormats().stream()
          .filter(format -> format.lastResort() || format.recognises(List.of(line)))
          .findFirst()
          .orElseThrow()
          .open(context);
      lines.line(line, 1);
      lines.finish();
    });
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      r31     | server | {h:229}{i:1}{s:"ADM"}{i:1}{i:1}{s:"ADM"}                          | 1 ADM 1 1 ADM
      origins | server | {h:34}{i:1}{i:0}{i:3}{i:4}{s:"0.0"}{i:2}{i:2}{s:"/mv 3,5,0.0/"}   | 1 0 3 4 0.0 2 2
      origins | client | Outgoing[90] -> AZTAKPAH                                          | -4 3 4 0
      origins | server | Incoming[93] -> A[93]4[2]RBchair[2]KPAIIH0.0[2]0,0,0[2][2]H1[2]HMM | 4 10 chair 3 4
      v14     | server | CtJHIHQCPAJHMHJSFQBHRAHMHHJHHIH                                   | 1 0 13 2 27 9
      """)
  void habboPacketsGiveTheirValuesInOrder(String patch, String from, String text, String values) {
    assertThat(Readings.leaves(Readings.sure(pasted(Readings.options("habbo", patch, from), text))))
        .containsSubsequence(values.split(" "));
  }
}
