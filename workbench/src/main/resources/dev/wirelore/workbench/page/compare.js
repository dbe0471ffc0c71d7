// Two packets side by side.
import { byId, make } from "./dom.js";
import { bytesOf, fieldLine, hexView } from "./hex.js";

/** @type {Packet | undefined} */
let pinned;

export function unpin() {
  pinned = undefined;
}

/** @param {string} id @param {Packet} packet @param {Packet} other */
function drawSide(id, packet, other) {
  const { lines, cells } = hexView(packet);
  const [own, theirs] = [bytesOf(packet), bytesOf(other)];
  for (const [at, pair] of cells.entries()) {
    for (const cell of pair)
      cell.className = `${cell.classList[0]} ${own[at] === theirs[at] ? "" : "differs"}`;
  }
  const shown = new Map(other.fields.map((field) => [field.path, field.shown]));
  const fields = packet.fields.map((field) =>
    fieldLine(field, make("span", shown.get(field.path) === field.shown ? "" : "differs", field.shown)),
  );
  byId(`${id}-title`).textContent = `${id === "pinned" ? "Pinned" : "Selected"}: #${packet.n} ${packet.name}`;
  byId(id).replaceChildren(...lines, make("p", "", ...fields));
}

/** @param {Packet} packet */
export function drawCompare(packet) {
  pinned ??= packet;
  drawSide("pinned", pinned, packet);
  drawSide("current", packet, pinned);
  byId("pin").onclick = () => {
    pinned = packet;
    drawCompare(packet);
  };
}
