// Two packets side by side, field by field.
import { pairFields, sharedBytes } from "./align.js";
import { byId, counted, make } from "./dom.js";
import { HexDump, shownValue } from "./hex.js";
import { ask } from "./state.js";

const summary = make("span", "");
const fields = make("table", "");
fields.id = "paired";
const [fieldPane, bytePane] = [byId("pinned"), byId("current")].map((dump) => dump.parentElement);
bytePane?.prepend(make("h3", "", byId("pinned-title")), byId("pinned"));
fieldPane?.replaceChildren(make("h3", "pager", byId("pin"), summary), fields);
const dumps = [new HexDump(byId("pinned")), new HexDump(byId("current"))];

/** @type {Packet | undefined} */
let pinned;
let latest = 0;

export function unpin() {
  pinned = undefined;
}

/** @param {Packet} packet */
export async function drawCompare(packet) {
  const mine = ++latest;
  // It is asked for again, since its layout may have changed.
  const other =
    pinned && pinned.n !== packet.n ? await ask("packet", { n: pinned.n }).catch(unpin) : undefined;
  if (mine !== latest) return;
  const left = other ?? packet;
  pinned = left;
  const shared = sharedBytes(left, packet);
  for (const [side, each] of [left, packet].entries())
    dumps[side].show(each, (at) => ({ kind: shared[side].has(at) ? "same" : "differs" }));
  byId("pinned-title").textContent = `Pinned: #${left.n} ${left.name}`;
  byId("current-title").textContent = `Selected: #${packet.n} ${packet.name}`;
  drawFields(left, packet);
  byId("pin").onclick = () => {
    pinned = packet;
    drawCompare(packet);
  };
}

/** @param {Packet} left @param {Packet} right */
function drawFields(left, right) {
  let differing = 0;
  const rows = pairFields(left, right).map((pair) => {
    const field = /** @type {Field} */ (pair[0] ?? pair[1]);
    const differs = pair[0]?.shown !== pair[1]?.shown;
    if (differs && field.shown !== "") differing++;
    const label = make("td", "", field.label);
    label.style.paddingLeft = `${2 * field.depth}ch`;
    const cells = pair.map((side) =>
      side ? make("td", "", shownValue(side, differs ? "differs" : "")) : make("td", "dim", "absent"),
    );
    return make("tr", "", label, ...cells);
  });
  const headings = ["", `Pinned #${left.n}`, `Selected #${right.n}`].map((text) => make("th", "", text));
  fields.replaceChildren(make("tr", "", ...headings), ...rows);
  const unlisted = Math.max(left.moreFields, right.moreFields);
  summary.textContent =
    left.n === right.n
      ? "Select another packet to compare with this one."
      : `${counted(differing, "value")} ${differing === 1 ? "differs" : "differ"}` +
        (unlisted > 0 ? `, and ${counted(unlisted, "more value")} not listed` : "");
}
