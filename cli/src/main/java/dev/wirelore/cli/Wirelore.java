package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The list of commands. */
@Command(
    name = "wirelore",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    versionProvider = Wirelore.Version.class,
    description = "Reads and writes the packets of classic online games.",
    footer = {"%nExample:", "  wirelore decode examples/conquer.txt"})
final class Wirelore {
  private static final List<Class<?>> COMMANDS = List.of(
      DecodeCommand.class,
      EncodeCommand.class,
      CheckCommand.class,
      StatsCommand.class,
      EntitiesCommand.class,
      ScoutCommand.class,
      DiffCommand.class,
      GenCommand.class,
      ProxyCommand.class,
      RedactCommand.class,
      ServeCommand.class,
      CompletionCommand.class,
      ListCommand.class,
      ShowCommand.class,
      Vl64Command.class,
      B64Command.class);

  /** Reflecting on every command would slow start-up, so only the one that was asked for is loaded. */
  static CommandLine commandLine(Terminal terminal, String asked) {
    var line = new CommandLine(new Wirelore());
    List<Class<?>> named = COMMANDS.stream()
        .filter(command -> command.getSimpleName().equalsIgnoreCase(asked + "Command"))
        .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    // Habbo packets start with "@", which must not be taken for a file of arguments.
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setOut(new PrintWriter(new OutputStreamWriter(terminal.out(), UTF_8), true))
        .setErr(terminal.err())
        .setColorScheme(CommandLine.Help.defaultColorScheme(
            terminal.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"wirelore " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
