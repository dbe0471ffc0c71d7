// Keeps every view in step with the URL and the server. Each job names what it depends on.
import { offerNote, syncNotes } from "./annotations.js";
import { drawCompare, unpin } from "./compare.js";
import { byId, complain, control, counted, setText } from "./dom.js";
import { drawLayout, isEditing, whenRedefined } from "./layout.js";
import { revealSelection, setRowCount } from "./list.js";
import { drawMessage } from "./message.js";
import { announce, notices, survey } from "./notices.js";
import { offerGames, showWelcome, whenOpened } from "./opening.js";
import { drawOverview } from "./overview.js";
import { drawPacket } from "./packet.js";
import "./panes.js";
import { drawPaths } from "./paths.js";
import { drawPorts, whenDrafted } from "./ports.js";
import { ask, coalesced, current, following, go, narrowing, Unreachable, whenMoved } from "./state.js";

const POLL_MILLIS = 400;
const GROWTH_MILLIS = 1500;
/** @type {Record<string, (packet: Packet, state: Answers["state"]) => unknown>} */
const TABS = {
  packet: drawPacket,
  message: drawMessage,
  paths: drawPaths,
  compare: drawCompare,
  layout: drawLayout,
};
/** @type {Answers["view"]} */
const NO_VIEW = {
  count: 0,
  kinds: [],
  moreKinds: 0,
  warnings: [],
  timeline: { span: "", axis: "n", bins: [] },
};

/** The server's last answer. @type {Answers["state"]} */
let state;
/** What the list holds. */
const listed = { subject: "", count: 0, refused: false };
/** The number of packets, as slowly as whole tabs are redrawn for it. */
const settled = { count: 0, at: 0 };
/** Rises when the server answers again, since any job may have failed meanwhile. */
let outages = 0;
let reachable = true;
/** The session in which the input was first read, before any change of a layout. */
let firstReading = -1;
let choosingFile = false;
let pointerDown = false;

const openTab = () => (Object.hasOwn(TABS, current("tab")) ? current("tab") : "packet");
const subject = () => `${state.session} ${narrowing()}`;
const packets = () => [outages, state.session, state.revision];
const loading = () => state.growing && !state.live;

/** The selected packet's number, or 0. An edit may empty the list, and the editor has to stay. */
function selected() {
  const n = Number(current("n"));
  const shown = listed.count > 0 || (openTab() === "layout" && !listed.refused);
  return shown && Number.isInteger(n) && n > 0 && n <= state.count ? n : 0;
}

const poll = coalesced(async () => {
  const answer = await ask("state").catch(() => undefined);
  const stopped =
    "The workbench has stopped, so this page is out of date. It goes on when the workbench is back.";
  announce("server", notices("bad", answer ? [] : [stopped]));
  if (answer && !reachable) {
    outages++;
    complain("");
  }
  reachable = answer !== undefined;
  if (!answer || isCatchingUp(answer)) return;
  if (answer.session !== state?.session) {
    unpin();
    setRowCount(0, true);
    listed.count = 0;
  }
  if (state && answer.title !== state.title) firstReading = answer.session;
  state = answer;
  if (!state.growing || (performance.now() - settled.at > GROWTH_MILLIS && !isBusy()))
    Object.assign(settled, { count: state.count, at: performance.now() });
  announce("reading", [
    ...notices("bad", state.problems),
    ...notices("doubt", state.warnings),
    ...notices("dim", state.notes),
  ]);
  update();
  syncNotes();
});

/** Input that is being read again stays on show until the selected packet is back. @param {Answers["state"]} answer */
const isCatchingUp = (answer) =>
  answer.title === state?.title &&
  answer.growing &&
  !answer.live &&
  answer.count < Math.min(state.count, Number(current("n")));

/** Whether new packets should wait, so as not to disturb a drag, a choice or an edit. */
const isBusy = () => pointerDown || document.activeElement?.matches(".tab :is(input, textarea, select)");

function update() {
  if (!state) return;
  drawFrame();
  for (const job of [drawGames, offerPorts, drawFilter, drawList, select, drawTitle, drawTab, countDamage])
    job();
}

