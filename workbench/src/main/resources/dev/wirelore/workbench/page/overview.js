// The counts by message, the timeline, and the filter that both of them set.
import { byId, control, make } from "./dom.js";
import { current, go } from "./state.js";

const ZOOM = /^n >= \d+ && n <= \d+(?: && \((.*)\))?$/;
/** @type {Set<string>} */
const words = new Set();
let dragStart = -1;

const unzoomed = () => current("where").replace(ZOOM, "$1");

/** @param {Answers["view"]} view @param {string[]} filterNames */
export function drawOverview({ kinds, timeline }, filterNames) {
  for (const word of [
    ...filterNames,
    ...kinds.flatMap((kind) => [
      `"${kind.name.split(" ")[0]}"`,
      ...kind.fields.map((name) => `fields.${name}`),
    ]),
  ])
    words.add(word);
  byId("kinds").replaceChildren(
    ...kinds.map((kind) => {
      const button = make(
        "button",
        "",
        make("span", kind.from, kind.from === "client" ? "▲" : "▼"),
        make("span", "name", `${kind.id} ${kind.name}`),
        kind.count.toLocaleString("en"),
      );
      button.title = `from the ${kind.from}`;
      button.style.setProperty("--share", `${(100 * kind.count) / kinds[0].count}%`);
      button.onclick = () => go({ where: current("where") === kind.where ? "" : kind.where, n: "" });
      return button;
    }),
  );
  byId("span").textContent = `${timeline.span} · drag to zoom in, double-click to zoom out`;
  drawBins(timeline.bins);
}

/** @param {Bin[]} bins */
function drawBins(bins) {
  const tallest = Math.max(1, ...bins.map((bin) => bin.client + bin.server));
  const dragged = (/** @type {number} */ end, /** @type {number} */ at) =>
    at >= Math.min(dragStart, end) && at <= Math.max(dragStart, end);
  const columns = bins.map((bin, index) => {
    const column = make("div", "");
    for (const side of /** @type {const} */ (["client", "server"]))
      column.appendChild(make("i", side)).style.height = `${(100 * bin[side]) / tallest}%`;
    column.onmousedown = () => {
      dragStart = index;
    };
    column.onmouseenter = (/** @type {MouseEvent} */ event) => {
      for (const [at, each] of columns.entries())
        each.classList.toggle("on", event.buttons === 1 && dragged(index, at));
    };
    column.onmouseup = () => {
      const inside = bins.filter((each, at) => dragStart >= 0 && dragged(index, at) && each.first > 0);
      if (inside.length > 0 && dragStart === index) go({ n: inside[0].first });
      else if (inside.length > 0) {
        const range = `n >= ${Math.min(...inside.map((each) => each.first))} && n <= ${Math.max(...inside.map((each) => each.last))}`;
        go({ where: unzoomed() ? `${range} && (${unzoomed()})` : range, n: "" });
      }
      dragStart = -1;
    };
    return column;
  });
  byId("bins").replaceChildren(...columns);
}

byId("timeline").ondblclick = () => go({ where: unzoomed() });
const where = control("where");
where.oninput = () => {
  const typed = /["\w.]*$/.exec(where.value)?.[0] ?? "";
  const before = where.value.slice(0, where.value.length - typed.length);
  const matches = [...words].filter(
    (word) => word.toLowerCase().includes(typed.toLowerCase()) && word !== typed,
  );
  byId("completions").replaceChildren(
    ...(typed ? matches.slice(0, 12) : []).map((word) => new Option(before + word)),
  );
};
where.addEventListener("keydown", (event) => {
  if (event.key === "Enter") go({ where: where.value, n: "" });
  if (event.key === "Escape") byId("list").focus();
});
