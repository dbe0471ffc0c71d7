package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.Filter;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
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
  final Uploads uploads = new Uploads();
  final CountDownLatch served = new CountDownLatch(1);
  private final NoteFile notes;
  private volatile Session session = Session.empty();
  private @Nullable Survey survey;
  private @Nullable Session live;
  private volatile @Nullable Opened opened;

  /** Held while input is tried, during which the page's other requests go on. */
  private final Object opening = new Object();

  private volatile List<String> refusals = List.of();
  private final Deque<Selection> selections = new ArrayDeque<>();

  /** Answers one request with a value to be sent as JSON. */
  @FunctionalInterface
  interface Handler {
    Object answer(Context context) throws IOException;
  }

  Api(ReadOptions options, Layouts layouts, NoteFile notes) {
    this.notes = notes;
    this.options = options;
    this.layouts = layouts;
  }

  Map<String, Handler> routes() {
    var routes = new HashMap<String, Handler>();
    routes.put("state", context -> state());
    routes.put("survey", context -> survey().advance());
    routes.put("view", context -> selection(context).summary());
    routes.put("rows", this::rows);
    routes.put("locate", context -> selection(context).rowOf(number(context, "n")));
    new OpenRoutes(this, options, layouts, uploads).addTo(routes);
    new FrameRoutes(this, layouts).addTo(routes);
    new NoteRoutes(this, notes).addTo(routes);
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
    boolean growing = open.isGrowing();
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
        "live",
        open.live,
        "problems",
        Stream.concat(refusals.stream(), open.problems().stream()).toList(),
        "warnings",
        scoutsWarnings(),
        "foreignPorts",
        open.foreignPorts.size(),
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
      live = Session.live();
      session = live;
    }
    return live;
  }

  synchronized void requireNotLive() {
    if (live != null) {
      throw new InputException(
          "this workbench shows the proxy's packets; start another with wirelore serve");
    }
  }

  synchronized void load(String title, Consumer<Interpreter.Listener> reading) {
    requireNotLive();
    Session fresh = Session.loading(title, served);
    show(fresh, null);
    fresh.fillInBackground(() -> reading.accept(fresh));
  }

  synchronized void load(Opened input) {
    requireNotLive();
    show(startReading(input), input);
  }

  /**
   * Opens input in place of the present packets, unless it turns out to hold nothing to look at. They
   * then stay, and what is wrong with it is told beside them.
   */
  boolean offer(Opened input) {
    synchronized (opening) {
      requireNotLive();
      Session fresh = startReading(input);
      if (!session.isEmpty() || session.isGrowing()) {
        fresh.awaitFirstPacket();
        if (fresh.isEmpty()) {
          refusals = fresh.refusals();
          return false;
        }
      }
      show(fresh, input);
      return true;
    }
  }

  private Session startReading(Opened input) {
    Session fresh = Session.loading(input.title(), served);
    fresh.fillInBackground(() -> input.readInto(fresh, layouts));
    return fresh;
  }

  private synchronized void show(Session fresh, @Nullable Opened input) {
    session.replaced = true;
    selections.clear();
    survey = null;
    refusals = List.of();
    opened = input;
    session = fresh;
  }

  /** Frames, variables, names and the guess of the patch depend on the layouts, as they do in {@code decode}. */
  void readAgain() {
    synchronized (opening) {
      synchronized (this) {
        if (live == null && opened != null) {
          load(opened);
        }
      }
    }
  }

  synchronized Opened opened() {
    if (live != null || opened == null) {
      throw new InputException("frames can be found only in a capture that is open from a file");
    }
    return opened;
  }

  synchronized void noteDraft(Opened from, String protocol, List<String> warnings) {
    if (opened == null || !opened.source().equals(from.source())) {
      throw new InputException("another file was opened");
    }
    opened = opened.withDrafted(protocol, warnings);
  }

  /** They last as long as their protocol. */
  private List<String> scoutsWarnings() {
    Opened input = opened;
    return input == null
        ? List.of()
        : input.warnings().entrySet().stream()
            .filter(draft -> layouts.declares(draft.getKey()))
            .flatMap(draft -> draft.getValue().stream().map(said -> draft.getKey() + ": " + said))
            .toList();
  }

  private synchronized Survey survey() {
    if (survey == null || !survey.isFor(session)) {
      survey = new Survey(session, layouts);
    }
    return survey;
  }

  Selection selection(Context context) {
    return selection(text(context, "where"), Zoom.parse(text(context, "zoom"))).update();
  }

  Selection selection(String where) {
    return selection(where, Zoom.NONE);
  }

  private synchronized Selection selection(String where, Zoom zoom) {
    Selection found = selections.stream()
        .filter(selection -> selection.isFor(session, where, zoom))
        .findAny()
        .orElseGet(() -> new Selection(session, layouts, where, zoom));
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

  List<Reading> samples(Context context) {
    return selection(context).ofKind(MessageKind.of(packet(context)), MOST_SAMPLES, false);
  }

  private Object rows(Context context) {
    Selection selection = selection(context);
    int first = Math.max(0, number(context, "first"));
    return IntStream.range(
            first,
            Math.min(selection.size(), first + Math.min(MOST_ROWS, number(context, "count"))))
        .mapToObj(row -> Rows.of(selection.get(row)))
        .toList();
  }

  /** Waits for the end of a load, since a part would look like the whole. */
  void export(Context context) {
    session.awaitWhole();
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
