// One game as the engine played it: its fate, and a window of turns to step through without asking again.

import { counted, grouped, MAX_WHOLE, most, sentence } from "./numbers.js";

/** The turns before the current one that a log shows. */
const RECENT = 6n;
/** A wider window asks less often, and takes longer each time. */
const [BEHIND, WINDOW] = [32n, 128];
/** About one point to every two pixels of a chart. */
const CHART_POINTS = 600n;

export class Game {
  /** @type {Frame[]} */
  #frames = [];

  /**
   * @param {Ask} ask
   * @param {Source} source
   * @param {object} forgiveness
   */
  static async open(ask, source, forgiveness = {}) {
    const request = { source, forgiveness };
    return new Game(request, (await ask("play", request)).answer);
  }

  /**
   * @param {object} request
   * @param {Play} fate
   */
  constructor(request, fate) {
    this.request = request;
    this.fate = fate;
    /** The turn of the finish or of the first repeat that is held, or as far as the budget went. */
    this.end =
      fate.outcome === "loop"
        ? BigInt(fate.entry) + BigInt(fate.period)
        : BigInt(fate.outcome === "finish" ? fate.turns : fate.played);
    /** The last turn that can be shown. */
    this.last = fate.outcome === "loop" ? MAX_WHOLE : this.end;
    this.pardons = fate.forgiven ?? [];
  }

  /**
   * The frame of `turn`, and before it a few earlier ones.
   * @param {Ask} ask
   * @param {bigint} turn
   */
  async upTo(ask, turn) {
    const wanted = most(0n, turn - RECENT);
    const holds = (/** @type {bigint} */ each) => this.#frames.some((frame) => BigInt(frame.turn) === each);
    if (!holds(wanted) || !holds(turn)) {
      this.#frames = (await ask("turns", { ...this.request, from: most(0n, turn - BEHIND), count: WINDOW })).answer;
    }
    const frames = this.#frames.filter((frame) => wanted <= frame.turn && frame.turn <= turn);
    return { frame: frames[frames.length - 1], trick: frames.at(-2)?.next, earlier: frames.slice(0, -1) };
  }

  /**
   * Hand sizes from turn 0 to about `span`.
   * @param {Ask} ask
   * @param {bigint} span
   * @returns {Promise<Sizes[]>}
   */
  async sizes(ask, span) {
    // An odd stride still shows the zigzag of two hands that alternate.
    const stride = (span / CHART_POINTS) | 1n;
    return (await ask("turns", { ...this.request, stride, count: span / stride + 2n, sizes_only: true })).answer;
  }

  /** How it ends, in a sentence. */
  toString() {
    const { fate, pardons } = this;
    const forgiven = pardons.length ? `With ${counted(pardons.length, "repeat")} forgiven, ` : "";
    const ending = {
      finish: "winner" in fate && `Player ${fate.winner} wins after ${counted(fate.turns, "turn")}.`,
      loop:
        "entry" in fate &&
        `nobody wins: from turn ${grouped(fate.entry)} it repeats every ${counted(fate.period, "turn")}.`,
      undecided: `undecided: no finish or repeat in ${counted(this.end, "turn")}.`,
    }[fate.outcome];
    return sentence(forgiven + ending);
  }
}
