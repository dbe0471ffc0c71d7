package dev.wirelore.testing;

import dev.wirelore.core.Games;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A file of real packets in the shared data, with what must be said to read it. Secrets are shown. */
public record PacketFile(Path path, ReadOptions options) {
  public static List<PacketFile> all() {
    var files = new ArrayList<PacketFile>();
    named("games/ffxi/data/expected.tsv")
        .forEach(name -> files.add(of("games/ffxi/data/" + name, new ReadOptions())));
    named("games/conquer/expected.tsv")
        .forEach(name -> files.add(
            of("games/conquer/data/" + name, new ReadOptions().game(Games.named("conquer")))));
    Outside.table("games/habbo/data/expected.tsv").forEach(row -> files.add(habbo(row)));
    return files;
  }

  /** The file that a row of Habbo's table of expected packets is about. */
  public static PacketFile habbo(String[] row) {
    var options = new ReadOptions();
    if (row[1].contains("bare body")) {
      options
          .game(Games.named("habbo"))
          .patch("origins")
          .sender(Sender.SERVER)
          .id(Integer.parseInt(row[4].substring(4)));
    }
    return of("games/habbo/data/" + row[0], options);
  }

  private static Stream<String> named(String table) {
    return Outside.table(table).stream().map(row -> row[0]).distinct();
  }

  private static PacketFile of(String path, ReadOptions options) {
    return new PacketFile(Outside.shared(path), options.showSecrets(true));
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
