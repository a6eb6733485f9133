// The controls that move through turns: step, play, scrub, and jump.

import { button, enable, fill, h, input, select, svg } from "./dom.js";
import { grouped, least, most } from "./numbers.js";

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

/**
 * @typedef {object} Place
 * @property {bigint} turn
 * @property {bigint} last the last turn that there is
 * @property {bigint} end where "Jump to the end" goes
 * @property {bigint} span the turn at the scrubber's right end
 * @property {bigint} stop the next turn at which playing pauses
 */

/** @type {(label: string, icon: keyof typeof ICONS, onclick: () => void) => HTMLElement} */
const iconButton = (label, icon, onclick) =>
  fill(
    button("", onclick, { "aria-label": label, title: label, class: "icon" }),
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })),
  );

export class Playback {
  playing = false;

  /** @type {Place} */
  #place = { turn: 0n, last: 0n, end: 0n, span: 0n, stop: 0n };
  /** @type {bigint | undefined} the turn that was asked for last, until it is shown */
  #wanted;
  #onTurn;
  #timer = 0;
  #play = button("Play", () => (this.playing ? this.pause() : this.play()), { class: "primary play" });
  #speed = select(
    Object.keys(SPEEDS).map((name) => [name]),
    { "aria-label": "Speed" },
  );
  #scrubber = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Scrub through the turns" });
  #box = input({ inputmode: "numeric", "aria-label": "Turn" });
  #earlier = [
    iconButton("Back to the start", "start", () => this.jump(0n)),
    iconButton("Step back", "back", () => this.step(-1n)),
  ];
  #later = [
    iconButton("Step forward", "forward", () => this.step(1n)),
    iconButton("Jump to the end", "end", () => this.jump(this.#place.end)),
  ];

  /** @param {(turn: bigint | string) => Promise<boolean>} onTurn asks for a turn, and says whether it came */
  constructor(onTurn) {
    this.#onTurn = onTurn;
    this.#speed.value = "Brisk";
    this.#scrubber.oninput = () => this.jump(BigInt(this.#scrubber.valueAsNumber));
    this.#box.onfocus = () => this.pause();
    this.#box.onchange = () => onTurn(this.#box.value);
    this.element = h(
      "div",
      { class: "playback", role: "group", "aria-label": "Turns" },
      h("div", { class: "keys" }, ...this.#earlier, this.#play, ...this.#later),
      this.#speed,
      this.#scrubber,
      h("label", { class: "turn" }, h("span", {}, "Turn"), this.#box),
    );
    addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1n, ArrowRight: 1n }[event.key];
      const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, .scroll");
      if (by && this.#isShown && !isTaken && !event.altKey && !event.metaKey && !event.ctrlKey) this.step(by);
    });
  }

  /** How long the cards may take to move to `turn` from the turn on show. Only a step forward has a contest. */
  flightTo(/** @type {bigint} */ turn) {
    const [pace] = SPEEDS[this.#speed.value];
    if (turn !== this.#place.turn + 1n) return 0;
    return this.playing ? (pace > 100 ? pace * 0.9 : 0) : STEP_MS;
  }

  /** @param {Place} place */
  show(place) {
    this.#place = place;
    const { turn, last, span } = place;
    this.#scrubber.max = String(span);
    // While the reader drags ahead of the engine, the thumb stays under the pointer.
    this.#scrubber.value = this.#box.value = String(this.#wanted ?? turn);
    this.#box.style.setProperty("--digits", String(this.#box.value.length));
    this.#scrubber.ariaValueText = `Turn ${grouped(turn)}`;
    for (const each of this.#earlier) enable(each, turn > 0n);
    for (const each of this.#later) enable(each, turn < last);
  }

  step(/** @type {bigint} */ by) {
    this.jump((this.#wanted ?? this.#place.turn) + by);
  }

  jump(/** @type {bigint} */ turn) {
    this.pause();
    this.#go(turn);
  }

  async play() {
    this.#setPlaying(true);
    const timer = this.#timer;
    const [pace, turns] = SPEEDS[this.#speed.value];
    const { turn, last, stop } = this.#place;
    const next = turn === last ? 0n : least(turn + turns, stop);
    await this.#go(next);
    if (!this.playing || this.#timer !== timer) return;
    if (next === least(stop, last) && next > turn) this.pause();
    else this.#timer = window.setTimeout(() => (this.#isShown ? this.play() : this.pause()), pace);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** The control that a refusal is about, if it is one of these. */
  control(/** @type {string | undefined} */ key) {
    return key === "turn" ? this.#box : undefined;
  }

  focus() {
    this.#play.focus({ preventScroll: true });
  }

  get #isShown() {
    return this.element.isConnected && !this.element.closest("[hidden], [inert]");
  }

  /** Asks for `turn`. If turns are asked for faster than they come, those between are skipped. */
  async #go(/** @type {bigint} */ turn) {
    const isUnderWay = this.#wanted !== undefined;
    this.#wanted = most(0n, least(turn, this.#place.last));
    if (isUnderWay) return;
    for (let asked; asked !== this.#wanted; ) {
      asked = this.#wanted;
      if (await this.#onTurn(asked)) continue;
      this.pause();
      break;
    }
    this.#wanted = undefined;
    this.show(this.#place);
  }

  #setPlaying(/** @type {boolean} */ playing) {
    clearTimeout(this.#timer);
    this.playing = playing;
    this.#play.textContent = playing ? "Pause" : "Play";
  }
}
