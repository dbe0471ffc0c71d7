// The filter, selection and tab live in the URL, so that a view can be bookmarked and Back works.

/** @param {"where" | "n" | "tab"} key */
export const current = (key) => new URLSearchParams(location.hash.slice(1)).get(key) ?? "";

/** @param {Record<string, string | number>} changes */
export function go(changes) {
  const params = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") params.delete(key);
    else params.set(key, String(value));
  }
  if ("where" in changes) location.assign(`#${params}`);
  else location.replace(`#${params}`);
}

/**
 * Asks the server, about the present filter and selection unless told otherwise.
 * @template {keyof Answers} Route
 * @param {Route} route @param {Record<string, string | number>} [params] @param {BodyInit} [body]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, params = {}, body = undefined) {
  const query = new URLSearchParams({ where: current("where"), n: current("n") || "0" });
  for (const [key, value] of Object.entries(params)) query.set(key, String(value));
  const response = await fetch(`api/${route}?${query}`, { method: "POST", body });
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
