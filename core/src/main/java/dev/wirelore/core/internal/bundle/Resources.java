package dev.wirelore.core.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.WireSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Text files that a module carries in its jar. */
public final class Resources {
  /** Opens a path in a game's module. Asking its class instead would search the whole JDK first. */
  @FunctionalInterface
  public interface Opener {
    @Nullable
    InputStream open(String path) throws IOException;
  }

  private Resources() {}

  /** Takes a stream that the owning module has opened, since no other module may open it. */
  public static String text(@Nullable InputStream resource) {
    try (InputStream in = Objects.requireNonNull(resource, "a bundled file is missing")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The {@code .wire} files of one game: those that {@code wire/files.txt} beside its class lists. */
  public static List<WireSource> wire(Class<?> game, Opener module) {
    String folder = game.getPackageName().replace('.', '/') + "/wire/";
    var sources = new ArrayList<WireSource>();
    try {
      for (String name : text(module.open(folder + "files.txt")).split("\n")) {
        sources.add(new WireSource(name.strip(), text(module.open(folder + name.strip()))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(sources);
  }
}
