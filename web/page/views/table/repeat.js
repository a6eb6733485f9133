// What the Table shows when the hands come round again.

import { button, h, pair, panel, row } from "../../dom.js";
import { Felt } from "../../felt.js";
import { counted, grouped } from "../../numbers.js";

/**
 * @param {Frame} before
 * @param {Frame} now
 * @param {boolean} canForgive whether the rule has forgiveness
 * @param {{ forgive: (always: boolean) => unknown, hold: (always: boolean) => unknown }} choices
 */
export function repeatPanel(before, now, canForgive, { forgive, hold }) {
  const side = (/** @type {Frame} */ { turn, state }) =>
    h("div", {}, h("h3", {}, `Turn ${grouped(turn)}`), new Felt({ small: true }).show({ state }).element);
  const period = counted(BigInt(now.turn) - BigInt(before.turn), "turn");
  const element = panel(
    "The same hands again",
    h(
      "p",
      {},
      `The hands are as they were ${period} ago, so left alone this goes on for ever. “Hold” lets it repeat.`,
      canForgive && " “Forgive” breaks the loop: each player gives up their front card.",
    ),
    row(
      canForgive && button("Forgive once", () => forgive(false), { class: "primary" }),
      canForgive && button("Always forgive", () => forgive(true)),
      button("Hold once", () => hold(false)),
      button("Always hold", () => hold(true)),
    ),
    pair(side(before), side(now)),
  );
  element.classList.add("true");
  return element;
}
