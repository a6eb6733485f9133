// The 51 cards in order. Pick two to swap them, or drag one to a new place.

import { card } from "../../cards.js";
import { fill, h } from "../../dom.js";
import { glide } from "../../glide.js";

const GLIDE_MS = 350;
/** A press that wanders less than this is a tap, in pixels. */
const DRAG_FROM = 8;

/** @typedef {(order: string[]) => string[]} Move It names cards, not places, so it applies to any order. */

export class Layout {
  element = h("ol", { class: "felt layout", "aria-label": "The deck, in order" });
  /** @type {string[]} */
  #order = [];
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {string | undefined} */
  #held;
  #wasDragged = false;
  #onMove;

  /** @param {(move: Move) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /** @param {string[]} order */
  show(order) {
    const focused = document.activeElement;
    this.#order = order;
    const buttons = order.map((name) => this.#button(name));
    const marker = h("span", { class: "card marker", role: "img", "aria-label": "The marker, always last" }, "I");
    glide(buttons, GLIDE_MS, () => fill(this.element, ...[...buttons, marker].map((each) => h("li", {}, each))));
    const kept = buttons.find((each) => each === focused);
    // One stop for the Tab key; the arrows move within the deck.
    for (const each of buttons) each.tabIndex = each === (kept ?? buttons[0]) ? 0 : -1;
    kept?.focus({ preventScroll: true });
    this.#hold(this.#held);
  }

  /** @param {string | undefined} held */
  #hold(held) {
    this.#held = held;
    for (const [name, each] of this.#buttons) each.ariaPressed = String(name === held);
  }

  /** @param {string} name */
  #button(name) {
    const listeners = {
      onclick: () => this.#wasDragged || this.#pick(name),
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#drag(event, name),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#walk(event, name),
    };
    const made = this.#buttons.get(name) ?? h("button", { type: "button", value: name, ...listeners }, card(name));
    this.#buttons.set(name, made);
    return made;
  }

  /** @param {string} name */
  #pick(name) {
    const held = this.#held;
    this.#hold(held ? undefined : name);
    if (held && held !== name)
      this.#onMove((order) => order.map((each) => (each === held ? name : each === name ? held : each)));
  }

  /**
   * Pointer events, unlike the browser's own dragging, come from a finger too.
   * @param {PointerEvent} start
   * @param {string} name
   */
  #drag(start, name) {
    const [dragged, over] = [this.#button(name), new AbortController()];
    const follow = (/** @type {PointerEvent} */ { pageX, pageY }) => {
      const [x, y] = [pageX - start.pageX, pageY - start.pageY];
      this.#wasDragged ||= Math.hypot(x, y) > DRAG_FROM;
      dragged.classList.toggle("dragged", this.#wasDragged);
      if (this.#wasDragged) dragged.style.translate = `${x}px ${y}px`;
    };
    const release = (/** @type {PointerEvent} */ { type, clientX, clientY }) => {
      const target = document
        .elementsFromPoint(clientX, clientY)
        .find((each) => each !== dragged && each.matches(".layout button"));
      over.abort();
      dragged.classList.remove("dragged");
      dragged.style.translate = "";
      if (this.#wasDragged && type === "pointerup" && target instanceof HTMLButtonElement) {
        this.#hold(undefined);
        this.#onMove((order) => order.filter((each) => each !== name).toSpliced(order.indexOf(target.value), 0, name));
      }
      // The click that ends a drag comes next, and must not pick the card.
      setTimeout(() => (this.#wasDragged = false));
    };
    addEventListener("pointermove", follow, { signal: over.signal });
    addEventListener("pointerup", release, { signal: over.signal });
    addEventListener("pointercancel", release, { signal: over.signal });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  #walk(event, name) {
    const columns = getComputedStyle(this.element).gridTemplateColumns.split(" ").length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!by) return;
    event.preventDefault();
    this.#buttons.get(this.#order[this.#order.indexOf(name) + by])?.focus();
  }
}
