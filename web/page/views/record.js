// Record: a number as an order of the deck, and back.

import { chips } from "../cards.js";
import { Controls } from "../controls.js";
import { details, fill, h, intro, note, pair, panel, row, stack, table } from "../dom.js";
import { gameFiles, pdf, takeAway } from "../downloads.js";
import { linkTo, remember } from "../link.js";
import { counted, grouped, whole } from "../numbers.js";
import { Question } from "../question.js";
import { Layout } from "./record/layout.js";

const PUBLISHED = { value: "14.134725141735", scale: 12 };

/**
 * The question is whichever the reader wrote last, a `value` or a `deck`. The other box shows the answer.
 * @type {(written: Settings, ask: Ask) => Promise<Recorded>}
 */
async function convert(written, ask) {
  const options = { scale: whole(written, "scale"), explain: true };
  const { value, deck } = written;
  const reply =
    deck === undefined ? ask("record-encode", { value, options }) : ask("record-decode", { cards: deck, options });
  return (await reply).answer;
}

/** @type {() => View} */
export function recordView() {
  const controls = new Controls();
  const box = (/** @type {string} */ key) => /** @type {HTMLInputElement} */ (controls.find(key));
  const question = new Question({
    doing: "Working it out",
    work: convert,
    show,
    withdraw: ({ deck }) => (box(deck === undefined ? "deck" : "value").value = ""),
    control: (key, { deck }) => controls.find(key) ?? box(deck === undefined ? "value" : "deck"),
  });
  /** @type {(key: "value" | "deck") => unknown} */
  const read = (key) => question.ask({ [key]: box(key).value, scale: box("scale").value });
  const fields = [
    controls.number("value", { class: "wide number", inputmode: "decimal", oninput: () => read("value") }),
    controls.number("scale", {
      placeholder: "12",
      oninput: () => read(question.input?.deck === undefined ? "value" : "deck"),
    }),
  ];
  const pasted = controls.lines("deck", { oninput: () => read("deck") });
  /** @type {string[]} the order that the reader's moves have asked for, which a slow answer may lag behind */
  let order = [];
  const layout = new Layout((move) => {
    order = move(order);
    question.amend({ value: undefined, deck: order.join(" ") });
  });
  const [facts, working, deal] = [
    stack(),
    h("div", { class: "working" }),
    h("a", { class: "button primary" }, "Deal it"),
  ];

  /** @type {(record: Recorded, written: Settings) => void} */
  function show(record, written) {
    order = record.cards.slice(0, -1);
    layout.show(order);
    box("value").value = String(written.value ?? record.value);
    box("deck").value = String(written.deck ?? record.cards.join(" "));
    deal.href = linkTo("table", dealing(record));
    fill(facts, ...describe(record));
    fill(working, workingTable(record));
  }

  const link = (/** @type {Recorded} */ { value, scale }) => ({ value, scale });
  question.onChange((written) => remember("record", question.settled ? link(question.settled.answer) : written));
  fill(
    question.output,
    layout.element,
    row(
      deal,
      note("Read across, then down. Pick two cards to swap them, or drag one sideways and then to a new place."),
    ),
    pair(
      panel("The number", facts),
      panel(
        "The working",
        note("For each card, count the weaker cards after it. Cards that count 0 add nothing, and are left out here."),
        working,
      ),
    ),
    takeAway("record", question, {
      link,
      files: gameFiles((record) => ({ source: { dealing: dealing(record) } })),
      sheets: [pdf("This record", "record", link), pdf("Cards", "cards")],
    }),
  );
  return {
    open({ value = PUBLISHED.value, scale = PUBLISHED.scale, deck }) {
      controls.set({ value, scale, deck });
      read(deck === undefined ? "value" : "deck");
    },
    element: stack(
      intro(
        "A number, written in cards",
        "There are so many orders of 51 cards that a deck has room for 66 digits, counting the decimal places that you agree on. Type a number, or move the cards and watch it change.",
      ),
      row(...fields),
      details("Copy this deck, or paste another", stack(pasted)),
      question.status,
      question.output,
    ),
  };
}

const dealing = (/** @type {Recorded} */ { value, scale }) => ({ record: value, scale });

/** @type {(record: Recorded) => Child[]} */
function describe({ scale, rank, bits, binary, capacity_bits }) {
  const most = Math.ceil(capacity_bits);
  const shifted = scale
    ? `Move the decimal point ${counted(scale, "place")} to the right, and the number`
    : "The number";
  return [
    h("p", {}, `${shifted} is this deck’s place among all 51! orders, counted from 0:`),
    h("p", { class: "digits", role: "status" }, grouped(rank)),
    h("p", {}, `In binary that has ${counted(bits, "digit")}. The place of the last order has ${most}.`),
    h("meter", { value: bits, max: most, "aria-label": "Binary digits used" }),
    h("p", { class: "digits" }, binary),
  ];
}

/** @param {Recorded} record */
function workingTable({ working, rank }) {
  const rows = working
    .filter(({ digit }) => digit > 0)
    .map(({ position, card, digit, remaining, term }) => [
      String(position),
      ...chips([card]),
      `${digit} × ${remaining}!`,
      grouped(term),
    ]);
  return table(
    "The working",
    ["Place", "Card", "Count × weight", "Adds"],
    [...rows, ["Sum", "", "", h("b", {}, grouped(rank))]],
  );
}
