import { make } from "./dom.js";

/** @param {Packet} packet */
export const bytesOf = (packet) => (packet.hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));

/** The innermost field that has a bit in this byte. @param {Packet} packet @param {number} at */
const fieldAt = (packet, at) =>
  packet.fields.find((field) => field.shown !== "" && field.start < at * 8 + 8 && field.end > at * 8);

/** A hex dump, and for each byte its two cells. @param {Packet} packet */
export function hexView(packet) {
  const bytes = bytesOf(packet).slice(0, 16384);
  const cells = bytes.map((value, at) => {
    const field = fieldAt(packet, at);
    const kind = at >= packet.restStart && at < packet.bodyEnd ? "rest" : field ? "covered" : "";
    const pair = [
      make("span", `byte ${kind}`, value.toString(16).padStart(2, "0")),
      make("span", `letter ${kind}`, value >= 32 && value < 127 ? String.fromCharCode(value) : "·"),
    ];
    for (const cell of pair)
      cell.style.setProperty("--hue", String(field ? 60 + ((packet.fields.indexOf(field) * 97) % 250) : 0));
    return pair;
  });
  const lines = [];
  for (let at = 0; at < bytes.length; at += 16) {
    const row = cells.slice(at, at + 16);
    const letters = make("span", "gap", ...row.map((pair) => pair[1]), " ".repeat(16 - row.length));
    lines.push(
      make(
        "div",
        "hex-line",
        make("span", "", at.toString(16).padStart(4, "0")),
        ...row.map((pair) => pair[0]),
        letters,
      ),
    );
  }
  return { lines, cells };
}

/** @param {Field} field @param {Node | string} value */
export function fieldLine(field, value) {
  const line = make(
    "div",
    "field",
    make("span", field.unknown ? "bad" : "", "  ".repeat(field.depth) + field.label),
    make("span", "", value),
    make("span", "dim", field.type.split(/ as |\(until|\(prefix/)[0]),
  );
  line.title = `${field.type}\n${field.doc}`;
  return line;
}
