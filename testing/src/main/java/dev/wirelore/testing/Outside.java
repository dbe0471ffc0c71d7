package dev.wirelore.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What tests need from outside the repository. Without it they skip, except under {@code .ci/run}. */
public final class Outside {
  public static final Path ROOT = Path.of(System.getProperty("wirelore.root"));

  private Outside() {}

  public static void require(boolean present, String what) {
    assertThat(present || System.getenv("WIRELORE_STRICT") == null)
        .as("%s is needed", what)
        .isTrue();
    if (!present) {
      System.err.println("SKIPPED: this test needs " + what);
    }
    Assumptions.assumeTrue(present, "needs " + what);
  }

  /** A third-party file, kept in a folder named shared beside the checkout. */
  public static Path shared(String path) {
    Path file = ROOT.resolveSibling("shared").resolve(path);
    require(Files.exists(file), "../shared/" + path);
    return file;
  }

  public static JsonNode vectors(String game) {
    return Records.parse(String.join("\n", lines(shared("games/" + game + "/vectors.json"))));
  }

  public static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rows of a table, without its comments and headings. */
  public static List<String[]> table(String path) {
    return lines(shared(path)).stream()
        .filter(line -> !line.startsWith("#"))
        .skip(1)
        .map(line -> line.split("\t", -1))
        .toList();
  }

  public static Path program(String name) {
    Optional<Path> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
    require(found.isPresent(), name);
    return found.orElseThrow();
  }

  /** Runs a program, and returns what it printed. */
  public static String run(String name, Object... args) throws IOException, InterruptedException {
    List<String> command = Stream.concat(Stream.of(program(name)), Arrays.stream(args))
        .map(String::valueOf)
        .toList();
    Process process = new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s", command).isZero();
    return out;
  }
}
