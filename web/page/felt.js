// Hands of cards on a table. A card keeps its element, so it travels when the hands change.

import { card, turnOver } from "./cards.js";
import { fill, h } from "./dom.js";
import { glide } from "./glide.js";
import { counted } from "./numbers.js";

/** Four players sit clockwise from East, who is dealt to first. */
const COMPASS = ["East", "South", "West", "North"];

/**
 * @typedef {object} Scene
 * @property {Hands} state
 * @property {number[]} [piles] how many of the last cards of each hand are won cards that wait to be shuffled
 * @property {Trick | null} [trick] the turn that was just played
 * @property {boolean} [hasWars] whether to keep a place for the cards that each player laid
 * @property {number[][]} [packets] where packets start in each hand
 * @property {Name[]} [marked]
 * @property {boolean} [hidden] whether the hands are face down
 */

/** @type {(player: number) => HTMLElement} */
export const playerName = (player) => h("span", { class: `player player-${player}` }, `Player ${player}`);

export class Felt {
  element;
  /** @type {HTMLElement[][]} the cards of each hand */
  #held = [];
  /** @type {ReturnType<typeof seatOf>[]} */
  #seats = [];
  #hands = h("div", { class: "hands" });
  #pot = h("div", { class: "pot", role: "group", "aria-label": "The cards of the last turn" });
  #options;

  /**
   * @param {object} options
   * @param {boolean} [options.small]
   * @param {HTMLElement} [options.caption] a line above the hands
   * @param {(name: string) => void} [options.onCard]
   * @param {(player: number) => void} [options.onSeat] makes each player's name a button
   */
  constructor(options = {}) {
    this.#options = options;
    const { small, caption, onCard } = options;
    const kind = `felt ${small ? "small" : "large"}${onCard ? " picking" : ""}`;
    this.element = h("div", { class: kind }, this.#pot, caption, this.#hands);
    this.#hands.onclick = ({ target }) => {
      const name = target instanceof Element && target.closest(".card")?.getAttribute("data-name");
      if (name) onCard?.(name);
    };
  }

  /** The name of each player, which is a button if the table has `onSeat`. */
  get names() {
    return this.#seats.map(({ name }) => name);
  }

