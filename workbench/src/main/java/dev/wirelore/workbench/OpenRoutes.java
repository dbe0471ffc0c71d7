package dev.wirelore.workbench;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.limits.Limits;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which the page opens packets. */
record OpenRoutes(Api api, ReadOptions options, Layouts layouts, Uploads uploads) {
  private record Input(
      String name, Content content, @Nullable Path copy) {
    Input(String name, Content content) {
      this(name, content, null);
    }
  }

  /** It is opened again when layouts are saved. */
  @FunctionalInterface
  private interface Content {
    InputStream open() throws IOException;
  }

  void addTo(Map<String, Api.Handler> routes) {
    routes.put("upload", this::upload);
    routes.put("paste", context -> {
      byte[] pasted = context.bodyAsBytes();
      return open(
          chosen(context), List.of(new Input("paste", () -> new ByteArrayInputStream(pasted))));
    });
    routes.put("example", this::example);
  }

  private static Optional<String> hint(Context context, String name) {
    return Optional.of(Api.text(context, name).strip()).filter(text -> !text.isEmpty());
  }

  /** What the page says outranks the command line. */
  private ReadOptions chosen(Context context) {
    api.requireNotLive();
    ReadOptions chosen = options.copy().definitions(layouts.definitions());
    // A declared game belongs to its definitions, which the editor may have replaced since.
    Optional<String> started = Optional.ofNullable(options.game()).map(Game::name);
    Optional<String> game = hint(context, "game").or(() -> started);
    game.ifPresent(name -> chosen.game(chosen.definitions().game(name)));
    if (started.isPresent() && !game.equals(started)) {
      chosen.patch((String) null).charset(null);
    }
    hint(context, "from").map(Sender::named).ifPresent(chosen::sender);
    hint(context, "patch").ifPresent(chosen::patch);
    hint(context, "charset").ifPresent(chosen::charset);
    hint(context, "openingKey").ifPresent(chosen::openingKey);
    hint(context, "key").ifPresent(typed -> chosen.keys(List.of(key(typed))));
    hint(context, "port").ifPresent(typed -> chosen.ports(Set.of(port(typed))));
    return chosen;
  }

  private static byte[] key(String typed) {
    try {
      return HexFormat.of().parseHex(typed.replaceAll("0[xX]|[\\s:,-]", ""));
    } catch (IllegalArgumentException e) {
      throw new InputException("a session key is pairs of hex digits");
    }
  }

  static int port(String typed) {
    if (!typed.matches("\\d{1,5}") || Integer.parseInt(typed) > 0xFFFF) {
      throw new InputException("a port is a number from 0 to 65535, not '" + typed + "'");
    }
    return Integer.parseInt(typed);
  }

  /** Answers whether the packets on show were replaced. */
  private boolean open(ReadOptions first, List<Input> inputs) {
    String title = inputs.stream().map(Input::name).collect(Collectors.joining(", "));
    boolean opened =
        api.offer(new Opened(title, first, (chosen, sink) -> read(inputs, chosen, sink)));
    List<Path> copies =
        inputs.stream().map(Input::copy).filter(Objects::nonNull).toList();
    if (opened) {
      uploads.keepOnly(copies);
    } else {
      uploads.drop(copies);
    }
    return opened;
  }

  private void read(List<Input> inputs, ReadOptions chosen, PacketSink sink) {
    Game named = options.game();
    Game used = chosen.game();
    if (named != null && used != null && named.name().equals(used.name())) {
      sink.note("read as " + named.title()
          + ", the game that the workbench was started with; --game names another");
    }
    var reader = new PacketReader(chosen, sink);
    for (Input input : inputs) {
      try (InputStream in = input.content().open()) {
        reader.read(in, input.name());
      } catch (InputException e) {
        sink.problem(Origin.NONE, String.valueOf(e.getMessage()));
      } catch (IOException e) {
        sink.problem(Origin.of(input.name(), 0), String.valueOf(e.getMessage()));
      }
    }
  }

  /** Takes a form with any number of files, or one file as the body. */
  private Object upload(Context context) throws IOException {
    long length = context.req().getContentLengthLong();
    if (length < 0 || length > Limits.UPLOAD_BYTES) {
      throw new InputException("an upload must state its length, and is limited to "
          + (Limits.UPLOAD_BYTES >> 20) + " MiB; name a larger file on the command line");
    }
    ReadOptions chosen = chosen(context);
    if (!context.isMultipartFormData()) {
      return open(chosen, List.of(kept(Api.text(context, "name"), context.bodyInputStream())));
    }
    var inputs = new ArrayList<Input>();
    for (UploadedFile file : context.uploadedFiles()) {
      try (InputStream content = file.content()) {
        inputs.add(kept(file.filename(), content));
      }
    }
    return open(chosen, inputs);
  }

  /** The reading outlasts the request, so it needs a copy. */
  private Input kept(String name, InputStream content) throws IOException {
    Path copy = uploads.keep(content);
    return new Input(name, () -> Files.newInputStream(copy), copy);
  }

  private Object example(Context context) {
    String game = Games.named(Api.text(context, "game")).name();
    String file = Stream.of(".pcap", ".log", ".txt")
        .map(ending -> game + ending)
        .filter(name -> Api.class.getResource("examples/" + name) != null)
        .findFirst()
        .orElseThrow(() -> new InputException("there is no example of " + game));
    return open(
        chosen(context),
        List.of(new Input(
            file,
            () -> Objects.requireNonNull(Api.class.getResourceAsStream("examples/" + file)))));
  }
}
