// The Table's books: the last few turns with the reader's own labels, and the account.

import { chips } from "../cards.js";
import { details, field, fill, h, note, table } from "../dom.js";
import { playerName } from "../felt.js";
import { counted, grouped } from "../numbers.js";
import { Task } from "../task.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Millions of labels; a larger file would hold up the page. */
const MAX_LABEL_BYTES = 32 << 20;

/**
 * They are kept as written, so no digit is lost, and they outlast the game.
 * @type {string[]}
 */
let labels = [];

export class Log {
  #turns = h("div", { class: "log" });

  /**
   * @param {AbortSignal} life
   * @param {() => void} onLabels
   */
  constructor(life, onLabels) {
    const [task, loaded] = [new Task(life), note()];
    const read = async (/** @type {File | undefined} */ file) => {
      if (file && file.size > MAX_LABEL_BYTES) throw new Error("A list of labels may be 32 MiB.");
      const words = (await file?.text())?.match(/[^\s,;]+/g) ?? [];
      const bad = words.findIndex((word) => !NUMBER.test(word));
      if (bad >= 0) throw new Error(`Item ${bad + 1} is not a number: “${words[bad].slice(0, 40)}”`);
      labels = words;
      fill(loaded, `${counted(labels.length, "label")}, from turn 1. They never affect play.`);
      onLabels();
    };
    /** @type {HTMLInputElement} */
    const chooser = h("input", { type: "file", onchange: () => task.run("Reading", () => read(chooser.files?.[0])) });
    const labelling = details("Label the turns", field("A text file of numbers", chooser), loaded, task.element);
    this.element = h("div", { class: "stack" }, this.#turns, labelling);
  }

  /** @param {Whole} turn */
  label(turn) {
    return labels[Number(turn) - 1];
  }

  /**
   * @param {Frame[]} frames those that the turns were played from
   * @param {Pardon[]} pardons
   */
  show(frames, pardons) {
    const rows = frames.flatMap(({ turn: before, next }) => {
      const turn = BigInt(before) + 1n;
      /** @type {(who: Child, cards: Name[]) => Child[]} */
      const line = (who, cards) => [
        grouped(turn),
        who,
        h("span", {}, ...chips(cards)),
        ...(labels.length ? [this.label(turn)] : []),
      ];
      const forgiven = pardons.filter((pardon) => BigInt(pardon.turn) === turn);
      return next
        ? [line(playerName(next.winner), next.packet), ...forgiven.map((each) => line("Escrow", each.given_up))]
        : [];
    });
    const headings = ["Turn", "Taken by", "Cards", ...(labels.length ? ["Label"] : [])];
    fill(
      this.#turns,
      rows.length ? table("The latest turns", headings, rows.reverse()) : note("No turn has been played yet."),
    );
  }
}

/** @param {Account} account */
export function account({ hands, escrow, marker, total, square_sum, two_hands }) {
  /** @type {(number: number, what: string) => HTMLElement} */
  const figure = (number, what) => h("span", { class: "figure" }, h("b", {}, grouped(number)), " ", what);
  const [a, b] = two_hands ?? [0, 0];
  return [
    h(
      "p",
      { class: "sum" },
      figure(hands, "in hands"),
      " + ",
      figure(escrow, "in escrow"),
      marker > 0 && " + ",
      marker > 0 && figure(marker, "marker"),
      " = ",
      figure(total, "in all"),
    ),
    h("p", {}, "Square sum of the hand sizes: ", h("b", {}, grouped(square_sum))),
    note(
      two_hands
        ? `With two hands left, 2(${a}² + ${b}²) = ${hands}² + ${Math.abs(a - b)}².`
        : "It is least when the hands are level.",
    ),
  ];
}
