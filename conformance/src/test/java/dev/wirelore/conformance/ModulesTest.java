package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The arrows in docs/architecture.md. */
class ModulesTest {
  private static final Pattern REQUIRES =
      Pattern.compile("requires (?:\\w+ )*dev\\.wirelore\\.(\\w+)");

  /** What only a module's tests depend on does not count. */
  private static final Pattern ARTIFACT = Pattern.compile(
      "<dependency>\\s*<groupId>dev.wirelore</groupId>\\s*<artifactId>wirelore-(\\w+)"
          + "</artifactId>\\s*<version>[^<]*</version>(?!\\s*<scope>test<)");

  private static List<String> all(Pattern pattern, Path file) throws IOException {
    return Files.exists(file)
        ? pattern
            .matcher(Files.readString(file))
            .results()
            .map(match -> match.group(1))
            .toList()
        : List.of();
  }

  @ParameterizedTest
  @CsvSource({
    "core,''",
    "testing,core",
    "conformance,''",
    "games/ffxi,core",
    "games/conquer,core",
    "games/habbo,core",
    "games/raw,core",
    "capture,core",
    "scout,core",
    "codegen,core",
    "netty,core",
    "maven-plugin,core codegen",
    "analysis,core",
    "workbench,core capture analysis scout"
  })
  void aModuleDependsOnlyOnThoseBelowIt(String folder, String allowed) throws IOException {
    Path module = Outside.ROOT.resolve(folder);
    List<String> artifacts = all(ARTIFACT, module.resolve("pom.xml"));
    assertThat(artifacts.isEmpty()).isEqualTo(allowed.isEmpty());
    assertThat(artifacts).isSubsetOf(allowed.split(" "));
    assertThat(all(REQUIRES, module.resolve("src/main/java/module-info.java")))
        .isSubsetOf(allowed.split(" "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "core",
        "capture",
        "analysis",
        "scout",
        "codegen",
        "netty",
        "maven-plugin",
        "workbench"
      })
  void onlyAGameKnowsItsName(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(Outside.ROOT.resolve(folder).resolve("src/main/java"))) {
      assertThat(files
              .filter(Files::isRegularFile)
              .flatMap(file -> Outside.lines(file).stream())
              .filter(line -> !line.matches("\\s*(/?\\*|//).*")))
          .isNotEmpty()
          .noneMatch(line -> line.matches("(?i).*\"(ffxi|conquer|habbo)\\b.*"));
    }
  }

  @Test
  void theCommandShipsNoTestSupport() throws IOException {
    assertThat(all(ARTIFACT, Outside.ROOT.resolve("cli/pom.xml")))
        .contains("core")
        .doesNotContain("testing", "conformance");
  }
}
