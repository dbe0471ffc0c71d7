package dev.wirelore.core.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.WireSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Text files that a module carries in its jar. */
public final class Resources {
  private Resources() {}

  /** Takes a stream that the owning module has opened, since no other module may open it. */
  public static String text(@Nullable InputStream resource) {
    try (InputStream in = Objects.requireNonNull(resource, "a bundled file is missing")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The {@code .wire} files of one game: those that its {@code wire/files.txt} lists. */
  public static List<WireSource> wire(Function<String, @Nullable InputStream> open) {
    return text(open.apply("wire/files.txt"))
        .lines()
        .map(name -> new WireSource(name, text(open.apply("wire/" + name))))
        .toList();
  }
}
