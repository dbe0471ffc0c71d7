// A hex dump that fits its pane, and shows a long packet a part at a time.
import { make } from "./dom.js";

const PART_BYTES = 4096;
/** The width in characters of a line of 16 bytes, as packet.css lays it out. */
const WIDE_LINE = 71;

/** @param {Packet} packet */
export const bytesOf = (packet) =>
  Uint8Array.from(packet.hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** For each byte, the index of the first value that has a bit in it, or -1. @param {Packet} packet */
export function ownersOf(packet) {
  const owners = new Int32Array(packet.hex.length / 2).fill(-1);
  for (let index = packet.fields.length - 1; index >= 0; index--) {
    const { shown, start, end } = packet.fields[index];
    if (shown !== "" && end > start) owners.fill(index, start >> 3, Math.ceil(end / 8));
  }
  return owners;
}

/** A field's value, which may wrap between flags. @param {Field} field @param {string} className */
export const shownValue = (field, className) =>
  make("span", className, ...field.shown.split(/(?<=\|)/).flatMap((part) => [part, make("wbr", "")]));

export class HexDump {
  /** Bytes on a line. */
  width = 16;
  #element;
  #bytes = new Uint8Array();
  #first = 0;
  /** The two cells of each byte on show. @type {HTMLElement[][]} */
  #cells = [];
  /** @type {(at: number) => {kind: string, hue?: number}} */
  #look = () => ({ kind: "" });
  #marked = [0, 0];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.classList.add("hex");
    new ResizeObserver(() => requestAnimationFrame(() => this.#refit())).observe(element);
  }

  /** @param {Packet} packet @param {(at: number) => {kind: string, hue?: number}} look */
  show(packet, look) {
    this.#bytes = bytesOf(packet);
    this.#look = look;
    this.#first = 0;
    this.#marked = [0, 0];
    this.#draw();
  }

  /** Highlights some bytes, and scrolls to one. @param {number} from @param {number} to @param {number} shown */
  mark(from, to, shown) {
    this.#marked = [from, to];
    if (to > from && !this.#cells[shown - this.#first]) this.#turnTo(shown);
    for (const [index, pair] of this.#cells.entries())
      for (const cell of pair) cell.classList.toggle("on", this.#isMarked(this.#first + index));
    if (to > from) this.#cells[shown - this.#first]?.[0].scrollIntoView({ block: "nearest" });
  }

  /** The byte under the pointer, or -1. @param {Event} event */
  byteAt({ target }) {
    return target instanceof HTMLElement && target.dataset.at ? Number(target.dataset.at) : -1;
  }

  /** @param {number} at */
  #isMarked(at) {
    return at >= this.#marked[0] && at < this.#marked[1];
  }

  /** @param {number} at */
  #turnTo(at) {
    this.#first = at - (at % PART_BYTES);
    this.#draw();
  }

  #fittingWidth() {
    const ruler = this.#element.appendChild(make("div", ""));
    ruler.style.width = `${WIDE_LINE}ch`;
    const fits = ruler.offsetWidth <= this.#element.clientWidth;
    ruler.remove();
    return fits ? 16 : 8;
  }

  #refit() {
    if (this.#element.clientWidth > 0 && this.#fittingWidth() !== this.width) this.#draw();
  }

  #draw() {
    this.width = this.#fittingWidth();
    const part = this.#bytes.subarray(this.#first, this.#first + PART_BYTES);
    this.#cells = Array.from(part, (value, index) => this.#pair(value, this.#first + index));
    const lines = [];
    for (let at = 0; at < part.length; at += this.width) {
      const row = this.#cells.slice(at, at + this.width);
      const offset = make("span", "", (this.#first + at).toString(16).padStart(4, "0"));
      const digits = make("span", "", ...row.map((pair) => pair[0]));
      digits.style.width = `${3 * this.width}ch`;
      lines.push(make("div", "hex-line", offset, digits, make("span", "", ...row.map((pair) => pair[1]))));
    }
    this.#element.replaceChildren(...lines, this.#bytes.length > PART_BYTES ? this.#pager() : "");
  }

  /** @param {number} value @param {number} at */
  #pair(value, at) {
    const { kind, hue } = this.#look(at);
    const classes = `${kind}${this.#isMarked(at) ? " on" : ""}`;
    const pair = [
      make("span", `byte ${classes}`, value.toString(16).padStart(2, "0")),
      make("span", `letter ${classes}`, value >= 32 && value < 127 ? String.fromCharCode(value) : "·"),
    ];
    for (const cell of pair) {
      cell.dataset.at = String(at);
      if (hue !== undefined) cell.style.setProperty("--hue", String(hue));
    }
    return pair;
  }

  #pager() {
    const turn = (/** @type {string} */ text, /** @type {number} */ at) => {
      const button = make("button", "", text);
      button.toggleAttribute("disabled", at < 0 || at >= this.#bytes.length);
      button.onclick = () => this.#turnTo(at);
      return button;
    };
    return make(
      "p",
      "pager",
      turn("Earlier", this.#first - PART_BYTES),
      turn("Later", this.#first + PART_BYTES),
      `Bytes ${this.#first} to ${this.#first + this.#cells.length - 1} of ${this.#bytes.length}`,
    );
  }
}
