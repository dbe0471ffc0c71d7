// A message's layout, scout's proposal, and the .wire editor whose every edit is tried on the packets.
import { byId, complain, control, counted, make, table } from "./dom.js";
import {
  fileNamed,
  files,
  flush,
  isUnsaved,
  offerAgain,
  restored,
  revert,
  rewrite,
  save,
  whenEdited,
} from "./drafts.js";
import { ask, coalesced, current, go } from "./state.js";

/** @param {string} id @param {string} label @param {() => unknown} action */
const button = (id, label, action) => Object.assign(make("button", "", label), { id, onclick: action });
/** @param {string} tag @param {string} id */
const part = (tag, id) => Object.assign(make(tag, ""), { id });
const shortName = (/** @type {string} */ name) => name.replace(/.*[\\/]/, "");

byId("layout").replaceChildren(
  make(
    "div",
    "",
    make(
      "h3",
      "",
      part("span", "home"),
      button("open-layout", "", () => apply("open-layout")),
    ),
    make(
      "h3",
      "",
      "Scout's proposal",
      button("accept", "", () => apply("accept", {}, proposal)),
    ),
    part("div", "proposal"),
  ),
  part("div", "editing"),
);
byId("editing").append(
  make(
    "h3",
    "",
    Object.assign(part("select", "wire-file"), { ariaLabel: "File" }),
    button("save", "Save", saveShown),
    button("download", "Download", download),
    button(
      "revert",
      "Revert",
      () =>
        shown &&
        revert(shown)
          .then(() => flush())
          .then(readAgain),
    ),
    Object.assign(part("span", "fit"), { role: "status" }),
  ),
  part("div", "clashes"),
  part("div", "editor"),
);
const editor = CodeMirror(byId("editor"), {
  theme: "wirelore",
  lineNumbers: true,
  tabSize: 2,
  readOnly: true,
  screenReaderLabel: "Layout",
  // Tab moves on to the next control, as it does everywhere else.
  extraKeys: {
    "Ctrl-S": () => void saveShown(),
    "Cmd-S": () => void saveShown(),
    Tab: false,
    "Shift-Tab": false,
  },
});
/** @type {import("./drafts.js").WireFile | undefined} */
let shown;
/** @type {string[]} */
let offered = [];
/** @type {{clear(): void}[]} */
let marks = [];
let proposal = "";
/** The message whose layout was last brought into view. */
let followed = "";
let heldAtTop = false;
let justSaved = false;
let canSave = false;
let onRedefined = () => {};

/** @param {() => void} listener */
export function whenRedefined(listener) {
  onRedefined = listener;
}

function drawFiles() {
  const unsaved = [...files.values()].filter(isUnsaved).map((file) => file.name);
  const names = [...new Set([...offered, ...unsaved, ...(shown ? [shown.name] : [])])];
  const options = names.map((name) => {
    const twin = names.some((other) => other !== name && shortName(other) === shortName(name));
    return new Option(`${twin ? name : shortName(name)}${unsaved.includes(name) ? " •" : ""}`, name);
  });
  if (options.map((option) => option.text).join("") !== byId("wire-file").textContent)
    byId("wire-file").replaceChildren(...options);
  control("wire-file").value = byId("wire-file").title = shown?.name ?? "";
  const edited = shown !== undefined && isUnsaved(shown);
  byId("save").textContent = justSaved && !edited ? "Saved" : "Save";
  byId("save").hidden = !canSave;
  byId("save").className = edited ? "primary" : "";
  byId("download").className = edited && !canSave ? "primary" : "";
  byId("download").title = canSave ? "" : "To save in place, start the workbench with --defs FOLDER";
  control("revert").disabled = !edited;
  // The list and Export follow the drafts, so every tab has to show that there are some.
  document.querySelector("[data-tab=layout]")?.classList.toggle("unsaved", unsaved.length > 0);
}

const tryDraft = coalesced(async () => {
  await flush();
  const file = shown;
  if (!file) return;
  const fit = await ask("fit", { name: file.name });
  onRedefined();
  if (file !== shown) return;
  for (const mark of marks) mark.clear();
  marks = fit.mistakes.flatMap(({ line, column, length, message }) => [
    editor.markText(
      { line: line - 1, ch: column - 1 },
      { line: line - 1, ch: column - 1 + length },
      { className: "mistake" },
    ),
    editor.addLineWidget(Math.min(line, editor.lineCount()) - 1, make("div", "advice", message)),
  ]);
  canSave = fit.canSave;
  drawFiles();
  drawFit(fit);
  if (fit.tried > 0) drawHome(await ask("home"));
});

/** @param {Answers["fit"]} fit */
function drawFit({ tried, fitting, elsewhere, warnings, mistakes }) {
  const others = elsewhere.map(({ by, count }) => `${counted(count, "packet")} read by ${shortName(by)}`);
  const readsNone = elsewhere.reduce((sum, { count }) => sum + count, 0) === tried;
  const [style, words] =
    mistakes.length > 0
      ? ["bad", ["not in use until the mistake is fixed"]]
      : readsNone
        ? ["dim", tried > 0 ? ["this file has no part in this message", ...others] : []]
        : [
            fitting === tried ? "server" : "bad",
            [
              `${fitting.toLocaleString("en")} of ${counted(tried, "packet")} of this message fit exactly`,
              ...others,
            ],
          ];
  byId("fit").className = style;
  byId("fit").textContent = words.join("; ");
  byId("clashes").replaceChildren(...warnings.map((warning) => make("p", "", warning)));
}

