package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsLaunchTest {
  @TempDir
  Path folder;

  @Test
  void quotesAndBackslashesFollowTheCRuntime() {
    assertThat(WindowsArguments.split("\"a b c\" d\te")).containsExactly("a b c", "d", "e");
    assertThat(WindowsArguments.split("\"ab\\\"c\" \"\\\\\" d"))
        .containsExactly("ab\"c", "\\", "d");
    assertThat(WindowsArguments.split("a\\\\\\b d\"e f\"g h"))
        .containsExactly("a\\\\\\b", "de fg", "h");
    assertThat(WindowsArguments.split("a\\\\\\\"b c d")).containsExactly("a\\\"b", "c", "d");
    assertThat(WindowsArguments.split("a\\\\\\\\\"b c\" d e"))
        .containsExactly("a\\\\b c", "d", "e");
    assertThat(WindowsArguments.split("a\"b\"\" c d")).containsExactly("ab\" c d");
    assertThat(WindowsArguments.split("  \"\" 你好!  ")).containsExactly("", "你好!");
    assertThat(WindowsArguments.split(" ")).isEmpty();
  }

  @Test
  void anyArgumentsComeBackFromTheirQuotedForm() {
    var random = new Random(14);
    for (int round = 0; round < 2000; round++) {
      String[] arguments = Stream.generate(() -> random
              .ints(random.nextInt(7), 0, 7)
              .mapToObj(i -> "a \t\"\\*界".substring(i, i + 1))
              .collect(Collectors.joining()))
          .limit(3)
          .toArray(String[]::new);
      String line = Stream.of(arguments)
          .map(text -> '"' + text.replaceAll("(\\\\+)(\"|$)", "$1$1$2").replace("\"", "\"\"") + '"')
          .collect(Collectors.joining(" "));
      assertThat(WindowsArguments.split(line)).as(line).containsExactly(arguments);
    }
  }

  @Test
  void onlyWildcardsOutsideQuotesThatMatchAreExpanded() throws IOException {
    for (String name : new String[] {"B.LOG", "a.log", "c.txt"}) {
      Files.createFile(folder.resolve(name));
    }
    String in = folder + "/";
    assertThat(WindowsArguments.split("\"%s\"*.log \"%s*.log\" \"%s\"?.pcap".replace("%s", in)))
        .containsExactly(in + "a.log", in + "B.LOG", in + "*.log", in + "?.pcap");
  }

  @ParameterizedTest
  @CsvSource({
    "pom.xml, true",
    "games/one/pom.xml, true",
    "games/one/src/main/resources/walk.wire, true",
    "core/src/test/java/WalkTest.java, false",
    "core/target/src/main/Walk.java, false",
    "docs/main/page.md, false"
  })
  void aCheckoutIsStaleOnceASourceOfTheJarChanges(String name, boolean stale) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setLastModifiedTime(Files.createFile(file), FileTime.fromMillis(20_000));
    assertThat(StaleCheck.changedSince(folder.toFile(), 10_000)).isEqualTo(stale);
    assertThat(StaleCheck.changedSince(folder.toFile(), 20_000)).isFalse();
  }

  @Test
  void theClassicWindowsConsoleGetsNoColourCodes() {
    assertThat(Terminal.showsColour("Windows 10", Map.of())).isFalse();
    assertThat(Terminal.showsColour("Windows 11", Map.of("WT_SESSION", "1"))).isTrue();
    assertThat(Terminal.showsColour("Windows 11", Map.of("WT_SESSION", "1", "NO_COLOR", "1")))
        .isFalse();
    assertThat(Terminal.showsColour("Linux", Map.of())).isTrue();
  }
}
