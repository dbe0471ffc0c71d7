// The path of every entity through the packets that the filter and the timeline let through.
import { Chart } from "./chart.js";
import { byId, counted, make } from "./dom.js";
import { ask, coalesced, current, go } from "./state.js";

const MILLIS = 300;
const MOST_LISTED = 300;
const NOTHING = "No packet in view gives a position. A layout names one with: entity { id = …, name, x, y }";
const areas = Object.assign(document.createElement("select"), { id: "area", ariaLabel: "Area" });
const search = Object.assign(document.createElement("input"), {
  id: "find-entity",
  type: "search",
  placeholder: "Only this name or id",
  ariaLabel: "Only this name or id",
});
const list = Object.assign(make("div", ""), { id: "entities" });
const plane = Object.assign(make("div", ""), { id: "plane" });
const caption = make("p", "caption");
byId("paths").prepend(make("div", "", areas, search, list), make("div", "", plane, caption));
export const chart = new Chart(plane);

/** The area that the user chose for this packet; -1 follows the selected packet. */
let chosenArea = -1;
let selected = "";
/** @type {Answers["moment"]} */
let moment = { view: "", steps: 0, unread: 0, area: -1, areas: [], stated: true, places: [] };
/** @type {Answers["paths"]} */
let all = { paths: [], grid: 0, returns: [] };
/** The paths that the search lets through, by track. @type {Map<number, Path>} */
let shown = new Map();
/** @type {{points: Point[], lines: Point[][]}} */
let shapes = { points: [], lines: [] };

/** Neighbouring tracks get far hues, of a lightness that shows in both themes. @param {number} track */
const colourOf = (track) => `hsl(${(215 + track * 137.5) % 360} 70% 48%)`;
/** @param {Path | undefined} path */
const nameOf = (path) => path?.name || path?.id || "";

const refresh = coalesced(async () => {
  if (byId("paths").hidden) return;
  if (selected !== current("n")) chosenArea = -1;
  selected = current("n");
  const next = await ask("moment", { area: chosenArea, millis: MILLIS });
  if (next.unread > 0) {
    if (next.view !== moment.view) clear();
    caption.textContent = `Reading: ${counted(next.unread, "packet")} to go…`;
    refresh();
    return;
  }
  const samePlane = next.view === moment.view && next.area === moment.area;
  const changed = !samePlane || next.steps !== moment.steps;
  if (changed) all = await ask("paths", { area: next.area, millis: MILLIS });
  if (JSON.stringify(next.areas) !== JSON.stringify(moment.areas) || areas.length === 0)
    areas.replaceChildren(...next.areas.map(({ area, title }) => new Option(title, String(area))));
  areas.value = String(next.area);
  areas.title = areas.selectedOptions[0]?.text ?? "";
  areas.hidden = search.hidden = next.areas.length === 0;
  moment = next;
  if (changed) drawList();
  drawPlane(samePlane);
});

/** A long capture is read in steps, which the rest of the page does not wait for. */
export async function drawPaths() {
  refresh();
}

/** What is on show is of another capture or filter. */
function clear() {
  moment = { ...moment, view: "", places: [] };
  all = { ...all, paths: [] };
  drawList();
  drawPlane(false);
}

function drawList() {
  const wanted = search.value.trim().toLowerCase();
  const paths = all.paths.filter((path) => `${nameOf(path)} ${path.id}`.toLowerCase().includes(wanted));
  shown = new Map(paths.map((path) => [path.track, path]));
  shapes = { points: paths.flatMap((path) => path.points), lines: all.grid > 0 ? [] : linesOf(paths) };
  const more = paths.length - MOST_LISTED;
  list.replaceChildren(
    ...paths.slice(0, MOST_LISTED).map(entityButton),
    more > 0 ? make("p", "dim", `${more.toLocaleString("en")} more are on the map; search for them.`) : "",
  );
}

/** A path is broken where its entity has been in another area. @param {Path[]} paths */
function linesOf(paths) {
  const returns = new Set(all.returns);
  /** @type {Point[][]} */
  const lines = [];
  for (const { points } of paths)
    for (const [at, point] of points.entries()) {
      if (at === 0 || returns.has(point[2])) lines.push([]);
      lines[lines.length - 1].push(point);
    }
  return lines;
}

/** @param {Path} path */
function entityButton(path) {
  const swatch = make("i", "");
  swatch.style.background = colourOf(path.track);
  const button = make(
    "button",
    "",
    swatch,
    make("span", "", nameOf(path)),
    make("span", "dim", path.points.length),
  );
  button.title = `${path.id}: ${counted(path.points.length, "point")}. Click to select its first packet.`;
  button.dataset.track = String(path.track);
  button.onclick = () => path.points.length > 0 && go({ n: path.points[0][2] });
  return button;
}

/** @param {boolean} samePlane */
function drawPlane(samePlane) {
  const places = moment.places.filter((point) => shown.has(point[3]));
  const marks = places.map((point) => ({
    point,
    text: nameOf(shown.get(point[3])),
    strong: point[2] === Number(selected),
  }));
  // Where captions collide, the first is drawn.
  const rank = (/** @type {(typeof marks)[0]} */ mark) =>
    mark.strong ? 0 : shown.get(mark.point[3])?.name ? 1 : 2;
  marks.sort((one, other) => rank(one) - rank(other));
  const colours = new Map([...shown.keys()].map((track) => [track, colourOf(track)]));
  chart.show(
    {
      ...shapes,
      marks,
      square: true,
      colour: (point) => colours.get(point[3]) ?? "",
      describe: (point) => `${nameOf(shown.get(point[3]))}: x ${point[0]}, y ${point[1]}`,
    },
    samePlane,
  );
  const moved = new Set(marks.filter((mark) => mark.strong).map((mark) => String(mark.point[3])));
  for (const button of list.querySelectorAll("button"))
    button.classList.toggle("on", moved.has(button.dataset.track ?? ""));
  const merged = ` Points within 1/${all.grid} of each axis are drawn as one, with no lines; narrow the filter to see each.`;
  caption.textContent =
    moment.areas.length === 0
      ? NOTHING
      : `Across: x. Up: y. ${counted(shown.size, "path")}. Rings show where each last was at #${selected}. ` +
        `Click a point to select its packet, and drag to zoom.${all.grid > 0 ? merged : ""}` +
        (moment.stated ? "" : " No packet states the area, so several may lie over each other.");
}

areas.onchange = () => {
  chosenArea = Number(areas.value);
  refresh();
};
search.oninput = () => {
  drawList();
  drawPlane(false);
};
