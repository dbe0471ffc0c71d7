package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each page of the manual. A block marked {@code file=NAME} is saved. In a {@code console} block, each command is run,
 * and must print the lines below it in their order. The folder {@code logs} holds FFXI's real logs.
 */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile(
      "^```(\\w+)(?: file=(\\S+))?\\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");

  @TempDir
  Path home;

  static List<String> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Outside.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md"),
              docs.map(page -> "docs/" + page.getFileName())
                  .filter(page -> page.endsWith(".md"))
                  .sorted())
          .toList();
    }
  }

  /** The real launcher, with a jar that points to the classes under test. */
  private void install() throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" ")));
    for (Path folder : List.of(home, Files.createDirectories(home.resolve("cli/target")))) {
      new JarOutputStream(Files.newOutputStream(folder.resolve("wirelore.jar")), manifest).close();
    }
    Files.copy(
        Outside.ROOT.resolve("wirelore"),
        home.resolve("wirelore"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Path examples = Files.createDirectory(home.resolve("examples"));
    try (Stream<Path> files = Files.list(Outside.ROOT.resolve("examples"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, examples.resolve(file.getFileName()));
      }
    }
  }

  private void run(String command, List<String> shown) throws Exception {
    if (command.contains(" logs/") && !Files.exists(home.resolve("logs"))) {
      Files.createSymbolicLink(home.resolve("logs"), Outside.shared("games/ffxi/data"));
    }
    if (command.startsWith(DuckDb.COMMAND)) {
      assertThat(DuckDb.run(command, home)).as(command).containsSubsequence(shown);
      return;
    }
    Process process = new ProcessBuilder(
            Outside.program("bash").toString(), "-o", "pipefail", "-c", command)
        .directory(home.toFile())
        .redirectErrorStream(true)
        .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s\n%s", command, printed).isZero();
    if (!shown.isEmpty()) {
      assertThat(printed.lines()).as(command).containsSubsequence(shown);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsPrintWhatThePageShows(String page) throws Exception {
    Outside.program("bash");
    install();
    for (Matcher block = BLOCK.matcher(Files.readString(Outside.ROOT.resolve(page)));
        block.find(); ) {
      if (block.group(2) != null) {
        Path file = Files.writeString(home.resolve(block.group(2)), block.group(3));
        if (block.group(1).equals("wire")) {
          assertThat(Run.of("check", file.toString()).status() == 0)
              .as("%s is valid", file)
              .isEqualTo(!file.endsWith("wrong.wire"));
        }
      } else if (block.group(1).equals("console")) {
        for (String step : block.group(3).substring(2).split("(?m)^\\$ ")) {
          run(
              step.lines().findFirst().orElseThrow(),
              step.lines().skip(1).filter(line -> !line.equals("…")).toList());
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(String page) throws IOException {
    Path file = Outside.ROOT.resolve(page);
    for (Matcher link = LINK.matcher(Files.readString(file)); link.find(); ) {
      Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(Outside.lines(target).stream()
                .filter(line -> line.startsWith("#"))
                .map(line ->
                    line.replaceAll("^#+ |[,#.]", "").replace(' ', '-').toLowerCase(Locale.ROOT)))
            .contains(link.group(2));
      }
    }
  }
}
