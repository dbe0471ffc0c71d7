package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualArgumentsTest {
  private static final List<String> OPTIONS =
      List.of("--game", "--patch", "--from", "--where", "--hex", "--text", "--format", "--", "-h");
  private static final List<String> VALUES = List.of(
      "jsonl", "csv", "text", "decode", "@XH[2]", "a, b", "\"q\"", " x=1 ", "${env:HOME}", "-", "");

  @Test
  void whateverItTakesPicocliReadsAlike() {
    var random = new Random(6);
    OutputStream nowhere = OutputStream.nullOutputStream();
    var terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere, false);
    int taken = 0;
    for (int round = 0; round < 600; round++) {
      var words = new ArrayList<>(List.of("decode"));
      for (int left = random.nextInt(5); left > 0; left--) {
        if (random.nextInt(4) > 0) {
          words.add(OPTIONS.get(random.nextInt(OPTIONS.size())));
        }
        words.add(VALUES.get(random.nextInt(VALUES.size())));
      }
      String[] args = words.toArray(String[]::new);
      DecodeCommand usual = UsualArguments.decode(args);
      if (usual != null) {
        taken++;
        Object parsed = Wirelore.commandLine(terminal, "decode")
            .parseArgs(args)
            .subcommand()
            .commandSpec()
            .userObject();
        assertThat(usual).as("%s", words).usingRecursiveComparison().isEqualTo(parsed);
      }
    }
    assertThat(taken).isGreaterThan(100);
  }
}
