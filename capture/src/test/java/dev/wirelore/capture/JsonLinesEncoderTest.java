package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLinesEncoderTest {

  private static String edit(Decoded decoded, String from, String to) {
    return new Decoding().encode(decoded.out().replace(from, to)).out().strip();
  }

  private static Decoded encode(String records) {
    return new Decoding().encode(records.replace('\'', '"'));
  }

  @Test
  void countsAreWorkedOut() {
    assertThat(
            encode("{'game':'habbo','from':'server','id':138,'fields':{'idCount':9,'ids':[1,2]}}")
                .out())
        .isEqualTo("424a4a494a01\n");
  }

  @Test
  void anEditLeavesStaleBytesAndOddNumbersAlone() {
    assertThat(edit(
            new Decoding().game("ffxi").from("client").hex("b5080200 0000 686900 aabbccddeeff11"),
            "\"hi\"",
            "\"yo\""))
        .isEqualTo("b50802000000796f00aabbccddeeff11");
    assertThat(edit(new Decoding().text("@XQ@hi[2][1]"), "\"hi\"", "\"hey\""))
        .isEqualTo("405851406865790201");
  }

  @Test
  void aScrambledFieldIsScrambledAgain() {
    Decoded cast = new Decoding()
        .patch("5517")
        .hex(
            "2800fe03f02b550121ad1a006b8574185491ec48180000002c5d21c70000000000000000000000005451436c69656e74");
    assertThat(new Decoding().patch("5517").hex(edit(cast, ":600", ":601")).out())
        .contains("\"x\":601,\"y\":425", "\"skill\":8001");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'game':'conquer','patch':'5017','from':'client','id':1024,'fields':{'strength':256,'agility':0,'vitality':0,'spirit':0}|'strength': 256 does not fit 8 bits",
        "'game':'conquer','patch':'5017','from':'client','id':1024,'fields':{'strength':1.5}|needs a whole number",
        "'game':'conquer','patch':'5017','from':'client','id':1024,'fields':{'strength':1}|'agility' is missing",
        "'game':'conquer','from':'client','id':2080,'fields':{'action':0,'editsUsed':0,'editsAllowed':0,'name':'seventeen letters'}|takes 17 bytes",
        "'game':'habbo','from':'client','id':75,'fields':{'x':4096,'y':0}|does not fit 2 B64 bytes",
        "'game':'habbo','from':'server','id':24,'fields':{'roomIndex':0,'text':'a\\u0002b'}|holds byte 02",
        "'game':'habbo','from':'server','id':24,'fields':{'roomIndex':0,'text':'a\\u0001b'}|holds byte 01",
        "'game':'habbo','from':'server','id':24,'fields':{'roomIndex':0,'text':'€'}|cannot be written in ISO-8859-1",
        "'game':'habbo','from':'server','id':24,'fields':{'roomIndex':0,'text':'','txet':''}|did you mean text?",
        "'game':'ffxi','from':'client','id':21,'fields':{'x':1e39}|does not fit f32",
        "'game':'ffxi','from':'client','id':21,'fields':{'x':1,'y':2}|'z' before it is missing",
        "'game':'ffxi',|not valid JSON"
      })
  void whatDoesNotFitIsRefusedAndTheOtherRecordsComeOut(String record, String error) {
    Decoded run = encode("{" + record + "}\n{'game':'habbo','from':'server','id':0}");
    assertThat(run.err()).contains("line 1", error);
    assertThat(run.out()).isEqualTo("404001\n");
    assertThat(run.status()).isOne();
  }
}
