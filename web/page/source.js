// Where a position comes from: its keys in a link, the request that they make, and the form that sets them.

import { written } from "./cards.js";
import { button, checkbox, details, field, form, h, input, row, select, tick } from "./dom.js";
import { whole } from "./numbers.js";

/** @typedef {import("./link.js").Settings} Settings */

/** The keys that each kind of start reads. They are named after the command line's flags. */
const KINDS = /** @type {Record<string, string[]>} */ ({
  example: ["example", "marker", "after"],
  position: ["position", "as", "players", "marker", "face-down", "low-wins", "after"],
  record: ["record", "scale", "seed", "shuffle", "players", "marker", "face-down", "low-wins", "after"],
  seed: ["seed", "index", "shuffle", "cards", "players", "marker", "face-down", "low-wins", "after"],
});

const kindOf = (/** @type {URLSearchParams} */ link) => Object.keys(KINDS).find((kind) => link.has(kind));

/** The part of `link` that names a position. */
export const startOf = (/** @type {URLSearchParams} */ link) =>
  Object.fromEntries([...link].filter(([key]) => KINDS[kindOf(link) ?? "example"].includes(key)));

/** Gives `link` these settings if it names no position. */
export function defaultTo(/** @type {URLSearchParams} */ link, /** @type {Record<string, string>} */ settings) {
  if (!kindOf(link)) for (const [key, value] of Object.entries(settings)) link.set(key, value);
}

/** @type {(link: URLSearchParams) => Source} */
export function sourceOf(link) {
  const start = startOf(link);
  const numbers = ["seed", "index", "cards", "players", "scale"].map((key) => [key, whole(start[key], `“${key}”`)]);
  const { example, position, as: layout, record, shuffle, marker } = start;
  const flags = { face_down: "face-down" in start, low_wins: "low-wins" in start };
  const dealing = { ...Object.fromEntries(numbers), record, shuffle, marker, ...flags };
  return { example, position, layout, after: whole(link.get("after"), "The turn"), dealing };
}

/** @type {(hands: Hands, rule: { low_wins: boolean }) => Source} */
export const sourceOfHands = (hands, { low_wins }) => ({ position: written(hands), dealing: { low_wins } });

/**
 * @param {URLSearchParams} link
 * @param {[string, Settings][]} presets
 * @param {(start: Settings) => void} onStart
 * @param {Settings} [shuffled] the settings of a fresh deal besides its seed, if the view offers one
 */
export function sourcePicker(link, presets, onStart, shuffled) {
  const start = startOf(link);
  const sorted = (/** @type {Settings} */ settings) => String(Object.entries(settings).sort());
  const current = presets.findIndex(([, settings]) => sorted(settings) === sorted(start));
  const options = presets.map(([name], index) => [String(index), name]);
  const preset = select(current < 0 ? [["-1", "Another position"], ...options] : options, String(current), {
    id: "preset",
    "aria-label": "Example",
    onchange: () => onStart(presets[Number(preset.value)]?.[1] ?? start),
  });
  const shuffle = () => {
    const { cards, players, marker } = "seed" in start ? start : /** @type {Settings} */ ({});
    onStart({ seed: Math.floor(Math.random() * 1e6), cards, players, marker, ...shuffled });
  };
  const own = details("Seed, record or your own cards", startForm(link, onStart));
  const element = row(preset, shuffled && button("Shuffle a new deal", shuffle, { id: "shuffle" }), own);
  element.classList.add("picker");
  return { element, open: () => own.toggleAttribute("open", true) };
}

/** @type {(link: URLSearchParams, onStart: (start: Settings) => void) => HTMLElement} */
function startForm(link, onStart) {
  /** @type {(name: string, placeholder: string) => HTMLElement} */
  const text = (name, placeholder) => input(link.get(name), { name, placeholder });
  /** @type {(name: string, options: string[][]) => HTMLElement} */
  const choice = (name, options) => select(options, link.get(name), { name });
  const position = h(
    "textarea",
    { name: "position", rows: 3, placeholder: "7C 5D 6S | 10D AC | 4S", spellcheck: "false" },
    link.get("position"),
  );
  const fields = [
    field("Hands, front card first, or a deck", position),
    field("Number", text("record", "14.134725141735")),
    field("Decimal places", text("scale", "12")),
    field("Seed", text("seed", "")),
    field("Index", text("index", "0")),
    field("Shuffle", choice("shuffle", [["", "fast"], ["python"], ["mulberry32"]])),
    field("Cards", text("cards", "51")),
    field("Players", text("players", "3")),
    field("Marker", choice("marker", [["", "usual"], ["2C", "2♣"], ["AC", "A♣"], ["none"]])),
    field("Read a grid as", choice("as", [["", "it stands"], ["hands"], ["columns"], ["deck"]])),
    field("Turns to play first", text("after", "0")),
    tick("Deal face down", checkbox(link.has("face-down"), { name: "face-down", value: 1 })),
    tick("Lowest card wins", checkbox(link.has("low-wins"), { name: "low-wins", value: 1 })),
    input(link.get("example"), { type: "hidden", name: "example" }),
  ];
  const kinds = [
    ["position", "pasted cards"],
    ["seed", "a seed"],
    ["record", "a record"],
  ];
  if (link.has("example")) kinds.push(["example", "this example"]);
  const kind = select(kinds, link.has("example") ? "position" : kindOf(link), { onchange: showFields });
  function showFields() {
    for (const each of fields) {
      const control = /** @type {HTMLInputElement} */ (each.querySelector("[name]") ?? each);
      each.hidden = control.disabled = !KINDS[kind.value].includes(control.name);
      control.required = control.name === kind.value;
    }
  }
  showFields();
  return form(
    (element) => onStart(/** @type {Settings} */ (Object.fromEntries(new FormData(element)))),
    field("Start from", kind),
    ...fields,
    h("button", { class: "primary" }, "Deal"),
  );
}

/** @type {[string, Settings][]} */
export const GAMES = [
  ["The loop of 520 turns", { example: "loop-520" }],
  ["The game that ends in 144 turns", { example: "finish-144" }],
  ["A lesson: seven cards, two players", { seed: 1, cards: 7, players: 2 }],
  ["Four players", { seed: 1, cards: 52, players: 4 }],
  ["Three hands that never empty", { example: "three-live-180" }],
  ["A fair deal that keeps three hands", { example: "fair-loop-36" }],
  ["Spivey’s two-player loop", { example: "spivey-52" }],
];
