// Opening packets, and keeping every view in step with the URL and the server.
import { drawCompare, unpin } from "./compare.js";
import { byId, complain, control, counted, make } from "./dom.js";
import { drawLayout, whenRedefined } from "./layout.js";
import { drawRows, revealSelection, setRowCount } from "./list.js";
import { drawMessage } from "./message.js";
import { drawOverview } from "./overview.js";
import { drawPacket } from "./packet.js";
import { drawPaths } from "./paths.js";
import { ask, coalesced, current, go } from "./state.js";

const POLL_MILLIS = 400;
const GROWTH_MILLIS = 1500;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** What is on the page, so that only what has changed is drawn again. */
const drawn = { where: "", overview: "", detail: "", games: "", redefinitions: 0, named: 0, count: 0, at: 0 };
let choosingFile = false;

const refresh = coalesced(async () => {
  const state = await ask("state");
  drawGames(state.games);
  main.hidden = choosingFile || state.count === 0;
  byId("welcome").hidden = !main.hidden;
  if (state.count === 0 && !state.growing && state.notes.length > 0) complain(state.notes.join(" "));
  if (main.hidden) return;
  const where = current("where");
  if (where !== drawn.where) control("where").value = where;
  drawn.where = where;
  const overview = [state.session, state.count, state.growing, where, drawn.redefinitions].join();
  if (overview !== drawn.overview) {
    drawn.overview = overview;
    await drawList(state);
  }
  if (!state.growing || performance.now() - drawn.at > GROWTH_MILLIS) {
    drawn.count = state.count;
    drawn.at = performance.now();
  }
  const tab = current("tab");
  // One packet looks the same however many follow it, and the editor knows of its own changes.
  const count = ["message", "paths", "layout"].includes(tab) ? drawn.count : 0;
  const detail = [state.session, where, current("n"), tab, count, tab === "layout" || state.revision].join();
  if (detail !== drawn.detail && Number(current("n")) > 0 && Number(current("n")) <= state.count) {
    drawn.detail = detail;
    await drawDetail(state);
  } else if (drawn.named !== drawn.redefinitions) {
    drawn.named = drawn.redefinitions;
    drawTitle(await ask("packet"));
  }
});

/** @param {string[]} games */
function drawGames(games) {
  if (games.join() === drawn.games) return;
  drawn.games = games.join();
  const chosen = control("game").value;
  const options = games.map((game) => new Option(game, game, false, game === chosen));
  byId("game").replaceChildren(new Option("any game", ""), ...options);
}

/** @param {Answers["state"]} state */
async function drawList(state) {
  drawRows();
  const view = await ask("view");
  drawOverview(view, state.filterNames);
  setRowCount(view.count);
  const matching = current("where") ? `${view.count.toLocaleString("en")} of ` : "";
  byId("status").textContent =
    `${state.title.split(/[\\/]/).pop()}: ${matching}${counted(state.count, "packet")}${state.growing ? "…" : ""}`;
  byId("notes").replaceChildren(...state.notes.map((note) => make("p", "", note)));
  byId("export").setAttribute("href", `api/export?where=${encodeURIComponent(current("where"))}`);
  if (!current("n") && view.count > 0) go({ n: (await ask("rows", { first: 0, count: 1 }))[0].n });
  await drawRows();
}

/** @param {Answers["state"]} state */
async function drawDetail(state) {
  const tab = ["message", "paths", "compare", "layout"].find((name) => name === current("tab")) ?? "packet";
  for (const button of document.querySelectorAll("nav button")) {
    button.classList.toggle("on", button.getAttribute("data-tab") === tab);
    byId(button.getAttribute("data-tab") ?? "").hidden = button.getAttribute("data-tab") !== tab;
  }
  const [packet] = await Promise.all([ask("packet"), revealSelection().then(drawRows)]);
  drawTitle(packet);
  if (tab === "packet") drawPacket(packet);
  else if (tab === "compare") drawCompare(packet);
  else if (tab === "paths") await drawPaths();
  else await (tab === "message" ? drawMessage() : drawLayout(packet, state));
}

/** @param {Packet} packet */
function drawTitle(packet) {
  byId("chosen").textContent = [
    `#${packet.n}`,
    `${packet.game} ${packet.patch}`,
    packet.from,
    `${packet.id} ${packet.name}`,
    ...packet.context,
    ...packet.tags,
  ].join(" · ");
}

/** @param {"upload" | "paste" | "example"} route @param {Record<string, string>} params @param {BodyInit} [body] */
async function open(route, params, body) {
  complain("");
  const hints =
    route === "example"
      ? {}
      : Object.fromEntries(["game", "from", "patch"].map((id) => [id, control(id).value]));
  await ask(route, { ...hints, ...params }, body);
  choosingFile = false;
  unpin();
  go({ where: "", n: "" });
  await refresh();
}

/** @param {File | undefined} file */
async function upload(file) {
  if (!file) return;
  if (!/\.wire$/i.test(file.name)) return open("upload", { name: file.name }, file);
  const detail = { name: file.name, text: await file.text() };
  dispatchEvent(new CustomEvent("wirelore:wire-dropped", { detail }));
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  upload(event.dataTransfer?.files[0]);
});
byId("file").onchange = () => upload(control("file").files?.[0]);
byId("read-paste").onclick = () => open("paste", {}, control("pasted").value);
byId("show-open").onclick = () => {
  choosingFile = !choosingFile;
  refresh();
};
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.example)
    open("example", { game: target.dataset.example });
  if (target instanceof HTMLElement && target.dataset.tab) go({ tab: target.dataset.tab });
});

const root = document.documentElement.style;
root.colorScheme = localStorage.getItem("theme") ?? "";
byId("theme").onclick = () => {
  const dark = root.colorScheme
    ? root.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.colorScheme);
  lookChanged();
};
const lookChanged = () => dispatchEvent(new Event("wirelore:look-changed"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", lookChanged);
const sizes = new ResizeObserver(lookChanged);
for (const tab of document.querySelectorAll(".tab")) sizes.observe(tab);

whenRedefined(() => {
  drawn.redefinitions++;
  refresh();
});
addEventListener("hashchange", () => {
  complain("");
  refresh();
});
addEventListener("unhandledrejection", (event) => complain(event.reason));
setInterval(refresh, POLL_MILLIS);
refresh();
