// Scout's proposal, and the .wire editor whose every edit is tried on the packets.
import { byId, complain, control, counted, make, offer, table } from "./dom.js";
import { ask, coalesced } from "./state.js";

CodeMirror.defineSimpleMode("wire", {
  start: [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" },
    { regex: /\w+(?=:)/, token: "def" },
    {
      regex:
        /(?:protocol|message|struct|enum|flags|type|example|from|versions|variant|aka|if|else|switch|let|require|pad|expect|include|keyed|protobuf|secret|as)\b/,
      token: "keyword",
    },
    { regex: /(?:[uif]\d+(?:be|le)?|vl64|b64|varint|bool|bits?|text|bytes|string)\b/, token: "type" },
    { regex: /\d\w*/, token: "number" },
    { regex: /\w+/, token: "variable" },
  ],
});
const editor = CodeMirror(byId("editor"), { mode: "wire", theme: "wirelore", lineNumbers: true, tabSize: 2 });
/** The file in the editor, and what it held on disk. */
const open = { name: "", base: "", edited: false };
/** @type {{clear(): void}[]} */
let marks = [];
let onRedefined = () => {};

/** @param {() => void} listener */
export function whenRedefined(listener) {
  onRedefined = listener;
}

const tryDraft = coalesced(async () => {
  const { tried, fitting, mistakes } = await ask("draft", { name: open.name }, editor.getValue());
  for (const mark of marks) mark.clear();
  marks = mistakes.flatMap(({ line, column, length, message }) => [
    editor.markText(
      { line: line - 1, ch: column - 1 },
      { line: line - 1, ch: column - 1 + length },
      { className: "mistake" },
    ),
    editor.addLineWidget(line - 1, make("div", "advice", message)),
  ]);
  byId("fit").className = mistakes.length === 0 && fitting === tried ? "server" : "bad";
  byId("fit").textContent =
    mistakes.length > 0
      ? "not in use until the mistake is fixed"
      : `${fitting} of ${tried} packets of this message fit exactly`;
  if (mistakes.length === 0) onRedefined();
});

/** @param {string} name */
async function openFile(name) {
  if (name !== open.name && (!open.edited || confirm(`Drop the unsaved changes to ${open.name}?`))) {
    Object.assign(open, { name, base: await ask("file", { name }) });
    editor.setValue(open.base);
    open.edited = false;
  }
  control("wire-file").value = open.name;
}

/** @param {Packet} packet @param {Answers["state"]} state */
export async function drawLayout(packet, { files, canSave }) {
  const own = files.find((name) => name.endsWith(`${packet.game}.wire`)) ?? files[0];
  offer("wire-file", [...new Set([...files, open.name || own])], own);
  if (!open.name) await openFile(own);
  else tryDraft();
  editor.refresh();
  control("save").disabled = !canSave;
  byId("save").title = canSave ? "" : "To save, start the workbench with --defs FOLDER";
  const { game, wire, samples, caveat, parts } = await ask("scout");
  byId("proposal").replaceChildren(
    make("p", "dim", `From the bytes of ${counted(samples, "packet")}. ${caveat ?? ""}`),
    table(["field", "type", "confidence", "evidence"], parts),
  );
  byId("accept").onclick = async () => {
    if (editor.getValue().trim() && !new RegExp(`^protocol ${game}\\b`, "m").test(editor.getValue()))
      await openFile(own);
    editor.setValue(`${editor.getValue().trim() || `protocol ${game}`}\n\n${wire}`);
    editor.setCursor(editor.lineCount(), 0);
    editor.focus();
  };
}

editor.on("change", () => {
  open.edited = true;
  byId("save").textContent = "Save";
  tryDraft();
});
byId("wire-file").onchange = () => openFile(control("wire-file").value);
byId("save").onclick = async () => {
  const text = editor.getValue();
  await ask("save", { name: open.name }, JSON.stringify({ base: open.base, text }));
  Object.assign(open, { base: text, edited: false });
  byId("save").textContent = "Saved";
  complain("");
};
addEventListener("beforeunload", (event) => open.edited && event.preventDefault());
