// The filter, zoom, selection and tab live in the URL, so that a view can be bookmarked and Back works.

// Browsers ignore a page that changes its URL as fast as a held key repeats, so the URL may lag a little.
const URL_MILLIS = 80;
let params = new URLSearchParams();
let lastHash = "";
let resting = false;

function view() {
  if (location.hash !== lastHash) params = new URLSearchParams(location.hash.slice(1));
  lastHash = location.hash;
  return params;
}

/** @param {"pushState" | "replaceState"} how */
function writeUrl(how) {
  const wanted = String(view());
  if (wanted === String(new URLSearchParams(location.hash.slice(1)))) return;
  history[how](null, "", `#${wanted}`);
  lastHash = location.hash;
  if (resting) return;
  resting = true;
  setTimeout(() => {
    resting = false;
    writeUrl("replaceState");
  }, URL_MILLIS);
}

/** @param {"where" | "zoom" | "n" | "tab"} key */
export const current = (key) => view().get(key) ?? "";

/** Stands for the packets that the list holds. */
export const narrowing = () => `${current("zoom")} ${current("where")}`;

const moves = new EventTarget();
const moved = () => moves.dispatchEvent(new Event("move"));
addEventListener("hashchange", moved);

/** @param {() => void} listener is called when filter, zoom, selection or tab may have changed */
export const whenMoved = (listener) => moves.addEventListener("move", listener);

/** @param {Record<string, string | number>} changes */
export function go(changes) {
  const step = "where" in changes || "zoom" in changes;
  if (step) writeUrl("replaceState");
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") view().delete(key);
    else view().set(key, String(value));
  }
  if (step) writeUrl("pushState");
  else if (!resting) writeUrl("replaceState");
  moved();
}

export class Unreachable extends Error {}

/**
 * Asks the server, about the present filter, zoom and selection unless told otherwise.
 * @template {keyof Answers} Route
 * @param {Route} route @param {Record<string, string | number>} [params] @param {BodyInit} [body]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, params = {}, body = undefined) {
  const query = new URLSearchParams({
    where: current("where"),
    zoom: current("zoom"),
    n: current("n") || "0",
  });
  for (const [key, value] of Object.entries(params)) query.set(key, String(value));
  const response = await fetch(`api/${route}?${query}`, { method: "POST", body }).catch(() => {
    throw new Unreachable("The workbench does not answer.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Runs one job at a time. Calls that come meanwhile lead to one more run, which sees the newest state. @param {() => Promise<void>} job */
export function coalesced(job) {
  let running = false;
  let again = false;
  return async function run() {
    again = running;
    if (running) return;
    running = true;
    try {
      await job();
    } finally {
      running = false;
      if (again) run();
    }
  };
}

/** A coalesced job that is skipped while its inputs stay the same. @param {() => unknown[]} inputs @param {() => Promise<void>} job */
export function following(inputs, job) {
  let done = "";
  return coalesced(async () => {
    const now = JSON.stringify(inputs());
    if (now === done) return;
    done = now;
    await job();
  });
}
