package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.Filter;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.limits.Limits;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page can ask for. */
final class Api {

  private static final int MOST_ROWS = 200;
  static final int MOST_SAMPLES = 2000;
  private final ReadOptions options;
  private final Layouts layouts;
  private volatile Session session = new Session("", false);
  private @Nullable Session live;
  private final Deque<Selection> selections = new ArrayDeque<>();

  /** Answers one request with a value to be sent as JSON. */
  @FunctionalInterface
  interface Handler {
    Object answer(Context context) throws IOException;
  }

  Api(ReadOptions options, Layouts layouts) {
    this.options = options;
    this.layouts = layouts;
  }

  Map<String, Handler> routes() {
    var routes = new HashMap<String, Handler>();
    routes.put("state", context -> state());
    routes.put("upload", this::upload);
    routes.put("paste", this::paste);
    routes.put("example", this::example);
    routes.put("view", context -> selection(context).summary());
    routes.put("rows", this::rows);
    routes.put("locate", context -> selection(context).rowOf(number(context, "n")));
    new PacketRoutes(this, layouts).addTo(routes);
    new LayoutRoutes(this, layouts).addTo(routes);
    return routes;
  }

  static String text(Context context, String name) {
    return Objects.requireNonNullElse(context.queryParam(name), "");
  }

  static int number(Context context, String name) {
    return Integer.parseInt(text(context, name));
  }

  private Object state() {
    Session open = session;
    // Read before the count, so that the last packets of a load are never missed.
    boolean growing = open.growing;
    return Json.object(
        "session",
        open.id,
        "revision",
        layouts.revision(),
        "title",
        open.title,
        "count",
        open.size(),
        "growing",
        growing,
        "notes",
        open.notes(),
        "files",
        layouts.names(open.games()),
        "games",
        layouts.definitions().games().stream().map(Game::name).toList(),
        "canSave",
        layouts.canSave(),
        "filterNames",
        Filter.NAMES);
  }

  Session session() {
    return session;
  }

  synchronized Session live() {
    if (live == null) {
      live = new Session("live from the proxy", true);
      // The proxy must never wait for the page.
      live.shown();
      session = live;
    }
    return live;
  }

  synchronized void load(String title, Consumer<Interpreter.Listener> reading) {
    if (live != null) {
      throw new InputException(
          "this workbench shows the proxy's packets; start another with wirelore serve");
    }
    session.replaced = true;
    selections.clear();
    var fresh = new Session(title, true);
    session = fresh;
    var loader = new Thread(() -> {
      try {
        reading.accept(fresh);
      } catch (InputException e) {
        fresh.note(e.getMessage());
      } finally {
        fresh.growing = false;
      }
    });
    loader.setDaemon(true);
    loader.start();
  }

  /** What the page says about game, patch and sender outranks the command line. */
  private Object open(Context context, String title, Consumer<PacketReader> reading) {
    ReadOptions chosen = options.copy().definitions(layouts.definitions());
    // A declared game belongs to its definitions, which the editor may have replaced since.
    Game named = options.game();
    if (!text(context, "game").isEmpty()) {
      chosen.game(chosen.definitions().game(text(context, "game")));
    } else if (named != null) {
      chosen.game(chosen.definitions().game(named.name()));
    }
    if (!text(context, "from").isEmpty()) {
      chosen.sender(Sender.named(text(context, "from")));
    }
    if (!text(context, "patch").isEmpty()) {
      chosen.patch(text(context, "patch"));
    }
    load(
        title,
        listener -> reading.accept(new PacketReader(chosen, new Interpreter(chosen, listener))));
    return true;
  }

  private Object upload(Context context) throws IOException {
    long length = context.req().getContentLengthLong();
    if (length < 0 || length > Limits.UPLOAD_BYTES) {
      throw new InputException("an upload must state its length, and is limited to "
          + (Limits.UPLOAD_BYTES >> 20) + " MiB; name a larger file on the command line");
    }
    Path copy = Files.createTempFile("wirelore", ".upload");
    try (OutputStream out = Files.newOutputStream(copy)) {
      context.bodyInputStream().transferTo(out);
    } catch (IOException e) {
      Files.delete(copy);
      throw e;
    }
    String name = text(context, "name");
    return open(context, name, reader -> {
      try (InputStream in = Files.newInputStream(copy, StandardOpenOption.DELETE_ON_CLOSE)) {
        reader.read(in, name);
      } catch (IOException e) {
        throw new InputException(name + ": " + e.getMessage());
      }
    });
  }

  private Object paste(Context context) {
    byte[] pasted = context.bodyAsBytes();
    return open(context, "paste", reader -> reader.read(new ByteArrayInputStream(pasted), "paste"));
  }

  private Object example(Context context) {
    String game = Games.named(text(context, "game")).name();
    String file = Stream.of(".pcap", ".log", ".txt")
        .map(ending -> game + ending)
        .filter(name -> Api.class.getResource("examples/" + name) != null)
        .findFirst()
        .orElseThrow(() -> new InputException("there is no example of " + game));
    return open(
        context,
        file,
        reader -> reader.read(
            Objects.requireNonNull(Api.class.getResourceAsStream("examples/" + file)), file));
  }

  Selection selection(Context context) {
    return selection(text(context, "where")).update();
  }

  synchronized Selection selection(String where) {
    Selection found = selections.stream()
        .filter(selection -> selection.isFor(session, where))
        .findAny()
        .orElseGet(() -> new Selection(session, layouts, where));
    selections.remove(found);
    selections.addFirst(found);
    if (selections.size() > 3) {
      selections.removeLast();
    }
    return found;
  }

  Reading packet(Context context) {
    return layouts.apply(session.get(number(context, "n") - 1));
  }

  List<Reading> samples(Context context, boolean spread) {
    return selection(context).ofKind(MessageKind.of(packet(context)), MOST_SAMPLES, spread);
  }

  private Object rows(Context context) {
    Selection selection = selection(context);
    int first = Math.max(0, number(context, "first"));
    return IntStream.range(
            first,
            Math.min(selection.size(), first + Math.min(MOST_ROWS, number(context, "count"))))
        .mapToObj(row -> Views.row(selection.get(row)))
        .toList();
  }

  void export(Context context) {
    Selection selection = selection(context);
    var writer = new JsonLinesWriter(
        context
            .contentType("application/jsonl")
            .header("Content-Disposition", "attachment; filename=packets.jsonl")
            .outputStream(),
        false);
    for (int row = 0, rows = selection.size(); row < rows; row++) {
      writer.write(selection.get(row));
    }
    writer.flush();
  }
}
