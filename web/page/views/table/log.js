// The last few turns, with the reader's own labels.

import { chips } from "../../cards.js";
import { details, fileButton, fill, h, note, row, stack, table } from "../../dom.js";
import { playerName } from "../../felt.js";
import { textOf } from "../../files.js";
import { counted, grouped } from "../../numbers.js";
import { Question } from "../../question.js";

export class Log {
  #turns = h("div");
  /** @type {Question<File, Record<string, string>>} Labels are kept as written, and they outlast the game. */
  #labels;

  /** @param {() => void} onLabels */
  constructor(onLabels) {
    this.#labels = new Question({
      doing: "Reading the labels",
      work: async (file, ask) => (await ask("labels", { text: await textOf(file) })).answer,
      show: (labels, file) => {
        fill(this.#labels.output, note(`${counted(Object.keys(labels).length, "label")} from ${file.name}.`));
        onLabels();
      },
      withdraw: onLabels,
    });
    const labelling = details(
      "Label the turns",
      stack(
        note(
          "Choose a list of numbers, one for each turn, or a table with a column of turns. Labels never affect play.",
        ),
        row(fileButton("Choose a file of labels", ([file]) => this.#labels.ask(file))),
        this.#labels.status,
        this.#labels.output,
      ),
    );
    this.element = stack(this.#turns, labelling);
  }

  /** @param {bigint} turn */
  label(turn) {
    return this.#labels.settled?.answer[String(turn)];
  }

  /**
   * @param {Frame[]} frames those that the turns were played from
   * @param {Pardon[]} pardons
   */
  show(frames, pardons) {
    const isLabelled = Boolean(this.#labels.settled);
    const rows = frames.flatMap(({ turn: before, next }) => {
      const turn = BigInt(before) + 1n;
      /** @type {(who: Child, cards: Name[]) => Child[]} */
      const line = (who, cards) => [
        grouped(turn),
        who,
        h("span", {}, ...chips(cards)),
        ...(isLabelled ? [this.label(turn)] : []),
      ];
      const forgiven = pardons.filter((pardon) => BigInt(pardon.turn) === turn);
      if (!next) return [];
      return [
        line(next.winner ? playerName(next.winner) : "Nobody", next.packet),
        ...forgiven.map((each) => line("Forgiven", each.given_up)),
      ];
    });
    const headings = ["Turn", "Taken by", "Cards", ...(isLabelled ? ["Label"] : [])];
    fill(
      this.#turns,
      rows.length ? table("The latest turns", headings, rows.reverse()) : note("No turn has been played yet."),
    );
  }
}
