// The .wire files in the editor. Each has its own text and undo, and the server keeps what is unsaved.
import { ask } from "./state.js";

CodeMirror.defineSimpleMode("wire", {
  start: [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" },
    { regex: /\w+(?=:)/, token: "def" },
    {
      regex:
        /(?:protocol|message|struct|enum|flags|type|example|frame|var|from|versions|variant|dialect|aka|when|confirmed|unconfirmed|checked|given|if|else|switch|let|set|require|pad|expect|include|keyed|protobuf|sized|zlib|as|prefix|until|before|table|in|label|also|sent|entity)\b/,
      token: "keyword",
    },
    { regex: /(?:secret|chat|player|public|private|likely|digits|decimal|was)\b/, token: "mark" },
    {
      regex:
        /(?:[uif]\d+(?:be|le)?|vl64|b64|i?varint|zigzag|ipv4(?:le)?|ipv6|uuid|bool|s?bits?|text|bytes|string)\b/,
      token: "type",
    },
    { regex: /\d\w*/, token: "number" },
    { regex: /\w+/, token: "variable" },
  ],
});

/** @typedef {{name: string, base: string, doc: CodeMirror.Doc}} WireFile `base` is what it held on disk. */
/** @type {Map<string, WireFile>} */
export const files = new Map();
/** Those whose text the server does not have yet. @type {Set<WireFile>} */
const unsent = new Set();
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
let onEdit = () => {};

/** @param {() => void} listener */
export function whenEdited(listener) {
  onEdit = listener;
}

/** @param {WireFile} file */
export const isUnsaved = (file) => file.doc.getValue() !== file.base;

/** @param {string} name @param {string} base @param {string} text */
function add(name, base, text) {
  const file = { name, base, doc: new CodeMirror.Doc(text, "wire") };
  CodeMirror.on(file.doc, "change", () => {
    unsent.add(file);
    onEdit();
  });
  files.set(name, file);
  return file;
}

/** The drafts from before a reload. */
export const restored = ask("drafts").then(
  (drafts) => drafts.map(({ name, base, text }) => add(name, base, text)),
  () => [],
);

/** @param {string} name */
export async function fileNamed(name) {
  await restored;
  const known = files.get(name);
  if (known && isUnsaved(known)) return known;
  const base = await ask("file", { name });
  const file = files.get(name) ?? add(name, base, base);
  if (!isUnsaved(file)) reset(file, base);
  return file;
}

/** Takes over what is on disk, as a step that can be undone. @param {WireFile} file @param {string} base */
export function reset(file, base) {
  file.base = base;
  rewrite(file, base);
}

/** Replaces only what differs, so that cursor and scroll stay. @param {WireFile} file @param {string} text */
export function rewrite(file, text) {
  const { doc } = file;
  const old = doc.getValue();
  if (old === text) return;
  // A document that is not on show tells of its change only later, after a flush that follows at once.
  unsent.add(file);
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  doc.replaceRange(
    text.slice(head, text.length - tail),
    doc.posFromIndex(head),
    doc.posFromIndex(old.length - tail),
  );
}

/** @template T @param {() => Promise<T>} request runs after those before it, so that no older text overtakes a newer */
function inTurn(request) {
  const done = sending.then(request);
  sending = done.catch(() => {});
  return done;
}

/** Resolves when the server has every edit. */
export const flush = () =>
  inTurn(async () => {
    for (const file of [...unsent]) {
      const text = file.doc.getValue();
      await ask("keep-draft", { name: file.name }, JSON.stringify({ base: file.base, text }));
      if (text === file.doc.getValue()) unsent.delete(file);
    }
  });

/** A restarted server has lost the drafts. */
export async function offerAgain() {
  const kept = (await ask("drafts")).map((draft) => draft.name);
  for (const file of files.values()) if (isUnsaved(file) && !kept.includes(file.name)) unsent.add(file);
}

/** @param {WireFile} file */
export const save = (file) =>
  inTurn(async () => {
    const text = file.doc.getValue();
    await ask("save", { name: file.name }, JSON.stringify({ base: file.base, text }));
    file.base = text;
  });

/** @param {WireFile} file */
export async function revert(file) {
  reset(file, await ask("file", { name: file.name }));
  unsent.add(file);
}

addEventListener("beforeunload", (event) => [...files.values()].some(isUnsaved) && event.preventDefault());
