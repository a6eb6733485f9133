// Guesses at the next winner and at the end, and a score that lasts while the page is open.

import { button, enable, fill, h, note } from "../dom.js";

const score = { turns: { right: 0, asked: 0 }, endings: { right: 0, asked: 0 } };
const NOBODY = 0;

export class Predictions {
  #next = h("div", { class: "row", role: "group", "aria-label": "Who takes the next turn?" });
  #ending = h("div", { class: "row", role: "group", "aria-label": "Who wins the game?" });
  #result = h("p", { role: "status" });
  #score = note();
  /** @type {Frame | undefined} the frame to guess at; a guess uses it up */
  #frame;
  /** @type {number | undefined} */
  #guess;
  #step;

  element = h(
    "section",
    { class: "panel", "aria-label": "Predict" },
    h(
      "div",
      { class: "pair" },
      h("div", { class: "stack" }, h("h2", {}, "Who takes the next turn?"), this.#next),
      h("div", { class: "stack" }, h("h2", {}, "Who wins the game?"), this.#ending),
    ),
    h("div", { class: "row" }, this.#score, this.#result),
  );

  /** @param {() => void} step plays the turn that was guessed at */
  constructor(step) {
    this.#step = step;
  }

  /**
   * @param {Frame} frame
   * @param {Fate} fate
   * @param {boolean} sealed whether the fate is still a secret
   */
  show(frame, fate, sealed) {
    const players = frame.sizes.map((_, seat) => seat + 1);
    if (!this.#next.children.length) {
      fill(this.#next, ...players.map((player) => button(`Player ${player}`, () => this.#guessTurn(player))));
      fill(this.#ending, ...[...players, NOBODY].map((player) => this.#endingButton(player)));
    }
    this.#frame = frame;
    this.#next.querySelectorAll("button").forEach((each, seat) => {
      enable(each, Boolean(frame.next) && frame.sizes[seat] > 0);
    });
    if (!sealed) {
      fill(this.#ending, note("Shuffle a new deal, and its end stays a secret while you guess."));
      if (this.#guess !== undefined && fate.outcome !== "undecided") {
        const winner = fate.outcome === "finish" ? fate.winner : NOBODY;
        this.#mark(score.endings, this.#guess === winner, `${winner ? `Player ${winner}` : "nobody"} wins the game.`);
      }
      this.#guess = undefined;
    }
    const { turns, endings } = score;
    fill(this.#score, `Score: ${turns.right} of ${turns.asked} turns, ${endings.right} of ${endings.asked} games.`);
  }

  #endingButton(/** @type {number} */ player) {
    const choose = () => {
      this.#guess = player;
      for (const each of this.#ending.children) each.ariaPressed = String(each === chosen);
      fill(this.#result, "Noted. Play on, or jump to the end.");
    };
    const chosen = button(player ? `Player ${player}` : "Nobody", choose, { "aria-pressed": "false" });
    return chosen;
  }

  #guessTurn(/** @type {number} */ player) {
    const winner = this.#frame?.sizes[player - 1] && this.#frame.next?.winner;
    if (!winner) return;
    this.#frame = undefined;
    this.#mark(score.turns, player === winner, `Player ${winner} took it.`);
    this.#step();
  }

  /**
   * @param {{ right: number, asked: number }} tally
   * @param {boolean} isRight
   * @param {string} truth
   */
  #mark(tally, isRight, truth) {
    tally.asked += 1;
    tally.right += Number(isRight);
    fill(this.#result, h("b", {}, isRight ? "Right: " : "No: "), truth);
  }
}
