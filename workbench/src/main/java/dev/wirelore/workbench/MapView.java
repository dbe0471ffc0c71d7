package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of some {@link Tracks} whose packets one filter lets through. Callers hold the tracks' lock. */
final class MapView {
  private final Tracks tracks;
  private final BitSet shown = new BitSet();
  private final Map<Integer, Integer> stepsByArea = new LinkedHashMap<>();
  private final UUID id = UUID.randomUUID();
  private int judged;
  private int unread;

  MapView(Tracks tracks) {
    this.tracks = tracks;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isOf(Tracks others) {
    return tracks == others;
  }

  /** The selection must have seen every packet that the tracks have. */
  void catchUp(Selection selection, int packetsLeft) {
    unread = packetsLeft;
    for (; judged < tracks.size(); judged++) {
      int packet = tracks.packet(judged);
      if (selection.rowOf(packet) != selection.rowOf(packet + 1)) {
        shown.set(judged);
        stepsByArea.merge(tracks.area(judged), 1, Integer::sum);
      }
    }
  }

  /** Where each entity of an area last was at some packet. Area -1 is the one last told of by then. */
  Object moment(int packet, int wantedArea) {
    int last = shown.length() - 1;
    while (last >= 0 && tracks.packet(last) > packet) {
      last = shown.previousSetBit(last - 1);
    }
    int nearest = last >= 0 ? last : shown.nextSetBit(0);
    int area =
        stepsByArea.containsKey(wantedArea) || nearest < 0 ? wantedArea : tracks.area(nearest);
    var placed = new BitSet();
    var places = new ArrayList<List<Number>>();
    for (int step = last; step >= 0; step = shown.previousSetBit(step - 1)) {
      if (tracks.area(step) == area && !placed.get(tracks.track(step))) {
        placed.set(tracks.track(step));
        places.add(point(step));
      }
    }
    List<?> areas = stepsByArea.keySet().stream()
        .map(each -> Json.object("area", each, "title", tracks.areaTitle(each)))
        .toList();
    Map<String, @Nullable Object> moment = Json.object("area", area, "areas", areas);
    moment.put("places", places);
    moment.put("stated", area < 0 || tracks.isStated(area));
    moment.put("unread", unread);
    moment.put("view", id);
    moment.put("steps", stepsByArea.getOrDefault(area, 0));
    return moment;
  }

  /** Each entity's path in one area. A step that stays in place adds nothing to it. */
  Object paths(int area) {
    int[] previous = new int[tracks.trackCount()];
    Arrays.fill(previous, -1);
    IntStream.Builder moves = IntStream.builder();
    var points = new LinkedHashMap<Integer, List<List<Number>>>();
    var returns = new ArrayList<Integer>();
    for (int step = shown.nextSetBit(0); step >= 0; step = shown.nextSetBit(step + 1)) {
      int before = previous[tracks.track(step)];
      previous[tracks.track(step)] = step;
      if (tracks.area(step) != area) {
        continue;
      }
      if (before >= 0 && tracks.area(before) != area) {
        returns.add(tracks.packet(step));
        moves.add(step);
      } else if (before < 0
          || tracks.x(before) != tracks.x(step)
          || tracks.y(before) != tracks.y(step)) {
        moves.add(step);
      }
      points.computeIfAbsent(tracks.track(step), track -> new ArrayList<>());
    }
    int[] steps = moves.build().toArray();
    Scatter scatter = steps.length > Scatter.MOST_EXACT
        ? Scatter.merged(steps, tracks::x, tracks::y)
        : new Scatter(IntStream.of(steps).boxed().toList(), 0);
    for (int step : scatter.kept()) {
      points.computeIfAbsent(tracks.track(step), track -> new ArrayList<>()).add(point(step));
    }
    var paths = new ArrayList<Object>();
    points.forEach((track, own) -> {
      Map<String, @Nullable Object> path = tracks.describe(track);
      path.put("points", own);
      paths.add(path);
    });
    return Json.object("paths", paths, "grid", scatter.grid(), "returns", returns);
  }

  private List<Number> point(int step) {
    return List.of(tracks.x(step), tracks.y(step), tracks.packet(step), tracks.track(step));
  }
}
