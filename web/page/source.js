// A position and its rule: their keys in a link, and the request that those make.

import { written } from "./cards.js";
import { only } from "./link.js";
import { whole } from "./numbers.js";

/** The keys that each kind of start reads. */
const KINDS = /** @type {Record<string, string[]>} */ ({
  example: ["example", "marker", "after"],
  position: ["position", "as", "skip", "players", "marker", "face-down", "after"],
  record: ["record", "scale", "seed", "shuffle", "players", "marker", "face-down", "after"],
  seed: ["seed", "index", "shuffle", "cards", "suits", "players", "marker", "face-down", "after"],
});
export const RULE_KEYS = ["rule", "war", "short", "pickup", "ace", "low-wins", "pickup-seed"];

/** Which kind of start the settings name, if any. */
export const kindOf = (/** @type {Settings} */ settings) => Object.keys(only(settings, Object.keys(KINDS)))[0];

/** The settings that name a position and its rule. */
export const startOf = (/** @type {Settings} */ settings) =>
  only(settings, [...KINDS[kindOf(settings) ?? "example"], ...RULE_KEYS]);

/** What the command line's help lists as Dealing and Rule. */
export function dealingOf(/** @type {Settings} */ settings) {
  const numbers = ["seed", "index", "cards", "players", "scale", "suits", "war", "pickup-seed"];
  return {
    ...Object.fromEntries(numbers.map((key) => [key.replace("-", "_"), whole(settings, key)])),
    ...only(settings, ["record", "shuffle", "marker", "rule", "short", "pickup", "ace"]),
    face_down: Boolean(settings["face-down"]),
    low_wins: Boolean(settings["low-wins"]),
  };
}

/** @type {(settings: Settings) => Source} */
export function sourceOf(settings) {
  const start = startOf(settings);
  return {
    ...only(start, ["example", "position", "skip"]),
    layout: start.as,
    after: whole(start, "after"),
    dealing: dealingOf(start),
  };
}

/** @type {(hands: Hands, setting: Setting) => Settings} Other hands, ranked as in an answer under the sources’ rule. */
export const startOfHands = (hands, { rule }) => ({
  position: written(hands),
  "low-wins": rule.low_wins,
  ace: rule.ace === "high" && rule.ace,
});

/** @type {(hands: Hands, setting: Setting) => Source} */
export const sourceOfHands = (hands, setting) => sourceOf(startOfHands(hands, setting));
