package dev.wirelore.cli;

import dev.wirelore.analysis.names.NameFiles;
import dev.wirelore.capture.Filter;
import dev.wirelore.core.InputException;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.choice.Dialects;
import dev.wirelore.core.internal.text.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments that say how packets are opened and shown, wherever they come from. */
final class PacketArguments {
  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "A filter, such as: name == \"MsgWalk\" && fields.character == 1712169")
  @Nullable
  String where;

  @Option(
      names = "--key",
      paramLabel = "HEX",
      description = "A session key that you hold. May be repeated.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--opening-key",
      paramLabel = "TEXT",
      description = "A private Conquer server's own key for the key exchange.")
  @Nullable
  String openingKey;

  @Option(names = "--show-secrets", description = "Do not mask passwords, tickets and keys.")
  boolean showSecrets;

  @Option(
      names = "--variant",
      paramLabel = "[MESSAGE=]NAME",
      description = "Pins a variant or dialect, for one message or for all. May be repeated.")
  List<String> variants = new ArrayList<>();

  @Option(
      names = "--names",
      paramLabel = "PATH",
      description =
          "A table of ids and names, such as items.csv, or a folder of them. May be repeated.")
  List<Path> names = new ArrayList<>();

  private @Nullable Map<String, Map<Long, String>> tables;
  private @Nullable Filter parsed;
  private final Set<String> warned = new HashSet<>();

  ReadOptions options(Terminal terminal) {
    ReadOptions options = layouts.options(terminal);
    variants.forEach(pin -> requireKnown(pin, options));
    if (tables == null) {
      tables = names.isEmpty() ? Map.of() : NameFiles.read(names, options, terminal::note);
    }
    return options
        .names(tables)
        .variants(variants)
        .showSecrets(showSecrets)
        .openingKey(openingKey)
        .keys(keys.stream().map(PacketArguments::key).toList());
  }

  private static void requireKnown(String pin, ReadOptions options) {
    var known = new TreeSet<String>();
    options.definitions().games().stream()
        .filter(options::allows)
        .forEach(game -> known.addAll(Dialects.choices(
            options.definitions().protocol(game.name()), options.patch(game), pin)));
    String wanted = Dialects.variantOf(pin);
    if (known.stream().noneMatch(wanted::equalsIgnoreCase)) {
      throw new InputException("--variant " + pin + ": "
          + (known.isEmpty()
              ? "no such message has variants"
              : "there is no such variant; " + Spelling.advice(wanted, known)));
    }
  }

  private static byte[] key(String typed) {
    String digits = typed.replaceAll("0[xX]|[\\s:,-]", "");
    if (!digits.matches("(\\p{XDigit}{2}){1,512}")) {
      throw new InputException("--key takes pairs of hex digits");
    }
    return HexFormat.of().parseHex(digits);
  }

  /** A new test for {@code --where}. Each thread needs its own. */
  synchronized Predicate<Reading> filter() {
    if (where == null) {
      return reading -> true;
    }
    parsed = parsed == null ? Filter.parse(where) : parsed.copy();
    return parsed;
  }

  /** Says, once, what in {@code --where} can match nothing in the patches that were read. */
  synchronized void warnOfFilter(Consumer<String> notes) {
    if (parsed != null) {
      parsed.warnings().stream()
          .filter(warned::add)
          .forEach(warning -> notes.accept("warning: " + warning));
    }
  }

  /** Passes on the readings that {@code --where} lets through. */
  Consumer<Reading> filtered(Consumer<Reading> each) {
    Predicate<Reading> filter = filter();
    return reading -> {
      if (filter.test(reading)) {
        each.accept(reading);
      }
    };
  }
}
