package dev.wirelore.cli;

import dev.wirelore.core.InputException;
import dev.wirelore.core.WireException;
import dev.wirelore.core.io.PacketException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import picocli.CommandLine;

/** Starts the command, and turns every failure into a message and an exit status. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // picocli would otherwise spend part of the start-up looking for Groovy, SQL and date classes.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    String handedOver = args.length == 0 ? System.getenv(WindowsArguments.VARIABLE) : null;
    System.exit(
        run(handedOver == null ? args : WindowsArguments.split(handedOver), Terminal.system()));
  }

  static int run(String[] args, Terminal terminal) {
    try {
      int status = execute(args, terminal);
      terminal.flush();
      return status;
    } catch (Terminal.OutputFailure e) {
      // A reader such as `head` has seen enough.
      if (e.isClosedPipe()) {
        return 0;
      }
      terminal.error("cannot write the output: " + e.getMessage());
      return Terminal.UNUSABLE;
    }
  }

  private static int execute(String[] args, Terminal terminal) {
    try {
      Action usual = UsualArguments.decode(args);
      return usual != null ? perform(usual, terminal) : parseAndPerform(args, terminal);
    } catch (WireException e) {
      terminal.report(e);
    } catch (InputException | PacketException | InvalidPathException | UncheckedIOException e) {
      terminal.error(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      terminal.error("out of memory; give Java more with JAVA_OPTS=-Xmx4g");
    }
    return Terminal.UNUSABLE;
  }

  private static int parseAndPerform(String[] args, Terminal terminal) {
    CommandLine line = Wirelore.commandLine(terminal, args.length == 0 ? "" : args[0]);
    try {
      CommandLine.ParseResult parsed = line.parseArgs(args);
      Integer helped = CommandLine.executeHelpRequest(parsed);
      if (helped != null) {
        return helped;
      }
      List<CommandLine> chain = parsed.asCommandLineList();
      CommandLine chosen = chain.get(chain.size() - 1);
      if (chosen.getCommand() instanceof Action action) {
        return perform(action, terminal);
      }
      chosen.usage(chosen.getErr());
    } catch (CommandLine.ParameterException e) {
      terminal.error(String.valueOf(e.getMessage()));
      CommandLine.UnmatchedArgumentException.printSuggestions(e, line.getErr());
      terminal.note("see '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'");
    }
    return Terminal.UNUSABLE;
  }

  private static int perform(Action action, Terminal terminal) {
    action.run(terminal);
    return terminal.status();
  }
}
