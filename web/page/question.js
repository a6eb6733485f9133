// One question to the engine, from asking to its answer, its failure or its cancelling. Every view asks this way.
//
// A question holds its input and its answer as one pair. The view draws only from that pair, and makes its
// links and files only from that pair, so nothing on the page can outlive what it was worked out from.

import { button, fill, h } from "./dom.js";
import { asker } from "./engine.js";
import { grouped } from "./numbers.js";
import { Refusal, worded } from "./wording.js";

/** Quick answers come before a progress bar would flicker past. */
const QUIET_MS = 250;

/**
 * @template Input, Answer
 * @typedef {object} Plan
 * @property {string} doing what the reader is told while it takes long, as in "Playing the deals"
 * @property {(input: Input, ask: Ask, aids: Aids<Input, Answer>) => Promise<Answer>} work asks, and draws nothing
 * @property {(answer: Answer, input: Input) => void} show draws, and asks nothing
 * @property {(input: Input) => void} [withdraw] clears whatever `show` draws outside the question's `output`
 * @property {(field: string | undefined, input: Input) => HTMLElement | undefined} [control] finds the one at fault
 */

/**
 * @template Input, Answer
 * @typedef {object} Aids
 * @property {{ input: Input, answer: Answer }} [before] the pair that is being amended, to save asking again
 * @property {(answer: Answer) => void} soFar shows a partial answer, which stands if the rest never comes
 */

/** @template Input, Answer */
export class Question {
  /** Progress, "Cancelled", or an error that belongs to no one control. The view puts it near its buttons. */
  status = h("div", { class: "status" });
  /** What `show` draws in. It is hidden unless there is an answer. */
  output = h("div", { class: "stack", hidden: true });
  /** @type {Input | undefined} the latest input, answered or not */
  input;
  /** @type {{ input: Input, answer: Answer } | undefined} */
  settled;

  #plan;
  /** Aborting it stops the run, and takes away the run's error. */
  #run = new AbortController();
  #ended = Promise.resolve(false);
  /** @type {((input: Input) => void)[]} */
  #listeners = [];

  /** @param {Plan<Input, Answer>} plan */
  constructor(plan) {
    this.#plan = plan;
  }

  /**
   * Asks afresh: the old answer goes, whatever becomes of the new one. Resolves to whether that came.
   * @param {Input} input
   */
  ask(input) {
    this.settled = undefined;
    this.input = input;
    this.output.inert = true;
    this.#tell(input);
    return this.#start(input);
  }

  /**
   * Asks with a small change, such as the next turn. The old pair stays until the new one is whole.
   * @param {Partial<Input>} changes
   */
  amend(changes) {
    return this.#start(/** @type {Input} */ ({ ...this.input, ...changes }));
  }

  /** Stops the work, and forgets the answer. */
  clear() {
    this.#run.abort();
    this.#run = new AbortController();
    this.input = this.settled = undefined;
    this.output.hidden = true;
    fill(this.status).removeAttribute("data-busy");
  }

  get isBusy() {
    return this.status.hasAttribute("data-busy");
  }

  /** `listener` hears the input that the page stands for: one that is asked afresh, or one that is answered. */
  onChange(/** @type {(input: Input) => void} */ listener) {
    this.#listeners.push(listener);
  }

  /** The pair, once any work under way has ended. */
  async pair() {
    await this.#ended;
    if (!this.settled) throw new Refusal("There is no answer to keep yet.");
    return this.settled;
  }

  /** @param {Input} input */
  #start(input) {
    this.#run.abort();
    this.#run = new AbortController();
    this.input = input;
    this.#ended = this.#answer(input, this.#run);
    return this.#ended;
  }

  /**
   * @param {Input} input
   * @param {AbortController} run
   */
  async #answer(input, run) {
    const { doing, work } = this.#plan;
    const [bar, steps] = [h("progress", { "aria-label": doing }), h("span", { class: "note" })];
    const ask = asker(run.signal, ({ done, nodes }) => {
      bar.value = done;
      steps.textContent = `${grouped(nodes)} steps`;
    });
    const slow = setTimeout(() => {
      if (run.signal.aborted) return;
      if (!this.settled) this.#withdraw(input);
      const cancel = button("Cancel", () => run.abort());
      fill(this.status, h("span", {}, `${doing}…`), bar, steps, cancel);
    }, QUIET_MS);
    const settle = (/** @type {Answer} */ answer) => {
      run.signal.throwIfAborted();
      this.#settle({ input, answer });
    };
    fill(this.status).toggleAttribute("data-busy", true);
    try {
      settle(await work(input, ask, { before: this.settled, soFar: settle }));
      fill(this.status);
      return true;
    } catch (error) {
      if (run === this.#run) this.#fail(input, error);
      return false;
    } finally {
      clearTimeout(slow);
      if (run === this.#run) this.status.removeAttribute("data-busy");
    }
  }

  /** @param {{ input: Input, answer: Answer }} pair */
  #settle(pair) {
    this.settled = pair;
    this.input = pair.input;
    this.output.hidden = this.output.inert = false;
    try {
      this.#plan.show(pair.answer, pair.input);
    } catch (error) {
      // An answer that is half drawn must not stand.
      this.settled = undefined;
      throw error;
    }
    this.#tell(pair.input);
  }

  /** @param {Input} input */
  #tell(input) {
    for (const listener of this.#listeners) listener(input);
  }

  /** @param {Input} input */
  #withdraw(input) {
    this.output.hidden = true;
    this.#plan.withdraw?.(input);
  }

  /**
   * @param {Input} input
   * @param {unknown} error
   */
  #fail(input, error) {
    // Drawing the old pair again puts back any control that the reader had moved.
    if (this.settled) this.#settle(this.settled);
    else this.#withdraw(input);
    const again = (/** @type {string} */ label) => button(label, () => this.#start(input));
    if (this.#run.signal.aborted) {
      fill(this.status, h("p", { role: "status" }, "Cancelled."), again("Start again"));
      return;
    }
    const { message, field } = worded(error);
    const alert = h("p", { role: "alert", class: "error" }, message);
    const control = error instanceof Refusal ? this.#plan.control?.(field, input) : undefined;
    fill(this.status, !control && alert, !(error instanceof Refusal) && again("Try again"));
    if (control) blame(control, alert, this.#run.signal);
    alert.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Puts `alert` right after the control's label, until `over`.
 * @param {HTMLElement} control
 * @param {HTMLElement} alert
 * @param {AbortSignal} over
 */
function blame(control, alert, over) {
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
  (control.closest("label") ?? control).after(alert);
  control.ariaInvalid = "true";
  over.addEventListener("abort", () => {
    alert.remove();
    control.ariaInvalid = null;
  });
}
