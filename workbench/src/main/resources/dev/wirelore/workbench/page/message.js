// One message across the capture: which bytes vary, its fields as a table, and plots of them.
import { byId, control, counted, make, offer, table } from "./dom.js";
import { ask } from "./state.js";

const TABLE_ROWS = 300;
/** @type {Map<string, {destroy(): void}>} */
const charts = new Map();

export async function drawMessage() {
  const { columns, rows, origin, distinct } = await ask("message");
  byId("heat").replaceChildren(
    ...distinct.map((values, at) => {
      const cell = make("span", "", origin + at);
      cell.title = `offset ${origin + at}: ${counted(values, "different value")}`;
      cell.style.setProperty(
        "--heat",
        `${values === 1 ? 0 : 15 + (55 * Math.log(values)) / Math.log(Math.min(256, rows.length))}%`,
      );
      return cell;
    }),
  );
  byId("table-title").textContent =
    rows.length > TABLE_ROWS
      ? `Fields of the first ${TABLE_ROWS} in a sample of ${rows.length} packets`
      : `Fields of ${counted(rows.length, "packet")}`;
  byId("table").replaceChildren(
    table(
      ["#", ...columns],
      rows.slice(0, TABLE_ROWS).map((row) => [row.n, ...columns.map((name) => row.values[name] ?? "")]),
    ),
  );

  const numbers = columns.filter((name) => rows.some((row) => Number.isFinite(Number(row.values[name]))));
  const varying = numbers.filter((name) => rows.some((row) => row.values[name] !== rows[0].values[name]));
  const named = (/** @type {string} */ axis) => numbers.find((name) => name.split(".").pop() === axis);
  offer("plotted", numbers, varying[0] ?? numbers[0]);
  offer("x", numbers, named("x") ?? varying[0] ?? numbers[0]);
  offer("y", numbers, named("y") ?? varying[1] ?? numbers[0]);
  const timed = rows.every((row) => row.millis !== null);
  const value = (/** @type {string} */ id) => (/** @type {Sample} */ row) =>
    Number(row.values[control(id).value]);
  const draw = () => {
    plot(
      "plot",
      timed ? "seconds" : "packet",
      rows.map((row) => [
        timed ? (Number(row.millis) - Number(rows[0].millis)) / 1000 : row.n,
        value("plotted")(row),
      ]),
      true,
    );
    plot(
      "map",
      control("x").value,
      rows.map((row) => [value("x")(row), value("y")(row)]),
      false,
    );
  };
  for (const id of ["plotted", "x", "y"]) byId(id).onchange = draw;
  draw();
}

/** @param {string} id @param {string} label @param {number[][]} all @param {boolean} joined */
function plot(id, label, all, joined) {
  charts.get(id)?.destroy();
  charts.delete(id);
  const points = all.filter((point) => point.every(Number.isFinite)).sort((a, b) => a[0] - b[0]);
  byId(id).replaceChildren(
    points.length > 0
      ? ""
      : make("p", "dim", "This message has no numbers to plot yet. Give it fields in the Layout tab."),
  );
  if (points.length === 0) return;
  const colour = getComputedStyle(/** @type {Element} */ (document.querySelector("h1"))).color;
  const axis = {
    stroke: getComputedStyle(byId("chosen")).color,
    grid: { stroke: "#8882" },
    ticks: { show: false },
  };
  const box = /** @type {HTMLElement} */ (byId(id).parentElement);
  const options = {
    width: box.clientWidth - 28,
    height: Math.max(120, box.clientHeight - 62),
    legend: { show: false },
    scales: { x: { time: false } },
    axes: [
      { ...axis, label },
      { ...axis, size: 76 },
    ],
    series: [
      {},
      {
        stroke: colour,
        width: joined ? 1.5 : 0,
        points: { show: !joined || points.length < 80, size: 6, fill: colour },
      },
    ],
  };
  charts.set(
    id,
    new uPlot(options, [points.map((point) => point[0]), points.map((point) => point[1])], byId(id)),
  );
}
