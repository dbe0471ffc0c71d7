package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Fit;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireException;
import dev.wirelore.scout.Proposal;
import dev.wirelore.scout.Scout;
import dev.wirelore.scout.WireDraft;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** What the editor of layouts can ask for. */
record LayoutRoutes(Api api, Layouts layouts) {
  void addTo(Map<String, Api.Handler> routes) {
    routes.put("scout", this::scout);
    routes.put("file", context -> layouts.read(Api.text(context, "name")));
    routes.put("draft", this::draft);
    routes.put("save", context -> {
      Map<String, Object> texts = Json.parseObject(context.body());
      layouts.save(
          Api.text(context, "name"),
          String.valueOf(texts.get("base")),
          String.valueOf(texts.get("text")));
      return true;
    });
  }

  private Object scout(Context context) {
    List<Reading> samples = api.samples(context, false).stream()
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
                part.evidence()))
            .toList());
  }

  private Object draft(Context context) {
    String name = Api.text(context, "name");
    List<WireException> mistakes = layouts.draft(name, context.body());
    List<Reading> samples = mistakes.isEmpty() && Api.number(context, "n") > 0
        ? api.selection("")
            .update()
            .ofKind(MessageKind.of(api.packet(context)), 10 * Api.MOST_SAMPLES, true)
        : List.of();
    return Json.object(
        "tried",
        samples.size(),
        "fitting",
        samples.stream()
            .filter(sample -> sample.layout() != null && sample.layout().known())
            .map(Fit::of)
            .filter(fit -> fit.outcome().error() == null && fit.unexplained() == 0)
            .count(),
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
}
