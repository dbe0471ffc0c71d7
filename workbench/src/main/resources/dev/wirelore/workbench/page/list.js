// The packet list. Only the rows in sight exist, so its length costs nothing.
import { byId, make } from "./dom.js";
import { ask, coalesced, current, go } from "./state.js";

const ROW_HEIGHT = 22;
// Browsers cannot make an element much taller than this, so a long list scrolls in proportion.
const TALLEST = 8_000_000;
const list = byId("list");
let count = 0;

const inSight = () => Math.floor(list.clientHeight / ROW_HEIGHT);
const pixelsPerRow = () =>
  (list.scrollHeight - list.clientHeight) / Math.max(1, count - inSight()) || ROW_HEIGHT;
const firstRow = () => Math.round(list.scrollTop / pixelsPerRow());

export const drawRows = coalesced(async () => {
  const rows = await ask("rows", { first: firstRow(), count: inSight() });
  byId("rows").replaceChildren(
    ...rows.map((row) => {
      const summary = row.error
        ? make("span", "bad", row.error)
        : row.doubt
          ? make("span", "doubt", `(in doubt) ${row.summary}`)
          : make("span", "dim", row.summary);
      const name = make("span", row.name === "(unknown)" ? "bad" : "", row.name);
      const cells = [
        make("span", "dim", row.n),
        make("span", "", row.time),
        make("span", row.from, row.from),
        make("span", "", row.id),
        name,
        make("span", "", row.size),
        summary,
      ];
      const line = make("div", String(row.n) === current("n") ? "row on" : "row", ...cells);
      line.onmousedown = () => go({ n: row.n });
      return line;
    }),
  );
});

/** A list that was scrolled to its end follows new packets. @param {number} rows */
export function setRowCount(rows) {
  const follows = list.scrollTop > 0 && firstRow() + inSight() >= count;
  count = rows;
  byId("spacer").style.height = `${Math.min(TALLEST, count * ROW_HEIGHT)}px`;
  if (follows) list.scrollTop = list.scrollHeight;
}

export async function revealSelection() {
  const row = await ask("locate");
  if (row < firstRow()) list.scrollTop = row * pixelsPerRow();
  else if (row >= firstRow() + inSight()) list.scrollTop = (row - inSight() + 1) * pixelsPerRow();
}

let moving = Promise.resolve();

/** @param {number} step */
async function move(step) {
  const first = Math.max(0, Math.min(count - 1, (await ask("locate")) + step));
  const [row] = await ask("rows", { first, count: 1 });
  if (row) go({ n: row.n });
}

list.onscroll = drawRows;
new ResizeObserver(() => count > 0 && drawRows()).observe(list);
document.addEventListener("keydown", (event) => {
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
  if (step) moving = moving.finally(() => move(step));
  else if (event.key === "/") byId("where").focus();
  else return;
  event.preventDefault();
});
