// The packet list. Only the rows in sight exist, so its length costs nothing.
import { noteOn, whenNotesChange } from "./annotations.js";
import { byId, keepChildren, make } from "./dom.js";
import { ask, coalesced, current, go, narrowing, whenMoved } from "./state.js";

const ROW_HEIGHT = 22;
// Browsers cannot make an element much taller than this, so a long list's scrollbar moves in proportion.
const TALLEST = 8_000_000;
const list = byId("list");
let count = 0;
let countedFor = "";
/** The top row. The scrollbar follows it, since one pixel of that may stand for many rows. */
let first = 0;
let barPlacedAt = 0;
/** @type {Row[]} */
let rows = [];

const inSight = () => Math.max(1, Math.floor(list.clientHeight / ROW_HEIGHT));
const lastTop = () => Math.max(0, count - inSight());
const pixelsPerRow = () => (list.scrollHeight - list.clientHeight) / Math.max(1, lastTop()) || ROW_HEIGHT;

/** @param {Row} row */
function cells(row) {
  const summary = row.error
    ? make("span", "bad", row.error)
    : row.doubt
      ? make("span", "doubt", `(in doubt) ${row.summary}`)
      : make("span", "dim", row.summary);
  summary.title = row.error ?? row.doubt ?? row.summary;
  if (noteOn(row.n)) summary.prepend(make("mark", "", noteOn(row.n)));
  const name = make("span", row.name === "(unknown)" ? "bad" : "", row.name);
  name.title = row.name;
  return [
    make("span", "dim", row.n),
    make("span", "", row.time),
    make("span", row.from, row.from),
    make("span", "", row.id),
    name,
    make("span", "", row.size),
    summary,
  ];
}

function paint() {
  keepChildren(
    byId("rows"),
    new Map(rows.map((row) => [JSON.stringify([row, noteOn(row.n)]), row])),
    (row) => {
      const line = make("div", "row", ...cells(row));
      line.onmousedown = () => go({ n: row.n });
      return line;
    },
    (line, row) => line.classList.toggle("on", String(row.n) === current("n")),
  );
}

const fetchRows = coalesced(async () => {
  const asked = countedFor;
  if (asked !== narrowing()) return;
  const answer = count === 0 ? [] : await ask("rows", { first, count: inSight() + 1 });
  if (asked !== narrowing()) return;
  rows = answer;
  paint();
});

/** @param {number} row */
function scrollTo(row) {
  first = Math.max(0, Math.min(lastTop(), row));
  list.scrollTop = first * pixelsPerRow();
  barPlacedAt = list.scrollTop;
  fetchRows();
}

/** A list that was scrolled to its end follows new packets. @param {number} length @param {boolean} fresh for other packets than before */
export function setRowCount(length, fresh) {
  const follows = first > 0 && first >= lastTop();
  count = length;
  countedFor = narrowing();
  byId("spacer").style.height = `${Math.min(TALLEST, count * ROW_HEIGHT)}px`;
  scrollTo(fresh ? 0 : follows ? count : first);
}

/** @param {number} row */
function reveal(row) {
  if (row < first) scrollTo(row);
  else if (row >= first + inSight()) scrollTo(row - inSight() + 1);
}

/** Gives way to a user who scrolls meanwhile. */
export async function revealSelection() {
  const [asked, top] = [current("n"), first];
  const row = await ask("locate");
  if (asked === current("n") && top === first) reveal(row);
}

/** Keys that came while the server was being asked are taken together. @type {number[]} */
const steps = [];
const move = coalesced(async () => {
  if (steps.length === 0) return;
  const taken = steps.splice(0);
  const target = taken.reduce(
    (row, step) => Math.max(0, Math.min(count - 1, row + step)),
    await ask("locate"),
  );
  const [row] = await ask("rows", { first: target, count: 1 });
  if (!row) return;
  reveal(target);
  go({ n: row.n });
});

let wheeled = 0;
list.addEventListener(
  "wheel",
  (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    wheeled += (event.deltaY * [1, ROW_HEIGHT, list.clientHeight][event.deltaMode]) / ROW_HEIGHT;
    const whole = Math.trunc(wheeled);
    wheeled -= whole;
    scrollTo(first + Math.max(-inSight(), Math.min(inSight(), whole)));
  },
  { passive: false },
);
list.onscroll = () => {
  if (list.scrollTop === barPlacedAt || list.clientHeight === 0) return;
  barPlacedAt = list.scrollTop;
  first = Math.min(lastTop(), Math.round(list.scrollTop / pixelsPerRow()));
  fetchRows();
};
new ResizeObserver(() => list.clientHeight > 0 && scrollTo(first)).observe(list);
whenMoved(paint);
whenNotesChange(paint);
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || list.clientHeight === 0)
    return;
  if (event.target instanceof Element && event.target.matches("input, textarea, select")) return;
  const step = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: inSight(),
    PageUp: -inSight(),
    End: count,
    Home: -count,
  }[event.key];
  if (step && count > 0) {
    steps.push(step);
    move();
  } else if (event.key === "/") byId("where").focus();
  else if (event.key === "n") byId("note").focus();
  else return;
  event.preventDefault();
});
