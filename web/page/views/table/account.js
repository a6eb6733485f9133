// The count of every card, and the sum that says how level the hands are.

import { chips } from "../../cards.js";
import { figure, h, note } from "../../dom.js";
import { grouped } from "../../numbers.js";

/** @type {(frame: Frame, markerCard: string | null) => Child[]} */
export function account({ account, escrow: forgiven }, markerCard) {
  const { hands, escrow, marker, total, square_sum, two_hands } = account;
  const [a, b] = two_hands ?? [0, 0];
  const parts = [figure(grouped(hands), "in hands")];
  if (escrow) parts.push(figure(grouped(escrow), "given up"));
  if (marker) parts.push(figure(grouped(marker), "left out"));
  return [
    h(
      "p",
      { class: "sum" },
      ...parts.flatMap((part, place) => [place > 0 && " + ", part]),
      " = ",
      figure(grouped(total), "in all"),
    ),
    markerCard && note(...chips([markerCard]), "is left out, so that the rest can be dealt evenly."),
    escrow > 0 && note("These cards were given up to break loops: ", ...chips(forgiven)),
    note(
      `The squares of the hand sizes add up to ${grouped(square_sum)}. That sum measures the lead: it is least when the hands are level.`,
      two_hands && ` With two hands, 2(${a}² + ${b}²) = ${hands}² + ${Math.abs(a - b)}².`,
    ),
  ];
}
