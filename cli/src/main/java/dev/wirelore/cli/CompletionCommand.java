package dev.wirelore.cli;

import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Prints a completion script for bash and zsh.",
    footer = {"%nExample:", "  source <(wirelore completion)"})
final class CompletionCommand implements Action {
  @Override
  public void run(Terminal terminal) {
    terminal.println(picocli.AutoComplete.bash("wirelore", Wirelore.commandLine(terminal, "")));
  }
}
