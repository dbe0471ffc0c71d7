package dev.wirelore.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The .NET SDK. It leaves no server running, and reaches for no package. */
final class Dotnet {
  private Dotnet() {}

  /** Builds the project in a folder as a program, and returns its assembly. */
  static Path build(Path project, String... options) throws IOException, InterruptedException {
    Path output = project.resolve("bin");
    var command = new ArrayList<Object>(List.of(
        "build",
        project,
        "--disable-build-servers",
        "-warnaserror",
        "-o",
        output,
        "-p:OutputType=Exe",
        "-p:AssemblyName=Made",
        "-p:RunAnalyzers=false",
        "-p:DebugType=none",
        "-p:UseAppHost=false",
        "-p:ProduceReferenceAssembly=false"));
    command.addAll(List.of(options));
    run(command.toArray());
    return output.resolve("Made.dll");
  }

  static String run(Object... arguments) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(
        Stream.concat(Stream.of(Outside.program("dotnet")), Arrays.stream(arguments))
            .map(String::valueOf)
            .toList());
    // The last two settings make the compiler quicker on a machine with few cores.
    builder
        .environment()
        .putAll(Map.of(
            "DOTNET_CLI_TELEMETRY_OPTOUT",
            "1",
            "DOTNET_NOLOGO",
            "1",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT",
            "1",
            "DOTNET_TieredPGO",
            "0",
            "DOTNET_gcServer",
            "0"));
    Process process = builder.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor())
        .withFailMessage(
            () -> printed.lines().distinct().limit(40).collect(Collectors.joining("\n")))
        .isZero();
    return printed;
  }
}
