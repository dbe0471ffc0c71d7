// Every field of every packet of one message, a page at a time.
import { byId, counted, make } from "./dom.js";
import { current, go } from "./state.js";

const status = make("span", "");
const buttons = ["First", "Previous", "Next", "Last"].map((text) => make("button", "", text));
byId("table-title").classList.add("pager");
byId("table-title").replaceChildren(status, make("span", "", ...buttons));
let drawn = "";
let followed = "";

/** @param {Answers["message"]} message @param {(row: number) => void} turnTo */
export function drawTable({ rows, columns, first, count, pageRows, unread }, turnTo) {
  const range = `: ${(first + 1).toLocaleString("en")} to ${(first + rows.length).toLocaleString("en")}`;
  const reading = unread > 0 ? ` so far (${unread.toLocaleString("en")} to read)` : "";
  status.textContent = `Fields of ${counted(count, "packet")}${reading}${count > rows.length ? range : ""}`;
  for (const [at, row] of [0, first - pageRows, first + pageRows, count - 1].entries()) {
    buttons[at].hidden = count <= pageRows;
    buttons[at].toggleAttribute("disabled", at < 2 ? first === 0 : first + pageRows >= count);
    buttons[at].onclick = () => turnTo(row);
  }
  const content = JSON.stringify([columns, rows]);
  if (content !== drawn) {
    const headings = make("tr", "", ...["#", ...columns].map((name) => make("th", "", name)));
    byId("table").replaceChildren(make("table", "", headings, ...rows.map((row) => line(row, columns))));
  }
  drawn = content;
  for (const row of byId("table").querySelectorAll("tr"))
    row.classList.toggle("on", row.dataset.n === current("n"));
  if (followed !== `${first} ${current("n")}`) reveal();
  followed = `${first} ${current("n")}`;
}

/** Scrolls to the selected row, and leaves the columns where they are. */
function reveal() {
  const pane = byId("table");
  const { scrollLeft } = pane;
  const row = pane.querySelector(".on");
  if (row) row.scrollIntoView({ block: "nearest" });
  else pane.scrollTop = 0;
  pane.scrollLeft = scrollLeft;
}

/** @param {Sample} row @param {string[]} columns */
function line(row, columns) {
  const [values, words] = [row.values, row.words].map((cells) => new Map(Object.entries(cells)));
  const unsent = new Set(row.unsent);
  const cells = columns.map((name) =>
    make(
      "td",
      unsent.has(name) ? "unsent" : "",
      values.get(name) ?? "",
      words.has(name) ? make("span", "dim", ` (${words.get(name)})`) : "",
    ),
  );
  const element = make("tr", row.error ? "bad" : row.doubt ? "doubt" : "", make("td", "", row.n), ...cells);
  element.dataset.n = String(row.n);
  element.title = row.error ?? (row.doubt ? `In doubt: ${row.doubt}.` : "");
  element.onclick = () => go({ n: row.n });
  return element;
}
