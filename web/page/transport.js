// The served page's way to the engine. Hanging up cancels the work.

import { Unanswered } from "./wording.js";

/** A browser's own words for this, such as "Failed to fetch", say nothing about what to do. */
function lost() {
  return Promise.reject(new Unanswered("The page cannot reach its server. Is “sedaps serve” still running?"));
}

/** @type {Transport} */
export async function send(request, onLine, signal) {
  const response = await fetch("ask", { method: "POST", body: request, signal }).catch(lost);
  if (!response.ok || !response.body) throw new Unanswered(`The server declined: ${await response.text()}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(lost);
  let unfinished = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = part.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  }
}
