// Work that asks the engine. The latest run wins; a slow one shows progress and can be cancelled.

import { button, fill, h } from "./dom.js";
import { fromJson, grouped, toJson } from "./numbers.js";
import { send } from "./transport.js";

/** Quick answers come before a bar would flicker past. */
const QUIET_MS = 300;

/** @type {(signal: AbortSignal, onProgress: (progress: Progress) => void) => Ask} */
const asker = (signal, onProgress) => async (command, request, budget) => {
  /** @type {{ error: string } | Reply<never>} */
  let last = { error: "the engine gave no answer" };
  const onLine = (/** @type {string} */ line) => {
    const message = /** @type {Progress | typeof last} */ (fromJson(line));
    if ("done" in message) onProgress(message);
    else last = message;
  };
  await send(toJson({ command, request, budget }), onLine, signal);
  signal.throwIfAborted();
  if ("error" in last) throw new Error(last.error);
  return last;
};

export class Task {
  /** Where progress and errors appear. */
  element = h("div", { class: "task" });
  #life;
  #current = new AbortController();

  /** @param {AbortSignal} life */
  constructor(life) {
    this.#life = life;
  }

  /**
   * Resolves to whether `work` ran to its end.
   * @param {string} label
   * @param {(ask: Ask) => unknown} work
   */
  async run(label, work) {
    this.#current.abort();
    const run = new AbortController();
    this.#current = run;
    const signal = AbortSignal.any([this.#life, run.signal]);
    const [bar, nodes] = [h("progress", { "aria-label": label }), h("span", { class: "note" })];
    const cancel = button("Cancel", () => run.abort());
    const slow = setTimeout(() => fill(this.element, h("span", {}, `${label}…`), bar, nodes, cancel), QUIET_MS);
    fill(this.element).toggleAttribute("data-busy", true);
    /** @type {HTMLElement | undefined} */
    let failure;
    try {
      signal.throwIfAborted();
      await work(
        asker(signal, (progress) => {
          bar.value = progress.done;
          nodes.textContent = `${grouped(progress.nodes)} steps`;
        }),
      );
    } catch (error) {
      failure = signal.aborted
        ? h("p", { role: "status" }, "Cancelled.")
        : h("p", { role: "alert", class: "error" }, error instanceof Error ? error.message : String(error));
    }
    clearTimeout(slow);
    if (this.#current === run) fill(this.element, failure).removeAttribute("data-busy");
    return !failure;
  }
}