  /**
   * @param {Scene} scene
   * @param {number} duration how long the cards take to get there, in milliseconds
   */
  show(scene, duration = 0) {
    const before = this.#held.flat();
    const won = this.#match(scene);
    const stops = () => (scene.hasWars ? this.#inPot(won) : this.#inMiddle(won));
    glide(before, duration, () => this.#lay(scene, won), stops);
    return this;
  }

  /**
   * Gives each card of the scene an element, and returns those of the trick. Under some rules cards share a name,
   * so those that were played are told from the rest by their places: the fronts before, and a back after.
   * @param {Scene} scene
   */
  #match({ state, trick }) {
    const played = this.#held.flatMap((cards, seat) => cards.slice(0, trick?.stacks?.[seat]?.length ?? 0));
    const unplayed = this.#held.flat().filter((each) => !played.includes(each));
    const spare = Map.groupBy([...unplayed, ...played], (each) => each.dataset.name);
    const take = (/** @type {Name} */ name) => spare.get(String(name))?.shift() ?? card(name);
    const names = state.map((hand) => [...hand]);
    const winner = (trick?.winner ?? 0) - 1;
    const packet = names[winner]?.splice(-(trick?.packet.length ?? 0)) ?? [];
    this.#held = names.map((hand) => hand.map(take));
    const won = packet.map(take);
    this.#held[winner]?.push(...won);
    return won;
  }

  /**
   * @param {Scene} scene
   * @param {HTMLElement[]} won
   */
  #lay({ state, piles, trick, hasWars, packets, marked, hidden }, won) {
    if (this.#seats.length !== state.length) {
      this.#seats = state.map((_, seat) => seatOf(seat + 1, state.length, this.#options.onSeat));
      fill(this.#hands, ...this.#seats.map(({ element }) => element));
    }
    this.#seats.forEach(({ size, list }, seat) => {
      const cards = this.#held[seat];
      const inHand = cards.length - (piles?.[seat] ?? 0);
      const starts = packets?.[seat] ?? [];
      size.textContent = cards.length ? counted(cards.length, "card") : "out";
      const slots = cards.map((each, place) =>
        slot(turnOver(each, Boolean(hidden) && !won.includes(each)), {
          won: won.includes(each),
          marked: Boolean(marked?.some((name) => String(name) === each.dataset.name)),
          head: starts.includes(place),
          tail: starts[0] < place,
          pile: place >= inHand,
        }),
      );
      // The front's place is kept even when it is empty, so that nothing else looks like a front card.
      fill(list, !inHand && h("li", { "aria-hidden": "true" }), ...slots);
    });
    this.element.style.setProperty("--players", String(state.length));
    this.element.style.setProperty("--cards", String(this.#held.flat().length));
    this.element.classList.toggle("compass", state.length === 4 && Boolean(this.#options.small));
    this.#pot.hidden = !hasWars;
    if (hasWars) fill(this.#pot, ...state.map((_, seat) => laid(seat + 1, trick)));
  }

  /** The cards of the turn meet in the middle of what can be seen, in the order that they go under. */
  #inMiddle(/** @type {HTMLElement[]} */ won) {
    const { x, width, top, bottom } = this.element.getBoundingClientRect();
    const middle = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
    const size = Math.max(...won.map((each) => each.offsetWidth));
    const left = (/** @type {number} */ place) => x + (width - size) / 2 + (place - (won.length - 1) / 2) * size * 1.35;
    return new Map(won.map((each, place) => [each, { x: left(place), y: middle - size, scale: 1.25 }]));
  }

  /** The cards of the turn pause beneath their likenesses in the pot, which shows which lay face down. */
  #inPot(/** @type {HTMLElement[]} */ won) {
    const places = Map.groupBy(this.#pot.querySelectorAll(".card"), (each) => each.getAttribute("data-name"));
    return new Map(
      won.map((each) => {
        const { x, y } = (places.get(each.getAttribute("data-name"))?.shift() ?? each).getBoundingClientRect();
        return [each, { x, y, scale: 1 }];
      }),
    );
  }
}

/** @type {(player: number, trick?: Trick | null) => HTMLElement} The cards that a player laid, from left to right. */
const laid = (player, trick) =>
  h(
    "ol",
    { class: `laid player-${player}`, "aria-label": `Laid by player ${player}` },
    ...(trick?.stacks?.[player - 1] ?? []).map(({ card: name, up }) =>
      h("li", { class: up ? "up" : "" }, turnOver(card(name), !up)),
    ),
  );

/**
 * @param {number} player
 * @param {number} players
 * @param {(player: number) => void} [onSeat]
 */
function seatOf(player, players, onSeat) {
  const size = h("span", { class: "size" });
  const point = players === 4 && h("span", { class: "point" }, `${COMPASS[player - 1]} `);
  const label = [playerName(player), " ", point, size];
  const name = onSeat
    ? h("button", { type: "button", class: "seat", onclick: () => onSeat(player) }, ...label)
    : h("p", { class: "seat" }, ...label);
  const list = h("ol", { class: "cards", "aria-label": `Player ${player}’s hand, front card first` });
  return { name, size, list, element: h("div", { class: `hand player-${player}`, "--place": player - 1 }, name, list) };
}

/** What a screen reader is told of each mark that the eye gets. */
const SPOKEN_MARKS = /** @type {Record<string, string>} */ ({
  head: ", first of a group won together",
  marked: ", picked",
  pile: ", in the side pile",
});

/** @type {(card: HTMLElement, marks: Record<string, boolean>) => HTMLElement} */
function slot(card, marks) {
  const present = Object.keys(marks).filter((mark) => marks[mark]);
  card.ariaLabel += present.map((mark) => SPOKEN_MARKS[mark] ?? "").join("");
  return h("li", { class: present.join(" ") }, card);
}
