// Choosing a game: a preset, a fresh shuffle, or a form for the reader's own cards and rule.

import { Controls } from "./controls.js";
import { button, details, field, form, h, row, select } from "./dom.js";
import { bookmark, only, same } from "./link.js";
import { gameField, optionFields } from "./rule.js";
import { kindOf, RULE_KEYS, startOf } from "./source.js";

/** @typedef {Record<string, Record<string, Settings>>} Presets by group, and then by name */

/** @type {Presets} */
export const GAMES = {
  "Without wars": {
    "The loop of 520 turns": { example: "loop-520" },
    "The game that ends in 144 turns": { example: "finish-144" },
    "A lesson: seven cards, two players": { seed: 1, cards: 7, players: 2 },
    "Four players": { seed: 1, cards: 52, players: 4 },
    "Three hands that never empty": { example: "three-live-180" },
    "A deal that keeps three players in": { example: "fair-loop-36" },
    "Spivey’s two-player loop": { example: "spivey-52" },
  },
  "With wars": {
    "Classic War": { seed: 11, rule: "classic" },
    Bataille: { seed: 5, rule: "bataille" },
    "The endless deal of 52 cards": { example: "endless-52", rule: "bataille" },
  },
};

const MARKERS = [["", "usual"], ["2C", "2♣"], ["AC", "A♣"], ["none"]];
const SKIPS = [
  ["", "whatever is not cards"],
  ["none", "nothing"],
  ["header", "its header"],
  ["index", "its first column"],
  ["both"],
];
const SHUFFLES = [["", "fast"], ["python"], ["mulberry32"]];

/**
 * Each kind of start has controls of its own, so that what was set for one never applies unseen to another.
 * @type {Record<string, { name: string, fields: (controls: Controls) => HTMLElement[] }>}
 */
const STARTS = {
  position: {
    name: "my own cards",
    fields: ({ lines, choice, number, tick }) => [
      lines("position", { placeholder: "7C 5D 6S | 10D AC | 4S", required: true }),
      choice("as", [["", "it stands"], ["hands"], ["columns"], ["deck"]]),
      choice("skip", SKIPS),
      number("players"),
      choice("marker", MARKERS),
      tick("face-down"),
    ],
  },
  seed: {
    name: "a seed",
    fields: ({ choice, number, tick }) => [
      number("seed", { required: true }),
      number("index", { placeholder: "0" }),
      choice("shuffle", SHUFFLES),
      number("cards"),
      number("suits"),
      number("players"),
      choice("marker", MARKERS),
      number("after", { placeholder: "0" }),
      tick("face-down"),
    ],
  },
  record: {
    name: "a record",
    fields: ({ choice, number, tick }) => [
      number("record", { placeholder: "14.134725141735", inputmode: "decimal", required: true }),
      number("scale", { placeholder: "12" }),
      number("seed"),
      choice("shuffle", SHUFFLES),
      number("players"),
      choice("marker", MARKERS),
      number("after", { placeholder: "0" }),
      tick("face-down"),
    ],
  },
};

export class Picker {
  /** @type {Settings} */
  #start = {};
  #presets;
  #preset;
  #other = h("option", { value: "", hidden: true }, "Another game");
  #kind = select(
    Object.entries(STARTS).map(([kind, { name }]) => [kind, name]),
    { onchange: () => this.#showKind() },
  );
  #starts = new Map(
    Object.entries(STARTS).map(([kind, { fields }]) => {
      const controls = new Controls();
      return [kind, { controls, box: h("fieldset", { class: "fields" }, ...fields(controls)) }];
    }),
  );
  #rule = new Controls();

  /**
   * @param {Presets} presets
   * @param {(start: Settings) => Promise<boolean>} onStart resolves to whether the game could be dealt
   * @param {Settings} [shuffled] what a fresh deal sets besides its seed, if the view offers one
   */
  constructor(presets, onStart, shuffled) {
    const begin = (/** @type {Settings} */ start) => {
      bookmark();
      return onStart(start);
    };
    this.#presets = Object.assign({}, ...Object.values(presets));
    const groups = Object.entries(presets).map(([label, group]) =>
      h("optgroup", { label }, ...Object.keys(group).map((name) => h("option", {}, name))),
    );
    this.#preset = h("select", { "aria-label": "Example" }, this.#other, ...groups);
    this.#preset.onchange = () => begin(this.#presets[this.#preset.value]);
    const shuffle = () => {
      const table = kindOf(this.#start) === "seed" ? ["cards", "suits", "players", "marker"] : [];
      begin({ seed: Math.floor(Math.random() * 1e6), ...only(this.#start, [...table, ...RULE_KEYS]), ...shuffled });
    };
    const deal = async () => {
      const start = { ...this.#starts.get(this.#kind.value)?.controls.settings, ...this.#rule.settings };
      // The form folds away, so that on a phone the cards come into view.
      if (await begin(start)) own.open = false;
    };
    const own = details(
      "Your own cards or rules",
      form(
        deal,
        row(field("Start from", this.#kind)),
        ...[...this.#starts.values()].map(({ box }) => box),
        h("h2", {}, "The rule"),
        h(
          "div",
          { class: "fields" },
          gameField(this.#rule),
          ...optionFields(this.#rule),
          this.#rule.number("pickup-seed"),
        ),
        row(h("button", { class: "primary" }, "Deal")),
      ),
    );
    this.element = h("div", { class: "picker" }, this.#preset, shuffled && button("Shuffle", shuffle), own);
  }

  /** Sets every control to the start that `settings` name. */
  show(/** @type {Settings} */ settings) {
    const start = startOf(settings);
    this.#start = start;
    this.#preset.value = Object.keys(this.#presets).find((name) => same(this.#presets[name], start)) ?? "";
    const kind = kindOf(start);
    this.#starts.get(kind)?.controls.set(start);
    this.#kind.value = this.#starts.has(kind) ? kind : "position";
    this.#rule.set(start);
    this.#showKind();
  }

  /** The control that a refusal is about. One that names no field is about the cards. */
  control(/** @type {string | undefined} */ key) {
    const kind = kindOf(this.#start);
    const start = this.#starts.get(kind)?.controls;
    return start?.find(key) ?? this.#rule.find(key) ?? (kind === "seed" ? undefined : start?.find(kind));
  }

  #showKind() {
    for (const [kind, { box }] of this.#starts) box.hidden = box.disabled = kind !== this.#kind.value;
  }
}
