package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Fit;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireException;
import dev.wirelore.core.internal.source.Clashes;
import dev.wirelore.core.internal.source.FieldWriter;
import dev.wirelore.core.internal.source.Home;
import dev.wirelore.scout.Proposal;
import dev.wirelore.scout.Scout;
import dev.wirelore.scout.WireDraft;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the editor of layouts can ask for. */
record LayoutRoutes(Api api, Layouts layouts) {
  private static final int MOST_TRIED_FOR_A_FIELD = 300;

  void addTo(Map<String, Api.Handler> routes) {
    routes.put("scout", this::scout);
    routes.put("file", context -> layouts.files.read(Api.text(context, "name")));
    routes.put(
        "drafts",
        context -> layouts.drafts().entrySet().stream()
            .map(draft -> Json.object(
                "name",
                draft.getKey(),
                "base",
                draft.getValue().base(),
                "text",
                draft.getValue().text()))
            .toList());
    routes.put("draft", context -> {
      String name = Api.text(context, "name");
      layouts.draft(name, layouts.files.read(name), context.body());
      return fit(context);
    });
    routes.put("keep-draft", context -> {
      Layouts.Draft draft = sent(context);
      return layouts
          .draft(Api.text(context, "name"), draft.base(), draft.text())
          .isEmpty();
    });
    routes.put("fit", this::fit);
    routes.put("save", context -> {
      Layouts.Draft draft = sent(context);
      layouts.save(Api.text(context, "name"), draft.base(), draft.text());
      api.readAgain();
      return true;
    });
    routes.put("read-again", context -> {
      api.readAgain();
      return true;
    });
    routes.put("file-name", context -> dropped(Api.text(context, "name")));
    routes.put("home", context -> home(api.packet(context)));
    routes.put("open-layout", context -> json(edits(context).opened()));
    routes.put("accept", context -> json(edits(context).accepted(context.body())));
    routes.put(
        "name-bytes",
        context -> json(edits(context)
            .withField(
                Api.number(context, "from"),
                Api.number(context, "length"),
                Api.text(context, "name"),
                Api.text(context, "type"),
                alike(context, MOST_TRIED_FOR_A_FIELD))));
  }

  private static Layouts.Draft sent(Context context) {
    Map<String, Object> texts = Json.parseObject(context.body());
    return new Layouts.Draft(String.valueOf(texts.get("base")), String.valueOf(texts.get("text")));
  }

  private LayoutEdits edits(Context context) {
    return new LayoutEdits(layouts, api.session().get(Api.number(context, "n") - 1));
  }

  private static Object json(FieldWriter.Change change) {
    return Json.object("name", change.file(), "text", change.text(), "at", change.at());
  }

  /** A dropped file stands in for the one of its name. */
  private String dropped(String fileName) {
    return layouts.names(List.of()).stream()
        .filter(name -> name.replaceFirst(".*[/\\\\]", "").equals(fileName))
        .findFirst()
        .orElse(layouts.files.nameFor(fileName));
  }

  private Object home(Reading reading) {
    Home home = Home.of(reading);
    return Json.object(
        "declared",
        home == null ? "nowhere" : home.own() ? "own" : "builtIn",
        "file",
        home != null && home.own()
            ? home.file()
            : layouts.fileFor(reading.packet().game().name()),
        "line",
        home != null && home.own() ? home.line() : 0,
        "hasFields",
        LayoutEdits.hasFields(reading));
  }

  private List<Reading> alike(Context context, int most) {
    return api.selection("").update().ofKind(MessageKind.of(api.packet(context)), most, true);
  }

  private Object scout(Context context) {
    List<Reading> samples = api.samples(context).stream()
        .filter(sample -> sample.packet().damage() == null && sample.packet().id() != Packet.NO_ID)
        .toList();
    if (samples.isEmpty()) {
      throw new InputException("scout needs a whole, numbered packet that the filter lets through");
    }
    Proposal proposal = Scout.propose(samples, null);
    return Json.object(
        "game",
        samples.get(0).packet().game().name(),
        "wire",
        WireDraft.message(proposal),
        "samples",
        samples.size(),
        "caveat",
        proposal.caveat(),
        "parts",
        proposal.parts().stream()
            .map(part -> List.of(
                part.name(),
                part.type() + part.brackets(),
                Double.toString(part.confidence()),
                Notices.inPageWords(part.evidence())))
            .toList());
  }

  /** Only the packets that this file reads can count as fitting it. */
  private Object fit(Context context) {
    String name = Api.text(context, "name");
    List<WireException> mistakes = layouts.refresh();
    int n = Api.number(context, "n");
    List<Reading> samples = mistakes.isEmpty() && n > 0 && n <= api.session().size()
        ? alike(context, 10 * Api.MOST_SAMPLES)
        : List.of();
    Map<String, List<Reading>> byFile =
        samples.stream().collect(Collectors.groupingBy(LayoutRoutes::fileOf));
    return Json.object(
        "tried",
        samples.size(),
        "fitting",
        byFile.getOrDefault(name, List.of()).stream()
            .filter(sample -> sample.layout() != null && sample.layout().known())
            .map(Fit::of)
            .filter(fit -> fit.outcome().error() == null && fit.unexplained() == 0)
            .count(),
        "elsewhere",
        byFile.entrySet().stream()
            .filter(file -> !file.getKey().equals(name))
            .map(file ->
                Json.object("by", file.getKey(), "count", file.getValue().size()))
            .toList(),
        "warnings",
        Clashes.warnings(layouts.definitions()),
        "canSave",
        layouts.files.path(name).isPresent(),
        "mistakes",
        mistakes.stream()
            .map(mistake -> mistake.file().equals(name)
                ? Json.object(
                    "line",
                    mistake.line(),
                    "column",
                    mistake.column(),
                    "length",
                    mistake.length(),
                    "message",
                    mistake.summary())
                : Json.object(
                    "line",
                    1,
                    "column",
                    1,
                    "length",
                    0,
                    "message",
                    mistake.file() + ":" + mistake.line() + ": " + mistake.summary()))
            .toList());
  }

  private static String fileOf(Reading reading) {
    Home home = Home.of(reading);
    return home == null ? "no layout" : home.own() ? home.file() : "the built-in layout";
  }
}
