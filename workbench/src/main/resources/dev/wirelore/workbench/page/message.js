// One message across the capture: which bytes vary, its fields as a table, and plots of them.
import { Chart } from "./chart.js";
import { byId, control, counted, make, offer } from "./dom.js";
import { drawTable } from "./messagetable.js";
import { ask, coalesced, current } from "./state.js";

/** How long the server may read before it answers with what it has. */
const MILLIS = 300;
const AXES = ["plotted", "x", "y"];
export const charts = { plot: new Chart(byId("plot")), map: new Chart(byId("map")) };
const captions = { plot: make("p", "caption"), map: make("p", "caption") };
byId("plot").after(captions.plot);
byId("map").after(captions.map);

/** The table's page, by one of its rows; -1 follows the selected packet. */
let place = -1;
let selected = "";
/** The fields that the user chose to plot. The others follow what varies. @type {Map<string, string>} */
const choices = new Map();
const drawn = { heat: "", offered: "", axes: "", count: 0 };
/** @type {Answers["plots"]} */
let plots = { unread: 0 };

const refresh = coalesced(async () => {
  if (byId("message").hidden || !current("n")) return;
  if (selected !== current("n")) place = -1;
  selected = current("n");
  const message = await ask("message", { place, millis: MILLIS });
  drawHeat(message);
  drawTable(message, (row) => {
    place = row;
    refresh();
  });
  offerAxes(message);
  if (message.unread > 0) {
    if (!drawn.axes.startsWith(message.survey)) showNoPlots("Reading…");
    refresh();
  } else if (message.plottable.length === 0)
    showNoPlots("This message has no numbers to plot. Give it fields in the Layout tab.");
  else await drawPlots(message);
});

/** A long capture is read in steps, which the rest of the page does not wait for. */
export async function drawMessage() {
  refresh();
}

/** @param {Answers["message"]} message */
function drawHeat({ survey, count, distinct, reached, origin, longest }) {
  if (drawn.heat === `${survey} ${count}`) return;
  drawn.heat = `${survey} ${count}`;
  const cells = distinct.map((values, at) => {
    const cell = make("span", reached[at] < count ? "partial" : "", origin + at);
    const share = Math.log(values) / Math.log(Math.min(256, count));
    cell.title = `offset ${origin + at}: ${counted(values, "different value")} in ${counted(reached[at], "packet")}`;
    cell.style.setProperty("--heat", `${values === 1 ? 0 : 15 + 55 * share}%`);
    return cell;
  });
  const beyond = longest - distinct.length;
  byId("heat").replaceChildren(
    ...cells,
    beyond > 0 ? make("p", "dim", `${counted(beyond, "later byte")} not compared.`) : "",
  );
}

/** @param {Answers["message"]} message */
function offerAxes({ plottable, varying }) {
  const named = (/** @type {string} */ axis) =>
    plottable.find((name) => name === axis) ?? plottable.find((name) => name.endsWith(`.${axis}`));
  const usual = [varying[0], named("x") ?? varying[0], named("y") ?? varying[1]];
  const wanted = AXES.map((id, at) => plottable.find((name) => name === choices.get(id)) ?? usual[at]);
  // Filling a menu again would close it under the pointer.
  if (drawn.offered === [wanted, plottable].join()) return;
  drawn.offered = [wanted, plottable].join();
  for (const [at, id] of AXES.entries()) {
    offer(id, plottable, undefined);
    control(id).value = wanted[at] ?? plottable[0] ?? "";
  }
}

/** @param {string} why */
function showNoPlots(why) {
  drawn.axes = "";
  for (const id of /** @type {const} */ (["plot", "map"])) {
    charts[id].show({ points: [], marks: [], describe: () => "" }, false);
    captions[id].textContent = why;
  }
}

/** @param {Answers["message"]} message */
async function drawPlots({ survey, count, timed, chosen }) {
  const [plotted, x, y] = AXES.map((id) => control(id).value);
  const axes = [survey, plotted, x, y].join();
  const sameAxes = axes === drawn.axes;
  if (!sameAxes || count !== drawn.count) {
    const answer = await ask("plots", { n: selected, plotted, x, y, millis: MILLIS });
    if (answer.unread > 0) {
      if (!sameAxes) showNoPlots(`Reading: ${counted(answer.unread, "packet")} to go…`);
      refresh();
      return;
    }
    plots = answer;
    Object.assign(drawn, { axes, count });
  }
  const time = timed ? "seconds" : "packet";
  /** @type {(id: "plot" | "map", data: Plotted | undefined, across: string, up: string) => void} */
  const show = (id, data, across, up) => {
    if (!data) return;
    const point = [chosen[across], chosen[up]];
    const marks = point.every(Number.isFinite) ? [{ point, strong: true }] : [];
    const describe = (/** @type {Point} */ at) => `${across || time} ${at[0]}, ${up} ${at[1]}`;
    charts[id].show({ points: data.points, marks, describe }, sameAxes);
    captions[id].textContent = `Across: ${across || time}. Up: ${up}. ${accountOf(data)}`;
  };
  show("plot", plots.overTime, "", plotted);
  show("map", plots.against, x, y);
}

/** @param {Plotted} plot */
function accountOf({ points, packets, leftOut, grid }) {
  return [
    `${counted(packets, "packet")} at ${counted(points.length, "point")}.`,
    grid > 0 ? `Points within 1/${grid} of each axis are drawn as one; narrow the filter to see each.` : "",
    leftOut > 0 ? `${counted(leftOut, "packet")} left out: not sent, absent, damaged or not a number.` : "",
  ].join(" ");
}

for (const id of AXES)
  byId(id).onchange = () => {
    choices.set(id, control(id).value);
    refresh();
  };
