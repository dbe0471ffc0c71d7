// The page's look: its theme, and splitters between the children of every .split and .tab.
import { byId, make } from "./dom.js";

const SMALLEST = 90;
const KEY_STEP = 24;
const containers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".split, .tab")]);
/** Splitters lie over the page, so a tab's module may fill its section as it likes. @type {Map<HTMLElement, HTMLElement[]>} */
const splitters = new Map(containers.map((container) => [container, []]));
let due = false;

const isStacked = (/** @type {HTMLElement} */ container) =>
  getComputedStyle(container).flexDirection === "column";

/** @param {HTMLElement} container */
function panesOf(container) {
  const { display, flexWrap } = getComputedStyle(container);
  if (display !== "flex" || flexWrap !== "nowrap") return [];
  return /** @type {HTMLElement[]} */ ([...container.children]).filter(
    (pane) => pane.offsetParent !== null && pane.matches("div, aside"),
  );
}

/** @param {HTMLElement} container */
const sizesIn = (container) =>
  panesOf(container).map((pane) => pane.getBoundingClientRect()[isStacked(container) ? "height" : "width"]);

const storageKey = (/** @type {HTMLElement} */ container) =>
  `panes ${container.id} ${panesOf(container).length}`;

/** Moves the border after one pane. @param {HTMLElement} container @param {number} index @param {number} pixels */
function shift(container, index, pixels) {
  const sizes = sizesIn(container);
  const total = sizes.reduce((sum, size) => sum + size);
  const step = Math.max(SMALLEST - sizes[index], Math.min(sizes[index + 1] - SMALLEST, pixels));
  sizes[index] += step;
  sizes[index + 1] -= step;
  localStorage.setItem(storageKey(container), sizes.map((size) => (100 * size) / total).join());
  arrange(container);
}

/** @param {HTMLElement} container @param {number} index */
function makeSplitter(container, index) {
  const splitter = make("div", "splitter");
  splitter.tabIndex = 0;
  splitter.role = "separator";
  splitter.title = "Drag, or use the arrow keys, to resize. Double-click or Enter resets.";
  splitter.dataset.of = container.id;
  splitter.onpointerdown = (event) => splitter.setPointerCapture(event.pointerId);
  splitter.onpointermove = (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    const { right, bottom } = panesOf(container)[index].getBoundingClientRect();
    shift(container, index, isStacked(container) ? event.clientY - bottom : event.clientX - right);
  };
  const reset = () => {
    localStorage.removeItem(storageKey(container));
    arrange(container);
  };
  splitter.ondblclick = reset;
  splitter.onkeydown = (event) => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (direction) shift(container, index, direction * KEY_STEP);
    else if (event.key === "Enter") reset();
    else return;
    event.preventDefault();
  };
  return byId("splitters").appendChild(splitter);
}

/** Gives the panes their stored shares, and puts a splitter on each border. @param {HTMLElement} container */
function arrange(container) {
  const panes = panesOf(container);
  const shares = localStorage.getItem(storageKey(container))?.split(",");
  const stacked = isStacked(container);
  for (const [index, pane] of panes.entries()) {
    pane.style.flex = shares ? `1 1 ${shares[index]}%` : "";
    pane.classList.toggle("resized", shares !== undefined);
  }
  const own = splitters.get(container) ?? [];
  while (own.length < panes.length - 1) own.push(makeSplitter(container, own.length));
  const whole = container.getBoundingClientRect();
  for (const [index, splitter] of own.entries()) {
    splitter.hidden = index >= panes.length - 1;
    if (splitter.hidden) continue;
    const { left, top, right, bottom, width, height } = panes[index].getBoundingClientRect();
    splitter.ariaOrientation = stacked ? "horizontal" : "vertical";
    splitter.ariaValueNow = (100 * (stacked ? height / whole.height : width / whole.width)).toFixed();
    Object.assign(splitter.style, {
      left: `${stacked ? left : right - 1}px`,
      top: `${stacked ? bottom - 1 : top}px`,
      width: `${stacked ? width : 6}px`,
      height: `${stacked ? 6 : height}px`,
    });
  }
}

function lookChanged() {
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    containers.forEach(arrange);
    dispatchEvent(new Event("wirelore:look-changed"));
  });
}

const sizes = new ResizeObserver(lookChanged);
for (const container of containers) {
  const watch = () => {
    for (const pane of [container, ...container.children]) sizes.observe(pane);
  };
  new MutationObserver((changes) => {
    for (const pane of changes.flatMap((change) => [...change.removedNodes]))
      if (pane instanceof Element) sizes.unobserve(pane);
    watch();
    arrange(container);
  }).observe(container, { childList: true });
  watch();
}

const root = document.documentElement.style;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
root.colorScheme = localStorage.getItem("theme") ?? "";
prefersDark.addEventListener("change", lookChanged);
byId("theme").onclick = () => {
  const dark = root.colorScheme ? root.colorScheme === "dark" : prefersDark.matches;
  root.colorScheme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.colorScheme);
  lookChanged();
};
