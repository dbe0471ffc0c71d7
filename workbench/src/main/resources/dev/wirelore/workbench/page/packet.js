// One packet: its fields and bytes, which highlight each other, by pointer or by keyboard.
import { byId, counted, make } from "./dom.js";
import { editField, forgetEdits } from "./fieldedit.js";
import { HexDump, ownersOf, shownValue } from "./hex.js";
import { focusNaming, inspect } from "./inspector.js";

const fieldPane = byId("fields");
const hexPane = byId("hex");
const dump = new HexDump(hexPane);
/** @type {Packet} */
let packet;
let drawn = "";
/** @type {HTMLElement[]} */
let lines = [];
let fieldCursor = -1;
/** The bytes that were picked in the hex pane run from the anchor to the cursor. */
let anchor = -1;
let byteCursor = -1;
let dragging = false;

/** @param {Packet} next */
export function drawPacket(next) {
  // Drawing it again would end an edit and drop the selection.
  if (JSON.stringify(next) === drawn) return;
  const sameBytes = drawn !== "" && next.n === packet.n && next.hex === packet.hex;
  drawn = JSON.stringify(next);
  packet = next;
  const owners = ownersOf(packet);
  dump.show(packet, (at) =>
    at >= packet.restStart && at < packet.bodyEnd
      ? { kind: "rest" }
      : { kind: owners[at] < 0 ? "" : "covered", hue: 60 + ((owners[at] * 97) % 250) },
  );
  lines = packet.fields.map(fieldLine);
  fieldPane.replaceChildren(...lines, ...remarks().map((text) => make("p", "bad", text)));
  fieldPane.removeAttribute("aria-activedescendant");
  fieldCursor = -1;
  forgetEdits();
  if (sameBytes && anchor >= 0) pickBytes(anchor, byteCursor);
  else {
    anchor = byteCursor = -1;
    inspect(packet, undefined);
  }
}

function remarks() {
  const left = packet.bodyEnd - packet.restStart;
  return [
    packet.error ?? "",
    packet.doubt === null ? "" : `In doubt: ${packet.doubt}.`,
    left > 0 ? `No field explains the last ${counted(left, "byte")}. The Layout tab proposes some.` : "",
    packet.moreFields > 0 ? `${counted(packet.moreFields, "more value")} not listed; Export has all.` : "",
  ].filter(Boolean);
}

/** @param {Field} field @param {number} index */
function fieldLine(field, index) {
  const label = make("span", field.unknown ? "bad" : "", field.label);
  label.style.paddingLeft = `${2 * field.depth}ch`;
  const line = make(
    "div",
    `field${field.unsent ? " unsent" : ""}${field.type === "derived" ? " derived" : ""}`,
    label,
    shownValue(field, ""),
    make("span", "dim", field.type.split(/ as |\(until|\(prefix|\(before/)[0]),
  );
  line.classList.toggle("group", field.shown === "");
  line.id = `field-${index}`;
  line.role = "option";
  line.title = `${field.type}\n${field.doc}`;
  line.onclick = () => pickField(index);
  line.ondblclick = () => editField(packet, field, line);
  return line;
}

/** @param {number} index */
function pickField(index) {
  const field = packet.fields[index];
  const from = field.start >> 3;
  const to = field.end > field.start ? Math.ceil(field.end / 8) : from;
  fieldCursor = index;
  anchor = -1;
  byteCursor = to > from ? from : byteCursor;
  for (const [at, line] of lines.entries()) line.classList.toggle("on", at === index);
  fieldPane.setAttribute("aria-activedescendant", lines[index].id);
  lines[index].scrollIntoView({ block: "nearest" });
  // Its end first, so that all of it is in view if there is room.
  dump.mark(from, to, to - 1);
  dump.mark(from, to, from);
  inspect(packet, { start: field.start, end: field.end, field });
}

/** @param {number} first @param {number} last */
function pickBytes(first, last) {
  [anchor, byteCursor] = [first, last];
  const [start, end] = [Math.min(first, last) * 8, Math.max(first, last) * 8 + 8];
  const touched = packet.fields.map((field) => field.shown !== "" && field.start < end && field.end > start);
  for (const [at, line] of lines.entries()) line.classList.toggle("on", touched[at]);
  fieldCursor = touched.indexOf(true);
  lines[fieldCursor]?.scrollIntoView({ block: "nearest" });
  dump.mark(start / 8, end / 8, last);
  inspect(packet, { start, end });
}

/**
 * Where a key moves a cursor, if it is one that does. The list of packets then does not see it.
 * @param {KeyboardEvent} event @param {number} at @param {number} count @param {number} line entries on one
 */
function moved(event, at, count, line) {
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -line, ArrowDown: line, PageUp: -8 * line, PageDown: 8 * line };
  Object.assign(steps, { Home: -Infinity, End: Infinity }, line > 1 && { ArrowLeft: -1, ArrowRight: 1 });
  if (!(event.key in steps) || event.altKey || event.ctrlKey || event.metaKey || count === 0) return -1;
  event.preventDefault();
  event.stopPropagation();
  return at < 0 && event.key !== "End" ? 0 : Math.max(0, Math.min(count - 1, at + steps[event.key]));
}

fieldPane.tabIndex = 0;
fieldPane.role = "listbox";
fieldPane.ariaLabel = "Fields";
fieldPane.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.target !== fieldPane) return;
  const next = moved(event, fieldCursor, lines.length, 1);
  if (next >= 0) pickField(next);
  else if (["Enter", "F2"].includes(event.key) && fieldCursor >= 0) {
    event.preventDefault();
    editField(packet, packet.fields[fieldCursor], lines[fieldCursor]);
  }
};

hexPane.tabIndex = 0;
hexPane.role = "group";
hexPane.ariaLabel = "Bytes";
hexPane.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.target !== hexPane) return;
  const next = moved(event, byteCursor, packet.hex.length / 2, dump.width);
  if (next >= 0) pickBytes(event.shiftKey && byteCursor >= 0 ? heldByte() : next, next);
  else if (event.key === "Enter") {
    event.preventDefault();
    focusNaming();
  }
};
const heldByte = () => (anchor >= 0 ? anchor : byteCursor);
hexPane.onmousedown = (/** @type {MouseEvent} */ event) => {
  const at = dump.byteAt(event);
  dragging = at >= 0 && event.button === 0;
  if (dragging) pickBytes(event.shiftKey && byteCursor >= 0 ? heldByte() : at, at);
};
hexPane.onmouseover = (/** @type {MouseEvent} */ event) => {
  dragging &&= event.buttons === 1;
  if (dragging && anchor >= 0 && dump.byteAt(event) >= 0) pickBytes(anchor, dump.byteAt(event));
};
