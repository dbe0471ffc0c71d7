// The counts by message, the timeline, and the filter.
import { byId, control, counted, keepChildren, make, setText } from "./dom.js";
import { current, go, narrowing } from "./state.js";

/** @type {Set<string>} */
const words = new Set();
let countedFor = "";

/** @param {Answers["view"]} view @param {string[]} filterNames */
export function drawOverview({ kinds, moreKinds, timeline }, filterNames) {
  for (const word of [
    ...filterNames,
    ...kinds.flatMap((kind) => [
      `"${kind.name.split(" ")[0]}"`,
      ...kind.fields.map((name) => `fields.${name}`),
    ]),
  ])
    words.add(word);
  drawKinds(kinds);
  setText(byId("more-kinds"), moreKinds > 0 ? `and ${counted(moreKinds, "rarer message")}` : "");
  byId("zoom-out").hidden = !current("zoom");
  if (!drag) drawTimeline(timeline);
  else drag.waiting = timeline;
}

/** Adds a test to the filter, or takes it off again. @param {string} test */
function toggled(test) {
  const where = current("where").trim();
  const ending = `) && ${test}`;
  if (where === test) return "";
  if (where.startsWith("(") && where.endsWith(ending)) return where.slice(1, -ending.length);
  return where ? `(${where}${ending}` : test;
}

/** @param {Kind[]} kinds */
function drawKinds(kinds) {
  const parent = byId("kinds");
  const byKey = new Map(kinds.map((kind) => [kind.key, kind]));
  // Growing counts must not move a button from under the pointer.
  const steady = countedFor === narrowing() && parent.matches(":hover, :has(:focus-visible)");
  const placed = steady
    ? [...parent.children].flatMap((child) => byKey.get(child.getAttribute("data-key") ?? "") ?? [])
    : [];
  countedFor = narrowing();
  keepChildren(
    parent,
    new Map([...placed, ...kinds].map((kind) => [kind.key, kind])),
    (kind) => {
      const arrow = make("span", kind.from, { client: "▲", server: "▼" }[kind.from] ?? "?");
      return make("button", "", arrow, make("span", "name"), make("span", ""));
    },
    (button, kind) => {
      setText(button.children[1], `${kind.id} ${kind.name}`);
      setText(button.children[2], kind.count.toLocaleString("en"));
      button.onclick = () => go({ where: toggled(kind.where), n: "" });
      button.title = `${kind.name}, from the ${kind.from}`;
      button.ariaPressed = String(current("where").endsWith(kind.where));
      button.style.setProperty("--share", `${(100 * kind.count) / kinds[0].count}%`);
    },
  );
}

const strip = byId("bins");
/** @type {Timeline} */
let shown = { span: "", axis: "n", bins: [] };
/** The timeline stands still during a drag. @type {{start: number, waiting: Timeline} | undefined} */
let drag;

/** @param {Timeline} timeline */
function drawTimeline(timeline) {
  shown = timeline;
  setText(byId("span"), timeline.span && `${timeline.span} · drag to zoom in`);
  const tallest = Math.max(1, ...timeline.bins.map((bin) => bin.client + bin.server));
  const height = (/** @type {number} */ count) => (count > 0 ? `max(2px, ${(100 * count) / tallest}%)` : "0");
  keepChildren(
    strip,
    new Map(timeline.bins.map((bin, index) => [String(index), bin])),
    () => make("div", "", make("i", "client"), make("i", "server")),
    (column, bin) => {
      column.className = "";
      const [client, server] = column.querySelectorAll("i");
      client.style.height = height(bin.client);
      server.style.height = height(bin.server);
    },
  );
}

/** @param {PointerEvent} event */
function binAt(event) {
  const { left, width } = strip.getBoundingClientRect();
  const count = shown.bins.length;
  return Math.max(0, Math.min(count - 1, Math.floor(((event.clientX - left) / width) * count)));
}

/** @param {number} at @param {number} one @param {number} other */
const between = (at, one, other) => at >= Math.min(one, other) && at <= Math.max(one, other);

strip.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  drag = { start: binAt(event), waiting: shown };
  strip.setPointerCapture(event.pointerId);
});
strip.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const end = binAt(event);
  for (const [at, column] of [...strip.children].entries())
    column.classList.toggle("on", between(at, drag.start, end));
});
strip.addEventListener("pointerup", (event) => {
  if (!drag) return;
  const [start, end] = [drag.start, binAt(event)];
  const inside = shown.bins.filter((bin, at) => between(at, start, end) && bin.first > 0);
  if (inside.length === 0) return;
  if (start === end) go({ n: inside[0].first });
  else go({ zoom: [shown.axis, inside[0].earliest, inside[inside.length - 1].latest].join("_"), n: "" });
});
strip.onlostpointercapture = () => {
  if (drag) drawTimeline(drag.waiting);
  drag = undefined;
};
strip.ondblclick = byId("zoom-out").onclick = () => go({ zoom: "" });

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
  if (event.key === "Enter" && !event.isComposing) go({ where: where.value.trim(), n: "" });
  if (event.key === "Escape") byId("list").focus();
});
