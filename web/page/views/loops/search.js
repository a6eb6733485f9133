// The searches behind the atlas, and what they have found since the page opened.

import { only, same } from "../../link.js";
import { whole } from "../../numbers.js";
import { RULE_KEYS } from "../../source.js";
import { Refusal } from "../../wording.js";

/** @type {Record<string, Settings>} Under a house rule the engine's search follows two hands. */
export const GAMES = {
  "Default: no wars": {},
  "Winner’s card last": { pickup: "loser" },
  "Seat order": { pickup: "seat" },
  Bataille: { rule: "bataille" },
  "Bataille, highest first": { rule: "bataille", pickup: "sorted" },
};
export const SIZES = Array.from({ length: 48 }, (_, index) => index + 5);
/** The nodes for a first look at each size: more settles more of the atlas, and fills it more slowly. */
const GLANCE = 1_500_000;
/** The longest word of winners in a list of families, for each player. Each further one costs several times more. */
const WORD_LENGTH_EACH = 3;

/** @typedef {ReturnType<typeof atlasOf>} Atlas */
/** @typedef {Awaited<ReturnType<typeof search>>} Square */

export const gameOf = (/** @type {Settings} */ settings) =>
  Object.keys(GAMES).find((name) => same(GAMES[name], only(settings, RULE_KEYS)));

/** @param {Settings} settings */
export function atlasOf(settings) {
  const game = gameOf(settings);
  if (!game) throw new Refusal("This view takes only the games in its list. The command line searches other rules.");
  const rule = GAMES[game];
  const isDefault = same(rule, {});
  const players = Number(whole(settings, "players") ?? (isDefault ? 3 : 2));
  const request = { ...rule, players, fair: Boolean(settings.fair) };
  // A deck with wars has four cards to a rank.
  const sizes = SIZES.filter((cards) => cards >= players && (!rule.rule || cards % 4 === 0));
  return { key: JSON.stringify(request), request, rule, isDefault, sizes };
}

/** @type {Map<string, { reply: Reply<Deck>, isFurther: boolean }>} */
const searched = new Map();

/** The best that is known about a square, and whether that took more than a glance. */
export const known = (/** @type {Atlas} */ atlas, /** @type {number} */ cards) => searched.get(atlas.key + cards);

/**
 * @param {Ask} ask
 * @param {Atlas} atlas
 * @param {number} cards
 */
export async function glance(ask, atlas, cards) {
  const before = known(atlas, cards);
  if (before) return before;
  let reply = await ask("loops", { ...atlas.request, cards }, GLANCE);
  if (reply.answer.verdict === "undecided" && atlas.isDefault) {
    // So small a budget can end before the complete search has had its turn.
    const proof = await ask("loops", { ...atlas.request, cards, complete: true }, GLANCE);
    if (proof.answer.verdict !== "undecided") reply = proof;
  }
  // A longer search may have ended in the meantime.
  const best = known(atlas, cards) ?? { reply, isFurther: false };
  searched.set(atlas.key + cards, best);
  return best;
}

/**
 * Searches one square: at a glance, then `further` if that is asked for, and then for all its `families`.
 * @param {Settings} settings
 * @param {Ask} ask
 */
export async function search(settings, ask) {
  const [atlas, cards] = [atlasOf(settings), Number(whole(settings, "cards") ?? 12)];
  let best = await glance(ask, atlas, cards);
  if (settings.further && !best.isFurther && best.reply.answer.verdict === "undecided") {
    best = { reply: await ask("loops", { ...atlas.request, cards }), isFurther: true };
    searched.set(atlas.key + cards, best);
  }
  const max_word = Math.max(WORD_LENGTH_EACH * atlas.request.players, best.reply.answer.families[0]?.word.length ?? 0);
  const reply = settings.families ? await ask("loops", { ...atlas.request, cards, all: true, max_word }) : best.reply;
  return { atlas, reply, max_word, isFurther: best.isFurther };
}
