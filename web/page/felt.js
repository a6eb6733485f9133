// Hands of cards on a table. A card keeps its element, so it travels when the hands change.

import { BACK, cardImage, face, MARKER, short, spoken } from "./cards.js";
import { fill, h } from "./dom.js";
import { glide } from "./glide.js";
import { counted } from "./numbers.js";

/** Four players sit clockwise from East, who is dealt to first. */
const COMPASS = ["East", "South", "West", "North"];

/**
 * @typedef {object} Scene
 * @property {Hands} state
 * @property {Trick | null} [trick] the turn that was just played
 * @property {number[][]} [packets] where packets start in each hand
 * @property {Name[]} [marked]
 * @property {boolean} [hidden] whether the hands are face down
 * @property {{ marker: string | null, escrow: Name[] }} [outside]
 */

/** @type {(player: number) => HTMLElement} */
export const playerName = (player) => h("span", { class: `player player-${player}` }, `Player ${player}`);

export class Felt {
  element;
  /** @type {Map<Name, { slot: HTMLElement, image: HTMLImageElement }>} */
  #cards = new Map();
  #onPick;

  /** @param {{ small?: boolean, onPick?: (name: Name) => void }} options */
  constructor({ small, onPick } = {}) {
    this.element = h("div", { class: `felt${small ? " small" : ""}${onPick ? " picking" : ""}` });
    this.#onPick = onPick;
  }

  /**
   * @param {Scene} scene
   * @param {number} duration how long the cards take to get there, in milliseconds
   */
  show(scene, duration = 0) {
    const images = [...this.#cards.values()].map(({ image }) => image);
    const played = (scene.trick?.packet ?? []).map((name) => /** @type {HTMLElement} */ (this.#card(name).image));
    // The cards of the turn meet in the middle, the winner's first, before they go under.
    const middle = (/** @type {HTMLElement} */ image) => {
      if (!played.includes(image)) return undefined;
      const { x, y, width, height } = this.element.getBoundingClientRect();
      const across = (played.indexOf(image) - (played.length - 1) / 2) * image.offsetWidth * 1.35;
      return { x: x + (width - image.offsetWidth) / 2 + across, y: y + (height - image.offsetHeight) / 2 };
    };
    glide(images, duration, () => this.#lay(scene), middle);
    return this;
  }

  /** @param {Scene} scene */
  #lay(scene) {
    const { state, outside } = scene;
    const hands = state.map((hand, seat) =>
      h(
        "div",
        { class: "hand" },
        h(
          "p",
          { class: "seat" },
          playerName(seat + 1),
          state.length === 4 && h("span", {}, COMPASS[seat]),
          h("span", {}, hand.length ? counted(hand.length, "card") : "out"),
        ),
        h(
          "ol",
          { class: "cards", "aria-label": `Player ${seat + 1}’s hand, front card first` },
          ...hand.map((name, place) => this.#slot(name, scene, scene.packets?.[seat], place)),
        ),
      ),
    );
    const aside =
      outside &&
      h(
        "div",
        { class: "outside" },
        outside.marker && h("img", { class: "card", src: MARKER, alt: "The marker" }),
        outside.marker && h("p", {}, `Marker (${short(outside.marker)}), out of play`),
        h("p", {}, `Escrow: ${outside.escrow.length ? counted(outside.escrow.length, "card") : "empty"}`),
        h(
          "ol",
          { class: "cards", "aria-label": "Escrow" },
          ...outside.escrow.map((name) => this.#slot(name, { state })),
        ),
      );
    fill(this.element, ...hands, aside).classList.toggle("compass", state.length === 4);
  }

  /** @param {Name} name */
  #card(name) {
    let card = this.#cards.get(name);
    if (!card) {
      const image = cardImage(name);
      card = { image, slot: h("li", { onclick: this.#onPick && (() => this.#onPick?.(name)) }, image) };
      this.#cards.set(name, card);
    }
    return card;
  }

  /**
   * @param {Name} name
   * @param {Scene} scene
   * @param {number[]} packets
   */
  #slot(name, { trick, marked, hidden }, packets = [], place = 0) {
    const { slot, image } = this.#card(name);
    const [won, picked] = [trick?.packet.includes(name), marked?.includes(name)];
    const part = packets.includes(place) ? "head" : packets[0] < place && "tail";
    const down = hidden && !won;
    const source = down ? BACK : face(name);
    if (image.getAttribute("src") !== source) image.src = source;
    image.alt = down
      ? "face down"
      : spoken(name) + (part === "head" ? ", heads a packet" : "") + (picked ? ", picked" : "");
    slot.className = [won && "won", picked && "marked", part].filter(Boolean).join(" ");
    return slot;
  }
}
