// One game as the engine played it: its fate, and a window of turns to step through without asking again.

import { counted, grouped, MAX_WHOLE, most } from "./numbers.js";
import { sentence } from "./wording.js";

/** The turns before the current one that a log shows. */
const RECENT = 6n;
/** A wider window asks less often, and takes longer each time. */
const [BEHIND, WINDOW] = [32n, 128];
/** About one point to every two pixels of a chart. */
const CHART_POINTS = 600n;

export class Game {
  /** @type {Frame[]} */
  #frames = [];
  /** @type {{ span: bigint, points: Sizes[] } | undefined} */
  #sizes;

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
   * @param {{ source: Source, forgiveness: object }} request
   * @param {Play} fate
   */
  constructor(request, fate) {
    this.request = request;
    this.fate = fate;
    /** Only the sources’ way of moving the cards has forgiveness and a past to look into. */
    this.isDefault = fate.rule.war === null && fate.rule.pickup === "winner";
    /** The turn of the finish or of the first repeat that is held, or as far as the budget went. */
    this.end =
      fate.outcome === "loop"
        ? BigInt(fate.entry) + BigInt(fate.period)
        : BigInt(fate.outcome === "undecided" ? fate.played : fate.turns);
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
    const frames = this.#frames.filter((frame) => wanted <= BigInt(frame.turn) && BigInt(frame.turn) <= turn);
    return { frame: frames[frames.length - 1], trick: frames.at(-2)?.next, earlier: frames.slice(0, -1) };
  }

  /**
   * Hand sizes from turn 0 to about `span`.
   * @param {Ask} ask
   * @param {bigint} span
   */
  async sizes(ask, span) {
    if (this.#sizes?.span === span) return this.#sizes;
    // An odd stride still shows the zigzag of two hands that alternate.
    const stride = (span / CHART_POINTS) | 1n;
    const { answer } = await ask("turns", { ...this.request, stride, count: span / stride + 2n, sizes_only: true });
    this.#sizes = { span, points: answer };
    return this.#sizes;
  }

  /** How it ends, in a sentence. */
  toString() {
    const forgiven = this.pardons.length ? `with ${counted(this.pardons.length, "repeat")} forgiven, ` : "";
    return sentence(forgiven + ending(this.fate));
  }
}

/** @param {Play} fate */
function ending(fate) {
  const wars = fate.wars === undefined ? "" : ` and ${counted(fate.wars, "war")}`;
  switch (fate.outcome) {
    case "finish":
      return `Player ${fate.winner} wins after ${counted(fate.turns, "turn")}${wars}`;
    case "draw":
      return `it is a draw after ${counted(fate.turns, "turn")}${wars}`;
    case "loop":
      return `nobody wins: from turn ${grouped(fate.entry)} it repeats every ${counted(fate.period, "turn")}`;
    case "undecided":
      return `undecided: no end and no repeat in ${counted(fate.played, "turn")}`;
  }
}
