package dev.wirelore.cli;

/** A command whose arguments have been parsed. */
interface Action {
  void run(Terminal terminal);
}
