// Changing a packet's fields, and copying the packet that results.
import { byId, make } from "./dom.js";
import { ask } from "./state.js";

/** An input holds one line, so text is edited with the escapes that it is shown with. */
const ESCAPES = new Map(Object.entries({ "\\": "\\", n: "\n", r: "\r", t: "\t", '"': '"' }));
/** What was typed, by the field's path. @type {Map<string, {field: Field, typed: string}>} */
const edits = new Map();
let latest = 0;

/** @param {string} text */
const escaped = (text) =>
  text.replace(/[\\\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (letter) => {
    const short = [...ESCAPES].find(([, meaning]) => meaning === letter)?.[0];
    const code = letter.charCodeAt(0).toString(16).toUpperCase();
    return `\\${short ?? (code.length > 2 ? `u${code}` : `x${code.padStart(2, "0")}`)}`;
  });

/** @param {string} typed */
const unescaped = (typed) =>
  typed.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|.?)/g, (whole, /** @type {string} */ code) => {
    const letter =
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : ESCAPES.get(code);
    if (letter === undefined)
      throw new Error(`${whole} is no escape; use \\n, \\r, \\t or \\x02, and \\\\ for a backslash`);
    return letter;
  });

export function forgetEdits() {
  latest++;
  edits.clear();
  byId("edited").hidden = true;
}

/** @param {Packet} packet @param {Field} field @param {HTMLElement} line */
export function editField(packet, field, line) {
  const cell = line.children[1];
  if (field.value === null || cell.querySelector("input")) return;
  const original = field.isText ? escaped(field.value) : field.value;
  const before = edits.get(field.path)?.typed ?? original;
  const input = Object.assign(document.createElement("input"), {
    value: before,
    ariaLabel: field.label,
    spellcheck: false,
  });
  const set = (/** @type {string} */ typed) => {
    if (typed === original) edits.delete(field.path);
    else edits.set(field.path, { field, typed });
    encode(packet);
  };
  input.oninput = () => set(input.value);
  input.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!field.isText || !/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    input.setRangeText(escaped(pasted), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    set(input.value);
  };
  input.onkeydown = (event) => {
    event.stopPropagation();
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") set(before);
    const edit = edits.get(field.path);
    cell.replaceChildren(edit ? make("span", "changed", edit.typed || '""') : field.shown);
    byId("fields").focus();
  };
  cell.replaceChildren(input);
  input.focus();
  input.select();
}

/** @param {Packet} packet */
async function encode(packet) {
  const mine = ++latest;
  if (edits.size === 0) return forgetEdits();
  // Until the answer comes, what is on show is an earlier edit.
  byId("copy").toggleAttribute("disabled", true);
  const answer = await encoded(packet).catch((/** @type {Error} */ problem) => problem);
  if (mine !== latest) return;
  const failed = answer instanceof Error;
  byId("edited").hidden = false;
  byId("copy").hidden = failed;
  byId("copy").toggleAttribute("disabled", false);
  byId("copy").textContent = !failed && answer.masked ? "Copy (secrets are masked)" : "Copy";
  byId("encoded").className = failed ? "bad" : "";
  byId("encoded").textContent = failed ? answer.message : answer.hex;
}

/** @param {Packet} packet */
async function encoded(packet) {
  const values = [...edits].map(([path, { field, typed }]) => [
    path,
    field.isText ? unescaped(typed) : typed,
  ]);
  return ask("encode", { n: packet.n }, JSON.stringify(Object.fromEntries(values)));
}

byId("copy").onclick = () => navigator.clipboard.writeText(byId("encoded").textContent ?? "");
