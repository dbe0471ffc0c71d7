// The user's notes on packets.
import { byId, control, keepChildren, make, setText } from "./dom.js";
import { announce, notices } from "./notices.js";
import { ask, coalesced, go, Unreachable } from "./state.js";

const input = control("note");
/** @type {Map<number, string>} */
let texts = new Map();
/** What is typed and not yet saved. It is tried again until it is. @type {Map<number, string>} */
const unsaved = new Map();
/** The packet that the box belongs to. */
const subject = { session: 0, n: 0 };
let onChanged = () => {};

/** @param {number} n */
export const noteOn = (n) => unsaved.get(n) ?? texts.get(n) ?? "";

/** @param {() => void} listener */
export function whenNotesChange(listener) {
  onChanged = listener;
}

/** Saves what was typed, and then shows what is kept. */
export const syncNotes = coalesced(async () => {
  try {
    for (const [n, text] of [...unsaved]) {
      await ask("note", { session: subject.session, n }, text);
      texts.set(n, text);
      if (unsaved.get(n) === text) unsaved.delete(n);
    }
    const { kept, notes } = await ask("notes");
    texts = new Map(notes.map(({ n, text }) => [n, text]));
    const fleeting =
      "Your notes last only until the workbench stops. To keep them, start it with --defs FOLDER.";
    announce("annotations", notices("doubt", kept || notes.length === 0 ? [] : [fleeting]));
  } catch (problem) {
    if (problem instanceof Unreachable) return;
    announce("annotations", notices("bad", [`Notes on packets: ${/** @type {Error} */ (problem).message}`]));
  }
  draw();
});

function draw() {
  byId("noted").hidden = texts.size === 0;
  keepChildren(
    byId("noted-list"),
    new Map([...texts].map((note) => [String(note[0]), note])),
    ([n]) => {
      const button = make("button", "", make("span", "dim", `#${n}`), make("span", "name"));
      button.onclick = () => go({ n });
      return button;
    },
    (button, [, text]) => {
      setText(button.children[1], text);
      button.title = text;
    },
  );
  if (document.activeElement !== input) input.value = noteOn(subject.n);
  onChanged();
}

/** @param {number} session @param {number} n 0 for no packet */
export function offerNote(session, n) {
  if (session === subject.session && n === subject.n) return;
  if (session !== subject.session) {
    const lost = [...unsaved.values()].map(
      (text) => `This note was not saved, and its packet is closed: ${text}`,
    );
    announce("lost notes", notices("bad", lost));
    unsaved.clear();
    texts.clear();
  }
  Object.assign(subject, { session, n });
  input.hidden = n === 0;
  input.value = noteOn(n);
}

input.oninput = () => {
  unsaved.set(subject.n, input.value);
  syncNotes();
};
input.addEventListener("keydown", ({ key, isComposing }) => {
  if (!isComposing && (key === "Enter" || key === "Escape")) byId("list").focus();
});
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
