// The path of every entity through the capture.
import { byId } from "./dom.js";

export async function drawPaths() {
  byId("paths").replaceChildren();
}
