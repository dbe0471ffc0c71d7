// One packet: its fields and bytes, which highlight each other, the inspector, and editing.
import { byId, counted, make, table } from "./dom.js";
import { bytesOf, fieldLine, hexView } from "./hex.js";
import { ask } from "./state.js";

/** @param {Packet} packet */
export function drawPacket(packet) {
  const { lines, cells } = hexView(packet);
  /** @type {Record<string, string>} */
  const edits = {};
  let anchor = 0;

  /** @param {number} start @param {number} end in bits @param {Field | undefined} chosen */
  function highlight(start, end, chosen) {
    for (const [at, pair] of cells.entries())
      for (const cell of pair) cell.classList.toggle("on", at * 8 < end && at * 8 + 8 > start);
    for (const [index, field] of packet.fields.entries())
      fields[index].classList.toggle(
        "on",
        chosen ? field === chosen : field.shown !== "" && field.start < end && field.end > start,
      );
    if (end > start) inspect(packet, start, end, chosen?.type.includes("vl64") ?? false);
  }

  const fields = packet.fields.map((field) => {
    const line = fieldLine(field, field.shown);
    line.onclick = () => highlight(field.start, field.end, field);
    line.ondblclick = () => field.value !== null && edit(field, line, edits);
    return line;
  });
  for (const [at, pair] of cells.entries()) {
    for (const cell of pair) {
      cell.onmousedown = () => {
        anchor = at;
        highlight(at * 8, at * 8 + 8, undefined);
        byId("fields").querySelector(".on")?.scrollIntoView({ block: "nearest" });
      };
      cell.onmouseenter = (event) =>
        event.buttons === 1 && highlight(Math.min(anchor, at) * 8, Math.max(anchor, at) * 8 + 8, undefined);
    }
  }
  const left = packet.bodyEnd - packet.restStart;
  const remarks = [
    packet.error ?? "",
    packet.doubt === null ? "" : `In doubt: ${packet.doubt}.`,
    left > 0 ? `No field explains the last ${counted(left, "byte")}. The Layout tab proposes some.` : "",
  ];
  byId("fields").replaceChildren(...fields, ...remarks.map((text) => make("p", "bad", text)));
  byId("hex").replaceChildren(...lines);
  byId("edited").hidden = true;
  byId("lesson").textContent = "";
  byId("inspector").replaceChildren(
    make(
      "p",
      "dim",
      "Click a field, or drag over bytes, to see them as every type. Double-click a field to change it and copy the packet.",
    ),
  );
}

let latestInspection = 0;

/** @param {Packet} packet @param {number} start @param {number} end @param {boolean} explain */
async function inspect(packet, start, end, explain) {
  const from = start >> 3;
  const length = Math.ceil(end / 8) - from;
  const mine = ++latestInspection;
  const { readings, lesson } = await ask("inspect", { n: packet.n, from, length });
  if (mine !== latestInspection) return;
  const bits = make("div", "");
  bits.id = "bits";
  for (const [index, value] of bytesOf(packet)
    .slice(from, from + Math.min(length, 9))
    .entries()) {
    for (let bit = 7; bit >= 0; bit--) {
      const place = (from + index) * 8 + bit;
      bits.append(make(place >= start && place < end ? "b" : "span", "", (value >> bit) & 1));
    }
    bits.append(" ");
  }
  const title = `Byte ${from}${start % 8 ? `, bit ${start % 8}` : ""}: ${(end - start) % 8 ? counted(end - start, "bit") : counted(length, "byte")}`;
  byId("lesson").textContent = explain ? lesson : "";
  byId("inspector").replaceChildren(
    make("h3", "", title),
    bits,

    table(["", "little-endian", "big-endian"], readings),
  );
}

/** @param {Field} field @param {HTMLElement} line @param {Record<string, string>} edits */
function edit(field, line, edits) {
  const input = document.createElement("input");
  input.value = edits[field.path] ?? field.value;
  input.oninput = async () => {
    const typed = input.value;
    edits[field.path] = typed;
    const answer = await ask("encode", {}, JSON.stringify(edits)).catch(
      (/** @type {Error} */ problem) => problem,
    );
    if (typed !== input.value) return;
    byId("edited").hidden = false;
    byId("copy").hidden = answer instanceof Error;
    byId("copy").textContent =
      !(answer instanceof Error) && answer.masked ? "Copy (secrets are masked)" : "Copy";
    byId("encoded").className = answer instanceof Error ? "bad" : "";
    byId("encoded").textContent = answer instanceof Error ? answer.message : answer.hex;
  };
  line.children[1].replaceChildren(input);
  input.select();
}

byId("copy").onclick = () => navigator.clipboard.writeText(byId("encoded").textContent ?? "");
