// Guesses at the next winner and at the end, and a score that lasts while the page is open.

import { button, enable, fill, h, note, panel, row } from "../../dom.js";

const NOBODY = 0;

export class Predictions {
  /** The line on the table that asks for the next winner, and says how the last guess went. */
  caption = h("p", { class: "caption", role: "status" });

  #choices = row();
  #verdict = h("p", { role: "status" });
  #score = note();
  #turns = { right: 0, asked: 0 };
  #endings = { right: 0, asked: 0 };
  /** @type {Set<string>} the turns of this deal whose next winner the reader has seen */
  #revealed = new Set();
  /** @type {Frame | undefined} the frame to guess at */
  #frame;
  /** @type {{ turn: bigint, isRight: boolean } | undefined} */
  #lastGuess;
  /** @type {number | undefined} */
  #guessedWinner;
  #step;

  element = panel("Who wins the game?", this.#choices, this.#verdict, this.#score);

  /** @param {() => void} step plays the turn that was guessed at */
  constructor(step) {
    this.#step = step;
  }

  newDeal() {
    this.#revealed.clear();
    this.#lastGuess = this.#guessedWinner = undefined;
    fill(this.#choices);
    fill(this.#verdict);
  }

  /**
   * @param {Frame} frame
   * @param {Frame[]} earlier the frames whose turns the log shows
   * @param {Fate} fate
   * @param {boolean} sealed whether the fate is still a secret
   * @param {HTMLElement[]} seats the button of each player
   */
  show(frame, earlier, fate, sealed, seats) {
    for (const { turn } of earlier) this.#revealed.add(String(turn));
    const isOpen = Boolean(frame.next) && !this.#revealed.has(String(frame.turn));
    this.#frame = isOpen ? frame : undefined;
    for (const [seat, each] of seats.entries()) enable(each, isOpen && frame.sizes[seat] > 0);
    const guess = this.#lastGuess?.turn === BigInt(frame.turn) ? this.#lastGuess : undefined;
    const { right, asked } = this.#turns;
    fill(
      this.caption,
      guess && h("b", {}, `${guess.isRight ? "Right" : "No"}: ${right} of ${asked}. `),
      !frame.next
        ? "The game is over."
        : !isOpen
          ? "You have seen the next turn."
          : guess
            ? "And the next turn?"
            : "Who takes the next turn? Pick a player.",
    );
    if (sealed) this.#offerEndings(seats.length);
    else this.#scoreEnding(fate);
    fill(this.#score, `Score: ${right} of ${asked} turns, ${this.#endings.right} of ${this.#endings.asked} games.`);
  }

  guessTurn(/** @type {number} */ player) {
    const frame = this.#frame;
    if (!frame?.sizes[player - 1]) return;
    this.#frame = undefined;
    this.#revealed.add(String(frame.turn));
    this.#lastGuess = { turn: BigInt(frame.turn) + 1n, isRight: mark(this.#turns, player === frame.next?.winner) };
    this.#step();
  }

  #offerEndings(/** @type {number} */ players) {
    if (this.#choices.querySelector("button")) return;
    const choices = [...Array.from({ length: players }, (_, seat) => seat + 1), NOBODY].map((player) => {
      const choose = () => {
        this.#guessedWinner = player;
        for (const each of choices) each.ariaPressed = String(each === chosen);
        fill(this.#verdict, "Noted. Play on, or jump to the end.");
      };
      const chosen = button(player ? `Player ${player}` : "Nobody", choose, { "aria-pressed": "false" });
      return chosen;
    });
    fill(this.#choices, ...choices);
  }

  #scoreEnding(/** @type {Fate} */ fate) {
    fill(this.#choices, note("Shuffle a new deal, and its end stays a secret while you guess."));
    if (this.#guessedWinner !== undefined && fate.outcome !== "undecided") {
      const winner = fate.outcome === "finish" ? fate.winner : NOBODY;
      const isRight = mark(this.#endings, this.#guessedWinner === winner);
      fill(
        this.#verdict,
        h("b", {}, isRight ? "Right: " : "No: "),
        `${winner ? `Player ${winner}` : "nobody"} wins the game.`,
      );
    }
    this.#guessedWinner = undefined;
  }
}

/** @type {(tally: { right: number, asked: number }, isRight: boolean) => boolean} */
function mark(tally, isRight) {
  tally.asked += 1;
  tally.right += Number(isRight);
  return isRight;
}
