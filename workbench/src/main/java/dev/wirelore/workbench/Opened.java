package dev.wirelore.workbench;

import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Input that can be read again.
 *
 * @param warnings what scout said of each protocol that it drafted from this input, by its name
 */
record Opened(
    String title,
    ReadOptions options,
    Workbench.Source source,
    UnaryOperator<Interpreter.Listener> filter,
    Map<String, List<String>> warnings) {
  Opened(String title, ReadOptions options, Workbench.Source source) {
    this(title, options, source, UnaryOperator.identity(), Map.of());
  }

  void readInto(Session session, Layouts layouts) {
    ReadOptions present = layouts.present(options);
    var sink = new ForeignPorts(new Interpreter(present, filter.apply(session)));
    source.read(present, sink);
    session.foreignPorts = sink.list();
  }

  /** A game, patch or character set that was named for the input is not the drafted protocol's. */
  Opened withDrafted(String protocol, List<String> said) {
    var all = new HashMap<>(warnings);
    all.put(protocol, said);
    return new Opened(
        title, options.copy().game(null).patch((String) null).charset(null), source, filter, all);
  }
}
