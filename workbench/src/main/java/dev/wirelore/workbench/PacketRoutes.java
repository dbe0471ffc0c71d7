package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Reading;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/** What the page can ask about one packet, one message across the capture, or the map. */
final class PacketRoutes {
  private static final int ROWS_UNLESS_PAGED = 2000;
  private final Api api;
  private final Layouts layouts;

  // What was worked out lasts as long as the selection or capture that it is about.
  private final Map<Selection, Map<MessageKind, MessageSurvey>> surveys = new WeakHashMap<>();
  private final Map<Session, Tracks> tracks = new WeakHashMap<>();
  private final Map<Selection, MapView> maps = new WeakHashMap<>();

  PacketRoutes(Api api, Layouts layouts) {
    this.api = api;
    this.layouts = layouts;
  }

  void addTo(Map<String, Api.Handler> routes) {
    routes.put("packet", context -> {
      api.session().shown();
      return PacketView.of(api.packet(context));
    });
    routes.put("inspect", this::inspect);
    routes.put("message", this::message);
    routes.put("plots", this::plots);
    routes.put("moment", this::moment);
    routes.put("paths", this::paths);
    routes.put(
        "encode",
        context -> PacketEdit.encode(
            api.packet(context), Json.parseObject(context.body()), layouts.definitions()));
  }

  private static int number(Context context, String name, int otherwise) {
    return Api.text(context, name).isEmpty() ? otherwise : Api.number(context, name);
  }

  private static Budget budget(Context context) {
    return new Budget(number(context, "millis", Integer.MAX_VALUE));
  }

  private Object inspect(Context context) {
    Reading reading = api.packet(context);
    return Api.text(context, "bits").isEmpty()
        ? Inspector.ofBytes(reading, Api.number(context, "from"), Api.number(context, "length"))
        : Inspector.ofBits(
            reading,
            Api.number(context, "start"),
            Api.number(context, "bits"),
            Api.text(context, "msb").equals("true"));
  }

  private MessageSurvey survey(Selection selection, Reading reading) {
    synchronized (surveys) {
      return surveys
          .computeIfAbsent(selection, key -> new HashMap<>())
          .computeIfAbsent(MessageKind.of(reading), MessageSurvey::new);
    }
  }

  /** {@code place} picks the table's page by one of its rows; -1 stands for the selected packet. */
  private Object message(Context context) {
    Selection selection = api.selection(context);
    Reading reading = api.packet(context);
    MessageSurvey survey = survey(selection, reading);
    survey.catchUp(selection, budget(context));
    int place = number(context, "place", 0);
    return survey.table(
        selection,
        reading,
        place < 0 ? survey.placeOf(selection, reading) : place,
        Api.text(context, "place").isEmpty() ? ROWS_UNLESS_PAGED : survey.pageRows());
  }

  private Object plots(Context context) {
    Selection selection = api.selection(context);
    MessageSurvey survey = survey(selection, api.packet(context));
    Budget budget = budget(context);
    survey.catchUp(selection, budget);
    return survey.plots(
        selection,
        Api.text(context, "plotted"),
        Api.text(context, "x"),
        Api.text(context, "y"),
        budget);
  }

  private Object moment(Context context) {
    synchronized (tracks) {
      return map(context).moment(Api.number(context, "n"), number(context, "area", -1));
    }
  }

  private Object paths(Context context) {
    synchronized (tracks) {
      return map(context).paths(Api.number(context, "area"));
    }
  }

  private MapView map(Context context) {
    Session session = api.session();
    int revision = layouts.revision();
    Tracks known = tracks.get(session);
    if (known == null || known.revision != revision) {
      known = new Tracks(revision);
      tracks.put(session, known);
    }
    int unread = known.catchUp(session, layouts, budget(context));
    Selection selection = api.selection(context);
    MapView map = maps.get(selection);
    if (map == null || !map.isOf(known)) {
      map = new MapView(known);
      maps.put(selection, map);
    }
    map.catchUp(selection, unread);
    return map;
  }
}
