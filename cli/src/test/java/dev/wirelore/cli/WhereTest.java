package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhereTest {
  private static Run where(String filter) {
    return Run.decode("--where", filter, Outside.ROOT.resolve("examples/conquer.pcap"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "fields.character =~ [1000001, 5]; fields.character == 1000001",
        "fields.character =~ {1000001, 5}; fields.character == 1000001",
        "fields.character =~ [1000001, 5000000000]; fields.character == 1000001",
        "fields.character =~ [1000001, 'five', 0.5]; fields.character == 1000001",
        "fields.character =~ (1000001 .. 1000001); fields.character == 1000001",
        "id == 10005 && fields.mode !~ [0, 7]; id == 10005 && fields.mode != 0",
        "n =~ [1, 3]; n == 1 || n == 3",
        "name =~ ['MsgWalk', 'Msg(']; name == 'MsgWalk'",
        "name =~ 'Msg(' + 'Walk)'; name == 'MsgWalk'",
        "name =~ 'Msg\\w+k'; name == 'MsgWalk' || name == 'MsgTalk'"
      })
  void listsAndPatternsMatchAsComparisonsDo(String filter, String comparisons) {
    assertThat(where(filter).out()).isNotEmpty().isEqualTo(where(comparisons).out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"name =~ \"Msg(\"", "name !~ '[a'", "id > 0 && name=~'*Walk'"})
  void refusesABrokenPattern(String filter) {
    Run run = where(filter);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("pattern at column", "no regular expression");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"abs(id) > 0; calls 'abs'", "id =~ {{{{{{{{{{{{{{{{{{{{1; over the limit of 4"})
  void refusesWhatWouldMatchNothingOrNeverEnd(String filter, String cause) {
    Run run = where(filter);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }

  @Test
  void warnsOnceOfAFieldThatNoLayoutHas() {
    Run run = where("fields.charcter == 1");
    assertThat(run.status()).isZero();
    assertThat(run.err()).containsOnlyOnce("did you mean fields.character?");
    assertThat(where("fields.character == 1").err()).doesNotContain("warning");
  }

  @Test
  void anOperatorInQuotesStartsNoPattern() {
    assertThat(where("name != \"=~ '('\"").status()).isZero();
  }
}
