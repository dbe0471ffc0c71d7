// The selected bytes or bits as every type, and the form that makes a field of them.
import { byId, counted, make, table } from "./dom.js";
import { ask } from "./state.js";

const MOST_BINARY_BYTES = 9;
const LETTER_PIXELS = 8;
const HINT =
  "Click a field, or drag over bytes, to see them as every type and name them. " +
  "Double-click a field to change it and copy the packet. The arrow keys, Shift and Enter do the same.";
let latest = 0;

/** @param {Packet} packet @param {BitRange | undefined} range */
export async function inspect(packet, range) {
  const mine = ++latest;
  if (!range || range.end === range.start) {
    const reason = range?.field?.type === "derived" ? "is worked out from other fields" : "takes no bytes";
    byId("lesson").textContent = "";
    byId("inspector").replaceChildren(make("p", "dim", range ? `${range.field?.label} ${reason}.` : HINT));
    return;
  }
  const { start, end, field } = range;
  const from = start >> 3;
  const length = Math.ceil(end / 8) - from;
  const inBits = start % 8 !== 0 || end % 8 !== 0;
  const bitParams = { start, bits: inBits ? end - start : "", msb: String(field?.msb) };
  // The form of the last selection must not name these bytes.
  document.getElementById("naming")?.setAttribute("inert", "");
  const answer = await ask("inspect", { n: packet.n, from, length, ...bitParams });
  if (mine !== latest) return;
  const place = `Byte ${from}${start % 8 ? `, bit ${start % 8}` : ""}`;
  const inBody = from >= packet.bodyStart && from + length <= packet.bodyEnd;
  byId("lesson").textContent = field?.type.includes("vl64") ? answer.lesson : "";
  byId("inspector").replaceChildren(
    make("h3", "", `${place}: ${inBits ? counted(end - start, "bit") : counted(length, "byte")}`),
    !field && inBody ? namingForm(packet.n, from, length, answer.types) : "",
    binary(packet, range, from, length),
    readingsTable(answer),
    field?.doc ? make("p", "dim", field.doc) : "",
  );
}

/** @param {Packet} packet @param {BitRange} range @param {number} from @param {number} length */
function binary(packet, { start, end, field }, from, length) {
  const bits = make("div", "");
  bits.id = "bits";
  for (let at = from; at < from + Math.min(length, MOST_BINARY_BYTES); at++) {
    const value = Number.parseInt(packet.hex.slice(2 * at, 2 * at + 2), 16);
    for (let bit = 7; bit >= 0; bit--) {
      const place = at * 8 + (field?.msb ? 7 - bit : bit);
      bits.append(make(place >= start && place < end ? "b" : "span", "", (value >> bit) & 1));
    }
    bits.append(" ");
  }
  bits.append(length > MOST_BINARY_BYTES ? "…" : "");
  return bits;
}

/** @param {Answers["inspect"]} answer */
function readingsTable({ readings, charset }) {
  // Side by side, long numbers would be broken over lines.
  const longest = Math.max(0, ...readings.map(([type, , big]) => (type.includes("[") ? 0 : big.length)));
  const stacked = byId("inspector").clientWidth < 110 + 2 * LETTER_PIXELS * longest;
  const rows = readings.flatMap(([type, little, big]) => {
    const [number, count = ""] = type.split(/(?=\[)/);
    return stacked && big !== ""
      ? [
          [`${number}le${count}`, little, ""],
          [`${number}be${count}`, big, ""],
        ]
      : [[type, little, big]];
  });
  const element = table(rows.some((row) => row[2] !== "") ? ["", "little-endian", "big-endian"] : [], rows);
  for (const row of element.querySelectorAll("tr:has(td)")) {
    const [type, value, other] = row.children;
    if (type.textContent === "text") value.append(" ", make("span", "dim", charset));
    if (other.textContent !== "") continue;
    other.remove();
    value.setAttribute("colspan", "2");
  }
  return element;
}

/** @param {number} n @param {number} from @param {number} length @param {string[]} types */
function namingForm(n, from, length, types) {
  const name = Object.assign(document.createElement("input"), {
    required: true,
    pattern: "\\s*[A-Za-z_][A-Za-z0-9_]*\\s*",
    placeholder: "name",
    title: "Letters, digits and _, with no digit first",
    ariaLabel: "Name of the new field",
    spellcheck: false,
  });
  const type = Object.assign(document.createElement("select"), { ariaLabel: "Type of the new field" });
  type.append(...types.map((each) => new Option(each)));
  const form = make("form", "", name, type, make("button", "primary", "Add field"));
  form.id = "naming";
  form.onsubmit = (event) => {
    event.preventDefault();
    const detail = { n, from, length, name: name.value.trim(), type: type.value };
    dispatchEvent(new CustomEvent("wirelore:name-bytes", { detail }));
  };
  form.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") byId("hex").focus();
  };
  return form;
}

export function focusNaming() {
  byId("inspector").querySelector("input")?.focus();
}
