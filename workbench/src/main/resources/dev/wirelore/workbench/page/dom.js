// Packet text only ever enters the page as text nodes, through these functions.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} tag @param {string} className @param {...(Node | string | number)} children */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.map((child) => (typeof child === "number" ? String(child) : child)));
  return element;
}

/** @param {string[]} headings @param {(string | number)[][]} rows */
export function table(headings, rows) {
  const line = (/** @type {string} */ tag, /** @type {(string | number)[]} */ cells) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  return make("table", "", line("th", headings), ...rows.map((row) => line("td", row)));
}

/** Keeps the present choice if it is still offered. @param {string} id @param {string[]} names @param {string | undefined} preferred */
export function offer(id, names, preferred) {
  const before = control(id).value;
  byId(id).replaceChildren(...names.map((name) => new Option(name)));
  control(id).value = names.includes(before) ? before : (preferred ?? "");
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} problem nothing, to clear the last one */
export function complain(problem) {
  byId("problem").hidden = !problem;
  byId("problem").textContent = problem instanceof Error ? problem.message : String(problem);
}
