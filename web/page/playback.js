// The controls that move through turns: step, play, scrub, and jump.

import { button, enable, fill, h, input, select, svg } from "./dom.js";
import { grouped, least, most, whole } from "./numbers.js";
import { Task } from "./task.js";

/** For each speed: milliseconds a move, and turns a move. */
const SPEEDS = /** @type {Record<string, [number, bigint]>} */ ({
  Slow: [1400, 1n],
  Brisk: [500, 1n],
  Fast: [60, 1n],
  "Very fast": [40, 13n],
});
/** The cards of a single step are this long in the air, in milliseconds. */
const STEP_MS = 700;
const ICONS = {
  start: "M3 3h2v10H3zm10 0v10L6 8z",
  back: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  forward: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

export class Playback {
  turn = 0n;
  /** The last turn that there is. */
  last = 0n;
  /** Where "Jump to the end" goes. */
  end = 0n;
  /** The next turn after the given one at which playing pauses. */
  pauseAfter = (/** @type {bigint} */ _) => this.end;

  #show;
  #task;
  #timer = 0;
  #playing = false;
  /** @type {{ duration: number } | undefined} */
  #waiting;
  /** @type {Promise<void> | undefined} */
  #showing;
  #play = button("Play", () => (this.#playing ? this.pause() : this.play()), { class: "primary play" });
  #speed = select(
    Object.keys(SPEEDS).map((name) => [name]),
    "Brisk",
    { "aria-label": "Speed" },
  );
  #scrubber = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Scrub through the turns" });
  #number = input("0", { inputmode: "numeric" });
  #buttons;

  /**
   * @param {(ask: Ask, turn: bigint, duration: number) => Promise<void>} show
   * @param {AbortSignal} life
   */
  constructor(show, life) {
    this.#show = show;
    this.#task = new Task(life);
    /** @type {(label: string, icon: keyof typeof ICONS, onclick: () => void) => HTMLElement} */
    const iconButton = (label, icon, onclick) =>
      fill(
        button("", onclick, { "aria-label": label, title: label, class: "icon" }),
        svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })),
      );
    this.#buttons = [
      iconButton("Back to the start", "start", () => this.jump(0n)),
      iconButton("Step back", "back", () => this.step(-1n)),
      iconButton("Step forward", "forward", () => this.step(1n)),
      iconButton("Jump to the end", "end", () => this.jump(this.end)),
    ];
    this.#scrubber.oninput = () => this.jump(BigInt(this.#scrubber.valueAsNumber));
    this.#number.onfocus = () => this.pause();
    this.#number.onchange = async () => {
      let turn = this.turn;
      if (await this.#task.run("Reading", () => (turn = whole(this.#number.value, "The turn") ?? turn)))
        this.jump(turn);
    };
    const [start, back, forward, end] = this.#buttons;
    this.element = h(
      "div",
      { class: "playback", role: "group", "aria-label": "Turns" },
      h("div", { class: "keys" }, start, back, this.#play, forward, end),
      this.#speed,
      this.#scrubber,
      h("label", { class: "turn" }, "Turn", this.#number),
      this.#task.element,
    );
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const by = { ArrowLeft: -1n, ArrowRight: 1n }[event.key];
      const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, .scroll");
      if (by && !isTaken && !event.altKey && !event.metaKey && !event.ctrlKey) this.step(by);
    };
    addEventListener("keydown", onKey, { signal: life });
    life.addEventListener("abort", () => this.pause());
  }

  get playing() {
    return this.#playing;
  }

  /** Sets the turn at the scrubber's right end. */
  set span(/** @type {bigint} */ turn) {
    this.#scrubber.max = String(turn);
    this.#scrubber.value = String(this.turn);
  }

  step(/** @type {bigint} */ by) {
    const turn = this.turn + by;
    // A step back has no contest to show.
    if (0n <= turn && turn <= this.last) return this.jump(turn, by > 0n ? STEP_MS : 0);
  }

  jump(/** @type {bigint} */ turn, duration = 0) {
    this.pause();
    return this.go(turn, duration);
  }

  /** Shows `turn`. If turns are asked for faster than they come, those between are skipped. */
  go(turn = this.turn, duration = 0) {
    this.turn = most(0n, least(turn, this.last));
    this.#scrubber.value = this.#number.value = String(this.turn);
    this.#number.style.setProperty("--digits", String(this.#number.value.length));
    this.#scrubber.ariaValueText = `Turn ${grouped(this.turn)}`;
    this.#buttons.forEach((each, index) => {
      enable(each, index < 2 ? this.turn > 0n : this.turn < this.last);
    });
    this.#waiting = { duration };
    this.#showing ??= this.#catchUp();
    return this.#showing;
  }

  async #catchUp() {
    for (let next = this.#waiting; next; next = this.#waiting) {
      this.#waiting = undefined;
      const { duration } = next;
      if (!(await this.#task.run("Playing", (ask) => this.#show(ask, this.turn, duration)))) this.pause();
    }
    this.#showing = undefined;
  }

  async play() {
    this.#setPlaying(true);
    const timer = this.#timer;
    const [pace, turns] = SPEEDS[this.#speed.value];
    const stop = least(this.pauseAfter(this.turn), this.last);
    const turn = this.turn === this.last ? 0n : least(this.turn + turns, stop);
    if (turn === stop) this.pause();
    await this.go(turn, pace > 100 && turn > 0n ? pace * 0.9 : 0);
    if (this.#playing && this.#timer === timer) this.#timer = window.setTimeout(() => this.play(), pace);
  }

  pause() {
    this.#setPlaying(false);
  }

  focus() {
    this.#play.focus({ preventScroll: true });
  }

  #setPlaying(/** @type {boolean} */ playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    this.#play.textContent = playing ? "Pause" : "Play";
  }
}
