// Record: a number as an order of the deck, and back.

import { cardImage, chips, MARKER, spoken } from "../cards.js";
import { button, field, fill, h, input, intro, note, panel, row, table } from "../dom.js";
import { gameFiles, pdf, takeAway } from "../downloads.js";
import { glide } from "../glide.js";
import { go, linkTo, remember } from "../link.js";
import { counted, grouped, whole } from "../numbers.js";
import { Task } from "../task.js";

const PUBLISHED = "14.134725141735";
const GLIDE_MS = 350;

/** The 51 cards in order. Pick two to swap them, or drag one to a new place. */
class Layout {
  element = h("ol", { class: "felt layout", "aria-label": "The deck, in order" });
  /** @type {string[]} */
  #order = [];
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {string | undefined} */
  #held;
  #onChange;

  /** @param {(order: string[]) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string[]} order */
  show(order) {
    const focused = document.activeElement;
    this.#order = order;
    const buttons = order.map((name) => this.#button(name));
    const marker = h("img", { class: "card", src: MARKER, alt: "The marker, always last" });
    glide(buttons, GLIDE_MS, () => fill(this.element, ...[...buttons, marker].map((card) => h("li", {}, card))));
    const kept = buttons.find((each) => each === focused);
    // One stop for the Tab key; the arrows move within the deck.
    for (const each of buttons) each.tabIndex = each === (kept ?? buttons[0]) ? 0 : -1;
    kept?.focus({ preventScroll: true });
    this.#hold(undefined);
  }

  /** @param {string | undefined} held */
  #hold(held) {
    this.#held = held;
    for (const [name, each] of this.#buttons) each.ariaPressed = String(name === held);
  }

  /** @param {string} name */
  #button(name) {
    const made =
      this.#buttons.get(name) ??
      h(
        "button",
        {
          type: "button",
          draggable: "true",
          "aria-label": spoken(name),
          onclick: () => this.#pick(name),
          ondragstart: () => this.#hold(name),
          ondragend: () => this.#hold(undefined),
          ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
          ondrop: (/** @type {DragEvent} */ event) => this.#drop(event, name),
          onkeydown: (/** @type {KeyboardEvent} */ event) => this.#move(event, name),
        },
        cardImage(name),
      );
    this.#buttons.set(name, made);
    return made;
  }

  /** @param {string} name */
  #pick(name) {
    const held = this.#held;
    if (!held || held === name) return this.#hold(held ? undefined : name);
    this.#onChange(this.#order.map((card) => (card === held ? name : card === name ? held : card)));
  }

  /**
   * @param {DragEvent} event
   * @param {string} name
   */
  #drop(event, name) {
    event.preventDefault();
    const held = this.#held;
    if (held) this.#onChange(this.#order.filter((card) => card !== held).toSpliced(this.#order.indexOf(name), 0, held));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  #move(event, name) {
    const columns = getComputedStyle(this.element).gridTemplateColumns.split(" ").length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!by) return;
    event.preventDefault();
    this.#buttons.get(this.#order[this.#order.indexOf(name) + by])?.focus();
  }
}

/** @type {View} */
export function recordView(link, life) {
  const task = new Task(life);
  const value = input(link.get("value") ?? PUBLISHED, { class: "number", inputmode: "decimal", oninput: encode });
  const scale = input(link.get("scale") ?? "12", { inputmode: "numeric", oninput: encode });
  /** @type {HTMLTextAreaElement} */
  const pasted = h("textarea", { rows: 4, spellcheck: "false", oninput: () => decode(pasted.value) });
  const layout = new Layout((order) => decode(order.join(" ")));
  const [facts, working] = [h("div", { class: "stack" }), h("div", { class: "working" })];
  /** @type {{ record: string, scale?: bigint }} the last that was valid */
  let shown = { record: PUBLISHED };

  const options = () => ({ scale: whole(scale.value, "The decimal places"), explain: true });

  function encode() {
    return task.run("Encoding", async (ask) =>
      show((await ask("record-encode", { value: value.value, options: options() })).answer),
    );
  }

  function decode(/** @type {string} */ cards) {
    return task.run("Decoding", async (ask) => {
      const { answer } = await ask("record-decode", { cards, options: options() });
      value.value = answer.value;
      show(answer);
    });
  }

  function show(/** @type {Recorded} */ record) {
    shown = { record: record.value, scale: options().scale };
    remember("record", link, { value: record.value, scale: shown.scale });
    layout.show(record.cards.slice(0, -1));
    if (document.activeElement !== pasted) pasted.value = record.cards.join(" ");
    fill(
      facts,
      h("p", {}, "Without its decimal point, the number is this deck’s place among all 51! orders:"),
      h("p", { class: "digits", role: "status" }, grouped(record.rank)),
      h(
        "p",
        {},
        `That takes ${counted(record.bits, "bit")} of the ${record.capacity_bits.toFixed(2)} that a deck can hold:`,
      ),
      h("meter", { value: record.bits, max: record.capacity_bits, "aria-label": "Bits used" }),
      h("p", { class: "digits" }, record.binary),
    );
    const terms = record.working.filter(({ digit }) => digit > 0);
    const rows = terms.map((step) => [
      String(step.position),
      ...chips([step.card]),
      `${step.digit} × ${step.remaining}!`,
      grouped(step.term),
    ]);
    fill(
      working,
      table(
        "The working",
        ["Place", "Card", "Count × weight", "Adds"],
        [...rows, ["Sum", "", "", h("b", {}, grouped(record.rank))]],
      ),
    );
  }

  encode();
  return [
    intro(
      "A number, written in cards",
      "There are so many ways to order 51 cards that every number of up to 66 digits gets one of its own. Type one, or move the cards and watch it change.",
    ),
    row(
      field("Number", value),
      field("Decimal places", scale),
      button("Deal it", () => go(linkTo("table", shown)), { class: "primary" }),
    ),
    task.element,
    layout.element,
    note(
      "Read across, then down. Pick two cards to swap them, or drag one to a new place. The last cards move the number least.",
    ),
    h(
      "div",
      { class: "pair" },
      panel("The number", facts, field("The deck as text; paste another to decode it", pasted)),
      panel(
        "The working",
        note("For each card, count the weaker cards after it. Cards that count 0 add nothing, and are left out here."),
        working,
      ),
    ),
    takeAway(
      "record",
      life,
      gameFiles(() => ({ source: { dealing: shown } })),
      [pdf("This record", "record", () => ({ value: shown.record, scale: shown.scale }))],
    ),
  ];
}
