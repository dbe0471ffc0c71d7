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

/** Leaves the same text alone, since a click on a text node that is replaced may be lost. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps one child for each item from one call to the next, so that clicks and focus outlive a redraw.
 * @template Item
 * @param {HTMLElement} parent @param {Map<string, Item>} items by a key that stays the same
 * @param {(item: Item) => HTMLElement} create @param {(child: HTMLElement, item: Item) => void} update
 */
export function keepChildren(parent, items, create, update) {
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    if (items.has(child.dataset.key ?? "")) kept.set(child.dataset.key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const [key, item] of items) {
    const child = kept.get(key) ?? create(item);
    child.dataset.key = key;
    update(child, item);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
