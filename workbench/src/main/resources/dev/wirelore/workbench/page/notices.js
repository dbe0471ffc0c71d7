// The foot of the page: the one place for damage, doubt and notes.
import { byId, counted, keepChildren, make, setText } from "./dom.js";
import { ask, go } from "./state.js";

/** @typedef {{level: keyof LEVELS, text: string, where?: string}} Notice */

const LEVELS = { bad: "Problem", doubt: "Doubt", dim: "Note" };
/** @type {Map<string, Notice[]>} */
const bySource = new Map();

/** @param {keyof LEVELS} level @param {string[]} texts @returns {Notice[]} */
export const notices = (level, texts) => texts.map((text) => ({ level, text }));

/** Replaces all that one source had to say. @param {string} source @param {Notice[]} said */
export function announce(source, said) {
  bySource.set(source, said);
  const all = Object.keys(LEVELS).flatMap((level) =>
    [...bySource.values()].flat().filter((notice) => notice.level === level),
  );
  byId("notes").hidden = all.length === 0;
  keepChildren(
    byId("notes"),
    new Map(all.map((notice) => [notice.where ?? notice.text, notice])),
    ({ level, where }) => {
      const line = make("p", level, make("b", "", LEVELS[level]), make("span", ""));
      if (where) {
        line.appendChild(make("button", "", "Show")).onclick = () => go({ where, zoom: "", n: "" });
      }
      return line;
    },
    (line, { text }) => setText(line.children[1], text),
  );
}

/** Counts damage and doubt in all packets, whatever the filter. @param {() => boolean} wanted */
export async function survey(wanted) {
  while (wanted()) {
    const { damaged, doubtful, whole } = await ask("survey");
    const packets = (/** @type {number} */ count) =>
      `${whole ? "" : "At least "}${counted(count, "packet")} ${count === 1 ? "is" : "are"}`;
    /** @type {Notice[]} */
    const found = [];
    if (damaged > 0)
      found.push({
        level: "bad",
        text: `${packets(damaged)} damaged or unlike the layout.`,
        where: "error != null",
      });
    if (doubtful > 0)
      found.push({
        level: "doubt",
        text: `${packets(doubtful)} read with values that may be wrong.`,
        where: "doubt != null",
      });
    announce("survey", found);
    if (whole) return;
  }
  announce("survey", []);
}
