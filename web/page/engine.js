// One request to the engine, and its reply.

import { fromJson, toJson } from "./numbers.js";
import { send } from "./transport.js";
import { Refusal, Unanswered } from "./wording.js";

/** @type {(signal: AbortSignal, onProgress: (progress: Progress) => void) => Ask} */
export const asker = (signal, onProgress) => async (command, request, budget) => {
  /** @type {Failure | Reply<never> | undefined} */
  let last;
  const onLine = (/** @type {string} */ line) => {
    const message = /** @type {Progress | Failure | Reply<never>} */ (fromJson(line));
    if ("done" in message) onProgress(message);
    else last = message;
  };
  await send(toJson({ command, request, budget }), onLine, signal);
  signal.throwIfAborted();
  if (!last) throw new Unanswered("The answer was cut off on its way here.");
  if (!("error" in last)) return last;
  if (last.out_of_time) throw new Unanswered("Time ran out before there was an answer.");
  throw new Refusal(last.error, last.field?.replaceAll("_", "-"));
};
