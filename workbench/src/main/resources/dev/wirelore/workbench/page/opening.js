// Opening files, pastes and examples.
import { byId, complain, control } from "./dom.js";
import { announce, notices } from "./notices.js";
import { ask } from "./state.js";

const hints = /** @type {HTMLFormElement} */ (byId("hints"));
let onOpened = () => {};

/** @param {() => void} listener */
export function whenOpened(listener) {
  onOpened = listener;
}

/** Hints are emptied as they go out of sight, so none applies unseen. @param {boolean} shown */
export function showWelcome(shown) {
  if (!shown && !byId("welcome").hidden) hints.reset();
  byId("welcome").hidden = !shown;
}

/** @param {string[]} games */
export function offerGames(games) {
  const chosen = control("game").value;
  const options = games.map((game) => new Option(game, game, false, game === chosen));
  byId("game").replaceChildren(new Option("any", ""), ...options);
}

/** @param {"upload" | "paste" | "example"} route @param {Record<string, string>} params @param {BodyInit} [body] */
async function open(route, params, body) {
  complain("");
  announce("opening", notices("dim", ["Opening…"]));
  const opened = await ask(route, params, body).finally(() => announce("opening", []));
  if (opened) onOpened();
}

const hinted = () =>
  byId("welcome").hidden
    ? {}
    : Object.fromEntries([...new FormData(hints)].map(([name, value]) => [name, String(value)]));

/** Layouts go to the editor, and all else is opened together. @param {File[]} files */
async function take(files) {
  const captures = new FormData();
  for (const file of files) {
    if (/\.wire$/i.test(file.name)) {
      /** @type {DroppedWire} */
      const detail = { name: file.name, text: await file.text() };
      dispatchEvent(new CustomEvent("wirelore:wire-dropped", { detail }));
      await detail.taken;
    } else {
      await file
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => {
          throw new Error(`${file.name} cannot be read. If it is a folder, drop the files in it.`);
        });
      captures.append("file", file);
    }
  }
  if (captures.has("file")) await open("upload", hinted(), captures);
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  take(files);
});
control("file").onchange = () => {
  const files = [...(control("file").files ?? [])];
  // Otherwise picking the same file again would be no change.
  control("file").value = "";
  take(files);
};
hints.addEventListener("submit", (event) => event.preventDefault());
byId("read-paste").onclick = () => open("paste", hinted(), control("pasted").value);
for (const button of document.querySelectorAll("[data-example]"))
  button.addEventListener("click", () =>
    open("example", { game: button.getAttribute("data-example") ?? "" }),
  );
