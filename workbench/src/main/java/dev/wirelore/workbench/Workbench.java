package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.PacketException;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The server. It listens on loopback, and answers only its own page. */
public final class Workbench implements AutoCloseable {
  private static final Pattern OWN_HOST = Pattern.compile("(localhost|127\\.0\\.0\\.1)(:\\d+)?");
  private static final Map<String, String> TYPES = Map.of(
      "html",
      "text/html; charset=utf-8",
      "js",
      "text/javascript; charset=utf-8",
      "css",
      "text/css; charset=utf-8");
  private static final Map<String, String> LIBRARIES = Map.of(
      "codemirror.js",
      "codemirror/5.65.19/lib/codemirror.js",
      "codemirror.css",
      "codemirror/5.65.19/lib/codemirror.css",
      "simple.js",
      "codemirror/5.65.19/addon/mode/simple.js",
      "uplot.js",
      "uplot/1.6.30/dist/uPlot.iife.min.js",
      "uplot.css",
      "uplot/1.6.30/dist/uPlot.min.css");
  private final Api api;
  private final Layouts layouts;
  private final Javalin server;

  /** Port 0 takes any free one. {@code defs} are the files and folders that may be saved into. */
  public Workbench(int port, ReadOptions options, List<Path> defs) {
    this(port, options, defs, null);
  }

  /** {@code first} is opened at once, so that its reading and the server's start overlap. */
  public Workbench(int port, ReadOptions options, List<Path> defs, @Nullable Input first) {
    layouts = new Layouts(defs, options);
    api = new Api(options, layouts, new NoteFile(defs));
    if (first != null) {
      api.load(new Opened(first.title, options, first.source, first.filter, Map.of()));
    }
    server = Javalin.create(config -> {
      config.http.maxRequestSize = Limits.WIRE_FILE_BYTES * 4L;
      config.routes.before(Workbench::admit);
      config.routes.get("/", context -> send(context, "index.html"));
      config.routes.get("/{file}", context -> send(context, context.pathParam("file")));
      api.routes()
          .forEach((name, handler) -> config.routes.post(
              "/api/" + name,
              context -> context
                  .contentType("application/json")
                  .result(Json.write(handler.answer(context)).getBytes(UTF_8))));
      config.routes.get("/api/export", api::export);
      for (Class<? extends Exception> kind : List.of(
          InputException.class,
          PacketException.class,
          IOException.class,
          NumberFormatException.class)) {
        config.routes.exception(
            kind,
            (problem, context) -> context
                .status(400)
                .contentType("text/plain; charset=utf-8")
                .result(Notices.inPageWords(String.valueOf(problem.getMessage()))));
      }
    });
    try {
      server.start("127.0.0.1", port);
    } catch (RuntimeException e) {
      throw new InputException(
          "cannot listen on port " + port + "; it may be in use, so pick another");
    } finally {
      api.served.countDown();
    }
  }

  /** Another site can point its own name at this address, or send the browser here with a form. */
  private static void admit(Context context) {
    String host = String.valueOf(context.header("Host"));
    String origin = context.header("Origin");
    boolean crossSite = context.path().startsWith("/api/")
        && !List.of("same-origin", "none")
            .contains(Objects.requireNonNullElse(context.header("Sec-Fetch-Site"), "none"));
    if (!OWN_HOST.matcher(host).matches()
        || origin != null && !origin.equals("http://" + host)
        || crossSite) {
      throw new ForbiddenResponse("only the workbench's own page may ask");
    }
    context
        .header(
            "Content-Security-Policy",
            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
        .header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-cache");
  }

  private static void send(Context context, String file) {
    String type = TYPES.get(file.replaceFirst("^\\w+\\.", ""));
    InputStream content = type == null || !file.contains(".")
        ? null
        : LIBRARIES.containsKey(file)
            ? Workbench.class
                .getClassLoader()
                .getResourceAsStream("META-INF/resources/webjars/" + LIBRARIES.get(file))
            : Workbench.class.getResourceAsStream("page/" + file);
    if (type == null || content == null) {
      throw new NotFoundResponse();
    }
    context.contentType(type).result(content);
  }

  public String url() {
    return "http://127.0.0.1:" + server.port() + "/";
  }

  /** Opens packets in place of the present ones. The reading runs in the background. */
  public void load(String title, Consumer<Interpreter.Listener> reading) {
    api.load(title, reading);
  }

  /** Input that can be read any number of times. */
  @FunctionalInterface
  public interface Source {
    void read(ReadOptions options, PacketSink sink);
  }

  /**
   * Input that is read again when layouts are saved or frames are sought.
   *
   * @param filter stands before the page's list of packets
   */
  public record Input(String title, Source source, UnaryOperator<Interpreter.Listener> filter) {}

  /** A packet as the layouts that have been saved since the start read it, their secrets masked. */
  public Reading asSaved(Reading reading) {
    return layouts.asSaved(reading);
  }

  /** Adds a packet that the proxy has just seen. */
  public void addLive(Reading reading) {
    api.live().reading(reading);
  }

  /** Turns the page over to the proxy, whose problems and notes go to this listener. */
  public Interpreter.Listener live() {
    return api.live();
  }

  @Override
  public void close() {
    server.stop();
    api.uploads.close();
  }
}
