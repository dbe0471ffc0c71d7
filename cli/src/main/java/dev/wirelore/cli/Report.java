package dev.wirelore.cli;

import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Reading;
import java.util.function.Consumer;

/** Passes readings to a command, and what the readers say to the terminal. */
record Report(Terminal terminal, Consumer<Reading> each, Runnable onFlush)
    implements Interpreter.Listener {
  @Override
  public void reading(Reading reading) {
    each.accept(reading);
  }

  @Override
  public void problem(Origin origin, String message) {
    terminal.problem(origin.place(), message);
  }

  @Override
  public void note(String message) {
    terminal.note(message);
  }

  @Override
  public void flush() {
    terminal.progress().clear();
    onFlush.run();
  }

  @Override
  public void progress(long bytesRead, long size) {
    terminal.progress().show(bytesRead, size);
  }
}