function drawFrame() {
  const empty = state.count === 0;
  // A mistake in a protocol's port or frames can leave no packet, and has to be within reach.
  const emptied = empty && state.title !== "" && !state.growing && state.session !== firstReading;
  const onlyEditor = emptied && openTab() === "layout" && isEditing();
  document.body.classList.toggle("only-editor", onlyEditor);
  byId("main").hidden = (choosingFile || empty) && !onlyEditor;
  showWelcome((choosingFile || empty) && !state.live);
  byId("waiting").hidden = !(empty && state.live);
  byId("show-open").hidden = state.live;
  for (const button of document.querySelectorAll("[data-tab]")) {
    const name = button.getAttribute("data-tab") ?? "";
    button.classList.toggle("on", name === openTab());
    button.ariaPressed = String(name === openTab());
    byId(name).hidden = name !== openTab() || listed.subject === "" || (!selected() && listed.count === 0);
  }
  if (onlyEditor) byId("layout").hidden = false;
  byId("nothing").hidden = onlyEditor || listed.subject !== subject() || listed.count > 0 || selected() > 0;
  byId("chosen").hidden = !selected();
  offerNote(state.session, selected());

  const link = byId("export");
  const query = new URLSearchParams({ where: current("where"), zoom: current("zoom") });
  if (listed.count > 0 && !loading()) link.setAttribute("href", `api/export?${query}`);
  else link.removeAttribute("href");
  link.title = loading() ? "Wait until all packets are read" : "Save the listed packets as JSON Lines";
}

const drawGames = following(
  () => state.games,
  async () => offerGames(state.games),
);

const offerPorts = following(
  () => [outages, state.session, state.foreignPorts],
  () => drawPorts(state),
);

const drawFilter = following(
  () => [current("where")],
  async () => {
    control("where").value = current("where");
  },
);

const drawList = following(
  () => [...packets(), state.count, state.growing, narrowing()],
  async () => {
    const [asked, total, partial] = [subject(), state.count, loading()];
    const answer = await ask("view").catch((/** @type {Error} */ problem) => problem);
    if (answer instanceof Unreachable || asked !== subject()) return;
    const refused = answer instanceof Error;
    const view = refused ? NO_VIEW : answer;
    announce("filter", refused ? notices("bad", [answer.message]) : notices("doubt", view.warnings));
    control("where").ariaInvalid = String(refused);
    drawOverview(view, state.filterNames);
    setRowCount(view.count, asked !== listed.subject);
    Object.assign(listed, { subject: asked, count: view.count, refused });
    drawStatus(Math.max(total, view.count), partial);
    update();
  },
);

/** @param {number} total @param {boolean} partial as they were when the list was asked for */
function drawStatus(total, partial) {
  const matching = narrowing().trim() ? `${listed.count.toLocaleString("en")} of ` : "";
  const names = state.title.split(", ").map((path) => path.split(/[\\/]/).pop());
  setText(byId("title"), names.join(", "));
  byId("title").title = state.title;
  setText(byId("total"), `${matching}${counted(total, "packet")}${partial ? " so far…" : ""}`);
  setText(byId("nothing"), listed.refused ? "The filter cannot be used; see below." : "No packet matches.");
}

/** Shows the selected row, or selects the first. A bookmarked packet may still be on its way. */
const select = following(
  () => [outages, listed.subject, subject(), listed.count > 0, current("n"), selected() || loading()],
  async () => {
    if (listed.subject !== subject() || listed.count === 0) return;
    if (selected()) return revealSelection();
    const before = current("n");
    if (before && loading()) return;
    const [row] = await ask("rows", { first: 0, count: 1 });
    if (row && before === current("n") && listed.subject === subject()) go({ n: row.n });
  },
);

const ready = () => listed.subject === subject() && selected() > 0;

const drawTitle = following(
  () => [...packets(), ready() && selected()],
  async () => {
    if (!ready()) return;
    const packet = await ask("packet");
    byId("chosen").textContent = byId("chosen").title = [
      `#${packet.n}`,
      `${packet.game} ${packet.patch}`,
      packet.from,
      `${packet.id} ${packet.name}`,
      ...packet.context,
      ...packet.tags,
    ].join(" · ");
  },
);

const drawTab = following(
  () => {
    const tab = openTab();
    // One packet looks the same however many follow it, and the editor knows of its own changes.
    const count = tab === "packet" || tab === "compare" ? 0 : settled.count;
    return [outages, subject(), ready() && selected(), tab, count, tab === "layout" || state.revision];
  },
  async () => {
    if (!ready()) return;
    const tab = openTab();
    const packet = await ask("packet");
    if (tab === openTab() && ready()) await TABS[tab](packet, state);
  },
);

const countDamage = following(
  () => [...packets(), loading() || state.count],
  () => survey(() => !loading()),
);

function showAfresh() {
  choosingFile = false;
  listed.count = 0;
  go({ where: "", zoom: "", n: "" });
  poll();
}

whenOpened(showAfresh);
whenDrafted(showAfresh);
whenRedefined(poll);
whenMoved(() => {
  complain("");
  update();
});
byId("show-open").onclick = () => {
  choosingFile = !choosingFile;
  update();
};
for (const button of document.querySelectorAll("[data-tab]"))
  button.addEventListener("click", () => go({ tab: button.getAttribute("data-tab") ?? "" }));
for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointermove"])) {
  addEventListener(type, (event) => {
    pointerDown = event.buttons > 0;
  });
}
addEventListener("unhandledrejection", (event) => complain(event.reason));
setInterval(poll, POLL_MILLIS);
poll();
