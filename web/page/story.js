// A turn and a rule in words.

import { chips, short } from "./cards.js";
import { playerName } from "./felt.js";
import { counted } from "./numbers.js";

/** More cards than this are counted, since a list of them would wrap on a phone. */
const MAX_LISTED = 4;

/** The engine's own sentence, with the suits drawn. With wars it describes the deck too, which shows up a slip. */
export const ruleOf = (/** @type {Setting} */ { rule_text, deck_text }) =>
  rule_text.replace("S < H < D < C", ["S", "H", "D", "C"].map(short).join(" < ")) +
  (deck_text ? ` The deck has ${deck_text}.` : "");

/** @type {(trick: Trick) => Child[]} */
export function taken({ winner, packet, wars }) {
  if (!winner) return ["Nobody can finish the war."];
  if (wars)
    return [playerName(winner), ` wins ${wars > 1 ? `${wars} wars` : "a war"}: ${counted(packet.length, "card")}`];
  return [
    playerName(winner),
    " takes ",
    ...(packet.length > MAX_LISTED ? [counted(packet.length, "card")] : chips(packet)),
  ];
}
