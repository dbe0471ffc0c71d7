// The ports of a capture that no layout reads, each with a button that has scout draft its protocol.
import { byId, complain, counted, make } from "./dom.js";
import { holdAtTop, takeIn } from "./layout.js";
import { ask } from "./state.js";

let onDrafted = () => {};

/** @param {() => void} listener */
export function whenDrafted(listener) {
  onDrafted = listener;
}

/** @param {Answers["state"]} state */
export async function drawPorts({ title, count, foreignPorts }) {
  const ports = foreignPorts > 0 ? await ask("ports") : [];
  const names = title.split(", ").map((path) => path.split(/[\\/]/).pop());
  byId("foreign").hidden = ports.length === 0;
  byId("foreign-title").textContent = `${count > 0 ? "Other" : "Unknown"} traffic in ${names.join(", ")}`;
  byId("ports").replaceChildren(...ports.map((port, index) => row(port, index === 0)));
  const more = foreignPorts - ports.length;
  byId("more-ports").textContent = more > 0 ? `and ${counted(more, "quieter port")}` : "";
}

/** @param {ForeignPort} foreign @param {boolean} busiest */
function row({ transport, port, connections, bytes, otherEnd }, busiest) {
  const outcome = Object.assign(make("p", "outcome"), { role: "status" });
  const button = (/** @type {string} */ style, /** @type {string} */ label, /** @type {number} */ server) =>
    Object.assign(make("button", style, label), { onclick: () => find(transport, server, outcome) });
  const doubt =
    otherEnd === null
      ? []
      : [
          make(
            "p",
            "dim",
            "Nothing shows which end is the server. ",
            button("link", `Take port ${otherEnd} instead`, otherEnd),
          ),
        ];
  return make(
    "li",
    "",
    make("b", "", `${transport.toUpperCase()} ${port}`),
    make(
      "span",
      "dim",
      `${counted(bytes, "byte")} in ${counted(connections, transport === "tcp" ? "connection" : "flow")}`,
    ),
    button(busiest ? "primary" : "", "Find its frames", port),
    ...doubt,
    outcome,
  );
}

/** @param {string} transport @param {number} port @param {HTMLElement} outcome */
async function find(transport, port, outcome) {
  const buttons = byId("ports").querySelectorAll("button");
  const say = (/** @type {string} */ style, /** @type {string} */ text) =>
    Object.assign(outcome, { className: `outcome ${style}`, textContent: text });
  for (const button of buttons) button.disabled = true;
  complain("");
  say("dim", "Scout is at work…");
  try {
    const { name, text } = await ask("find-frames", { transport, port });
    await takeIn(name, text);
    holdAtTop();
    say("", "");
    onDrafted();
  } catch (problem) {
    say("bad", `No draft: ${problem instanceof Error ? problem.message : problem}`);
  } finally {
    for (const button of buttons) button.disabled = false;
  }
}
