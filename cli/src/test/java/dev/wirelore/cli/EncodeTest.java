package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EncodeTest {
  private static Run encode(String records) {
    return Run.withInput(records.replace('\'', '"'), "encode", "-");
  }

  @Test
  void aRecordNeedsOnlyItsNameAndFields() {
    assertThat(encode(
                "{'game':'conquer','patch':'5517','from':'server','name':'MsgWalk','fields':{'direction':114,'character':1712169,'mode':'walk','timestamp':88026498,'map':0}}")
            .out())
        .isEqualTo(DecodeTest.WALK_HEX + "\n");
  }

  @Test
  void aModeratorsBanHasEveryLengthAndItsHours() {
    String ban = "{\"game\":\"habbo\",\"patch\":\"v14\",\"from\":\"client\",\"id\":200,\"fields\":"
        + "{\"target\":0,\"action\":2,\"text\":\"a\",\"notes\":\"b\",\"subject\":\"Ben\"%s}}";
    Run whole = Run.withInput(
        ban.formatted(",\"hours\":2,\"banMachine\":true,\"banAddress\":false"),
        "encode",
        "--format",
        "text",
        "-");
    assertThat(whole.out() + whole.err()).isEqualTo("@@RCHHJ@Aa@Ab@CBenJIH\n");
    assertThat(Run.withInput(ban.formatted(""), "encode", "-").err())
        .contains("earlier release", "'hours' is missing");
  }

  @Test
  void aBadRecordSetsTheStatusAndTheOthersComeOut() {
    Run run = encode("{'game':'ffxi',}\n{'game':'habbo','from':'server','id':0}");
    assertThat(run.err()).contains("line 1", "not valid JSON");
    assertThat(run.out()).isEqualTo("404001\n");
    assertThat(run.status()).isOne();
  }
}
