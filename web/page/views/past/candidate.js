// One legal past, and what is known about it.

import { chips } from "../../cards.js";
import { badge, button, fill, h, panel, row, stack } from "../../dom.js";
import { Felt, playerName } from "../../felt.js";
import { counted, grouped } from "../../numbers.js";
import { reworded, sentence } from "../../wording.js";

/** More turns than this would bury the count. */
const LISTED_TURNS = 6;
const BADGES = /** @type {const} */ ({
  reached: ["good", "Reached"],
  excluded: ["bad", "Excluded"],
  undecided: ["open", "Undecided"],
});

/** @type {(finding: Finding) => HTMLElement} */
export const verdict = ({ verdict, explanation }) =>
  h("p", {}, badge(BADGES[verdict][0], BADGES[verdict][1]), ` ${sentence(reworded(explanation))}`);

export class Candidate {
  #status = stack();

  /**
   * @param {Past} past
   * @param {() => void} replay
   */
  constructor(past, replay) {
    this.past = past;
    this.element = panel(
      `Past ${past.bits}`,
      row(h("p", {}, playerName(past.winner), " takes ", ...chips(past.packet)), button("Replay", replay)),
      new Felt({ small: true }).show(past).element,
      this.#status,
    );
  }

  /**
   * Shows what is known, and says whether this past still stands.
   * @param {string} revealed the bits of the true past so far
   * @param {Finding} [finding]
   * @param {Reach} [count]
   */
  judge(revealed, finding, count) {
    const [isOut, isTrue] = [!this.past.bits.startsWith(revealed), revealed === this.past.bits];
    fill(
      this.#status,
      isTrue && h("p", {}, badge("good", "The true past")),
      isOut && h("p", {}, badge("bad", "Not these bits")),
      finding && verdict(finding),
      count && h("p", {}, deals(count)),
    );
    const stands = !isOut && finding?.verdict !== "excluded";
    this.element.classList.toggle("out", !stands);
    this.element.classList.toggle("true", isTrue);
    return stands;
  }
}

/** @param {Reach} count */
function deals({ deals, deals_at_least, by_turn = [], repeats_every }) {
  if (!deals) return `At least ${counted(deals_at_least ?? 0, "fair deal")}; the count was too long for the page.`;
  const total = counted(deals, "fair deal");
  // On a loop, the counts by turn leave out the deals that first arrive in a later lap.
  if (repeats_every)
    return `${total} in all. This past is on a loop, so each comes back every ${counted(repeats_every, "turn")}.`;
  const turns = by_turn.slice(0, LISTED_TURNS).map((each) => `${grouped(each.deals)} at turn ${grouped(each.turn)}`);
  return `${total}${turns.length ? `: ${turns.join("; ")}` : ""}${by_turn.length > LISTED_TURNS ? "; …" : "."}`;
}