/** @param {Answers["home"]} home */
function drawHome({ declared, file, line, hasFields }) {
  const [where, action] = {
    own: [`Declared in ${shortName(file)}, line ${line}`, "Show it"],
    builtIn: ["The layout is built in", "Copy it to correct it"],
    nowhere: ["This message has no layout", "Start an empty one"],
  }[declared];
  byId("home").textContent = where;
  byId("open-layout").textContent = action;
  byId("open-layout").className = hasFields && declared === "builtIn" ? "primary" : "";
  byId("accept").textContent = hasFields ? "Add as a comment" : "Accept into the editor";
  byId("accept").className = hasFields ? "" : "primary";
}

/** @param {import("./drafts.js").WireFile} file */
function show(file) {
  if (file !== shown) {
    shown = file;
    justSaved = false;
    editor.swapDoc(file.doc);
    editor.setOption("readOnly", false);
  }
  drawFiles();
  tryDraft();
}

/** @param {number} line from 0 */
function reveal(line) {
  editor.refresh();
  editor.setCursor(line, 0);
  editor.scrollTo(0, editor.heightAtLine(Math.max(0, line - 3), "local"));
}

/** Has the server work out an edit, and makes it. @param {"open-layout" | "accept" | "name-bytes"} route @param {Record<string, string | number>} [params] @param {string} [body] */
async function apply(route, params, body) {
  await flush();
  const { name, text, at } = await ask(route, params, body);
  const file = await fileNamed(name);
  rewrite(file, text);
  await flush();
  complain("");
  go({ tab: "layout", n: params?.n ?? current("n") });
  show(file);
  requestAnimationFrame(() => {
    reveal(file.doc.posFromIndex(at).line);
    editor.focus();
  });
}

async function readAgain() {
  await ask("read-again");
  tryDraft();
}

/** Makes some text a file's draft, and reads the input by it. @param {string} name @param {string} text */
export async function takeIn(name, text) {
  const file = await fileNamed(name);
  rewrite(file, text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  show(file);
  go({ tab: "layout" });
  await flush();
  const [mistake] = (await ask("fit", { name: file.name })).mistakes;
  if (mistake) complain(`${shortName(name)} is not in use: line ${mistake.line}: ${mistake.message}`);
  else await readAgain();
}

/** The next packet that is selected does not scroll the file to its message. */
export function holdAtTop() {
  heldAtTop = true;
}

/** Whether the editor shows a file with something in it. */
export const isEditing = () => shown !== undefined && (isUnsaved(shown) || shown.base !== "");

async function saveShown() {
  if (!shown) return;
  if (!canSave) return download();
  await save(shown);
  justSaved = true;
  complain("");
  drawFiles();
  tryDraft();
}

function download() {
  if (!shown) return;
  const href = URL.createObjectURL(new Blob([shown.doc.getValue()]));
  Object.assign(make("a", ""), { href, download: shortName(shown.name) }).click();
  URL.revokeObjectURL(href);
}

/** @param {Packet} packet @param {Answers["state"]} state */
export async function drawLayout(packet, state) {
  offered = state.files;
  await restored;
  await offerAgain();
  await flush();
  const home = await ask("home", { n: packet.n });
  drawHome(home);
  const message = [packet.game, packet.from, packet.id].join();
  // Another message brings its own file, unless the user is at work in this one.
  if (heldAtTop) followed = message;
  heldAtTop = false;
  if (!shown || (message !== followed && !editor.hasFocus() && (home.line > 0 || !isUnsaved(shown)))) {
    show(await fileNamed(home.file));
    if (home.line > 0) reveal(home.line - 1);
  } else show(shown);
  followed = message;
  editor.refresh();
  await drawProposal(packet);
}

/** @param {Packet} packet */
async function drawProposal({ n }) {
  control("accept").disabled = proposal === "" || byId("proposal").dataset.n !== String(n);
  const answer = await ask("scout", { n }).catch((/** @type {Error} */ problem) => problem);
  const failed = answer instanceof Error;
  proposal = failed ? "" : answer.wire;
  control("accept").disabled = failed;
  byId("proposal").dataset.n = String(n);
  byId("proposal").replaceChildren(
    ...(failed
      ? [make("p", "dim", answer.message)]
      : [
          make("p", "dim", `From the bytes of ${counted(answer.samples, "packet")}. ${answer.caveat ?? ""}`),
          table(["field", "type", "confidence", "evidence"], answer.parts),
        ]),
  );
}

whenEdited(() => {
  drawFiles();
  tryDraft();
});
restored.then(([draft]) => {
  if (draft && !shown) show(draft);
});
byId("wire-file").onchange = async () => show(await fileNamed(control("wire-file").value));
addEventListener("wirelore:look-changed", () => editor.refresh());
// Another editor may have changed the files meanwhile.
addEventListener("focus", async () => {
  if (shown) show(await fileNamed(shown.name));
  else await ask("fit", { name: "", n: 0 }).then(onRedefined, () => {});
});
addEventListener("wirelore:name-bytes", (event) => {
  const { detail } = /** @type {CustomEvent<Record<string, string | number>>} */ (event);
  apply("name-bytes", detail).catch((problem) =>
    complain(`'${detail.name}' is not added: ${problem.message}`),
  );
});
addEventListener("wirelore:wire-dropped", (event) => {
  const { detail } = /** @type {CustomEvent<DroppedWire>} */ (event);
  detail.taken = ask("file-name", { name: detail.name }).then((name) => takeIn(name, detail.text));
});
