// Cards for the eye and for the ear. A card's corner is text; its picture is the printed deck's, from the engine.

import { h } from "./dom.js";
import { asker } from "./engine.js";

/** U+FE0E asks for the plain sign, which phones would otherwise draw as an emoji. */
const SUITS = /** @type {Record<string, { sign: string, name: string, isRed?: boolean }>} */ ({
  S: { sign: "♠\uFE0E", name: "spades" },
  H: { sign: "♥\uFE0E", name: "hearts", isRed: true },
  D: { sign: "♦\uFE0E", name: "diamonds", isRed: true },
  C: { sign: "♣\uFE0E", name: "clubs" },
});
const RANK_NAMES = /** @type {Record<string, string>} */ ({ A: "ace", J: "jack", Q: "queen", K: "king" });

/** A number or a bare rank has no suit. */
function parts(/** @type {Name} */ name) {
  const text = String(name);
  const suit = SUITS[text.slice(-1)];
  return suit ? { rank: text.slice(0, -1), suit } : { rank: text };
}

/** `10♦` */
export function short(/** @type {Name} */ name) {
  const { rank, suit } = parts(name);
  return rank + (suit?.sign ?? "");
}

/** "queen of hearts" */
export function spoken(/** @type {Name} */ name) {
  const { rank, suit } = parts(name);
  return suit ? `${RANK_NAMES[rank] ?? rank} of ${suit.name}` : (RANK_NAMES[rank] ?? `card ${rank}`);
}

/** Hands in the notation that the engine reads. */
export const written = (/** @type {Hands} */ hands) => hands.map((hand) => hand.join(" ")).join(" | ");

/** Cards within a sentence. */
export const chips = (/** @type {Name[]} */ names) =>
  names.map((name) =>
    h(
      "span",
      { class: parts(name).suit?.isRed ? "chip red" : "chip", role: "img", "aria-label": spoken(name) },
      short(name),
    ),
  );

/** A card, face up. */
export function card(/** @type {Name} */ name) {
  const { rank, suit } = parts(name);
  return h(
    "span",
    {
      class: suit?.isRed ? "card red" : "card",
      role: "img",
      "aria-label": spoken(name),
      "data-name": String(name),
      "--letters": rank.length,
    },
    h("span", { class: rank.length > 3 ? "corner long" : "corner" }, h("b", {}, rank), suit?.sign),
    !suit && rank.length <= 3 && h("span", { class: "middle" }, rank),
  );
}

/** Turns a card face down, or face up again. */
export function turnOver(/** @type {HTMLElement} */ element, /** @type {boolean} */ down) {
  element.classList.toggle("down", down);
  element.ariaLabel = down ? "face down" : spoken(element.dataset.name ?? "");
  return element;
}

/** Fetches the pips and the court figures. If they never come, the corners still say everything. */
export async function loadArt() {
  const ask = asker(new AbortController().signal, () => {});
  const faces = await ask("faces", {}).then(
    ({ answer }) => answer,
    () => ({}),
  );
  const rules = Object.entries(faces).map(
    ([name, art]) => `.card[data-name="${name}"] { --art: url("data:image/svg+xml,${encodeURIComponent(art)}") }`,
  );
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules.join("\n"));
  document.adoptedStyleSheets = [sheet];
}
