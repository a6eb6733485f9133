// Loops: an atlas of the deck sizes at which every hand can stay live for ever, searched as you watch.

import { written } from "../cards.js";
import {
  badge,
  button,
  checkbox,
  field,
  fill,
  h,
  intro,
  note,
  pair,
  panel,
  row,
  select,
  stack,
  table,
} from "../dom.js";
import { certificate, ledger, takeAway } from "../downloads.js";
import { linkTo, only, remember } from "../link.js";
import { counted, grouped, whole } from "../numbers.js";
import { Question } from "../question.js";
import { RULE_KEYS } from "../source.js";
import { Refusal, whyUndecided } from "../wording.js";

const SIZES = Array.from({ length: 48 }, (_, index) => index + 5);
/** The nodes for a first look at each size: more settles more of the atlas, and fills it more slowly. */
const GLANCE = 1_500_000;
/** The longest word of winners in a list of families, for each player. Each further one costs several times more. */
const WORD_LENGTH_EACH = 3;
const MAX_LISTED = 100;
const VERDICTS = /** @type {const} */ ({
  found: { tone: "good", tile: "loop", word: "Found" },
  none: { tone: "bad", tile: "none", word: "None" },
  undecided: { tone: "open", tile: "?", word: "Undecided" },
});

/** @typedef {{ players: number, fair: boolean }} Atlas */

/** @type {(settings: Settings) => Atlas} */
const atlasOf = (settings) => ({ players: Number(whole(settings, "players") ?? 3), fair: Boolean(settings.fair) });
const cardsOf = (/** @type {Settings} */ settings) => Number(whole(settings, "cards") ?? 12);
const keyOf = (/** @type {Atlas} */ { players, fair }, /** @type {number} */ cards) => `${players} ${fair} ${cards}`;

/** @type {Map<string, Reply<Deck>>} the best that is known about each square, since the page opened */
const searched = new Map();
/** @type {WeakSet<Reply<Deck>>} the replies that took more than a glance, which a link must ask for again */
const furthered = new WeakSet();

/** @type {(ask: Ask, atlas: Atlas, cards: number) => Promise<Reply<Deck>>} */
async function glance(ask, atlas, cards) {
  const key = keyOf(atlas, cards);
  let reply = searched.get(key) ?? (await ask("loops", { ...atlas, cards }, GLANCE));
  if (!searched.has(key) && reply.answer.verdict === "undecided") {
    // So small a budget can end before the complete search has had its turn.
    const proof = await ask("loops", { ...atlas, cards, complete: true }, GLANCE);
    if (proof.answer.verdict !== "undecided") reply = proof;
  }
  if (!searched.has(key)) searched.set(key, reply);
  return reply;
}

/**
 * Searches one square: at a glance, then `further` if that is asked for, and then for all its `families`.
 * @type {(settings: Settings, ask: Ask) => Promise<{ reply: Reply<Deck>, max_word: number, isFurther: boolean }>}
 */
async function search(settings, ask) {
  if (Object.keys(only(settings, RULE_KEYS)).length) throw new Refusal("The atlas is for the sources’ rule alone.");
  const [atlas, cards] = [atlasOf(settings), cardsOf(settings)];
  let reply = await glance(ask, atlas, cards);
  if (settings.further && reply.answer.verdict === "undecided") {
    reply = await ask("loops", { ...atlas, cards });
    searched.set(keyOf(atlas, cards), reply);
    furthered.add(reply);
  }
  const isFurther = furthered.has(reply);
  const max_word = Math.max(WORD_LENGTH_EACH * atlas.players, reply.answer.families[0]?.word.length ?? 0);
  if (settings.families) reply = await ask("loops", { ...atlas, cards, all: true, max_word });
  return { reply, max_word, isFurther };
}

/** @type {() => View} */
export function loopsView() {
  const question = new Question({ doing: "Searching", work: search, show });
  /** @type {Question<Atlas, undefined>} */
  const sweep = new Question({
    doing: "Filling the atlas",
    async work(atlas, ask, { soFar }) {
      for (const cards of SIZES.filter((size) => size >= atlas.players)) {
        await glance(ask, atlas, cards);
        soFar(undefined);
      }
      return undefined;
    },
    show: paint,
  });
  const players = select(
    ["2", "3", "4", "5", "6"].map((count) => [count]),
    { onchange: () => choose(question.input?.cards) },
  );
  const fair = checkbox({ onchange: () => choose(question.input?.cards) });
  const tiles = new Map(SIZES.map((cards) => [cards, button("", () => choose(cards).then(bringIntoView))]));
  const [heading, detail] = [h("h3"), stack()];
  const bringIntoView = () => detail.firstElementChild?.scrollIntoView({ block: "nearest" });

  function choose(/** @type {Settings[string]} */ cards) {
    const fewest = Number(players.value);
    return open({ players: players.value, fair: fair.checked, cards: Number(cards) < fewest ? fewest : cards });
  }

  /** @param {Settings} settings */
  function open(settings) {
    players.value = String(settings.players || 3);
    fair.checked = Boolean(settings.fair);
    const atlas = { players: Number(players.value), fair: fair.checked };
    const asked = question.ask(settings);
    if (!players.value) sweep.clear();
    else if (sweep.input?.players !== atlas.players || sweep.input.fair !== atlas.fair) sweep.ask(atlas);
    paint();
    return asked;
  }

  function paint() {
    const atlas = sweep.input;
    for (const [cards, tile] of tiles) {
      const verdict = atlas && searched.get(keyOf(atlas, cards))?.answer.verdict;
      const look = verdict ? VERDICTS[verdict] : { tone: "", tile: "…" };
      // A tile that is redrawn under a finger would lose its tap.
      if (tile.textContent !== `${cards} ${look.tile}`) fill(tile, h("b", {}, String(cards)), " ", look.tile);
      tile.className = look.tone;
      tile.disabled = cards < (atlas?.players ?? 0);
      tile.ariaPressed = String(String(cards) === String(question.input?.cards || 12));
    }
  }

  /** @type {(found: Awaited<ReturnType<typeof search>>, settings: Settings) => void} */
  function show({ reply, max_word, isFurther }, settings) {
    const { cards, verdict, families, words_covered } = reply.answer;
    const atlas = atlasOf(settings);
    const loop = `loop that keeps ${atlas.players} hands live${atlas.fair ? " and that a fair deal reaches" : ""}`;
    const tried = words_covered ? ` It tried every pattern of up to ${words_covered} winners.` : "";
    const finding = {
      found: `There is a ${loop}.`,
      none: `There is no ${loop}: a complete search ruled out every one.`,
      undecided: `This search found no ${loop}, which proves nothing.${tried}${isFurther ? ` It stopped because ${whyUndecided(reply)}.` : ""}`,
    }[verdict];
    const hadFocus = detail.contains(document.activeElement);
    fill(heading, counted(cards, "card"));
    fill(
      detail,
      h("p", { role: "status" }, badge(VERDICTS[verdict].tone, VERDICTS[verdict].word), ` ${finding}`),
      families.length > 0 && familyTable(families),
      families.length > MAX_LISTED &&
        note(`The first ${MAX_LISTED} of ${grouped(families.length)}; the certificate has them all.`),
      settings.families && reply.status === "undecided"
        ? note(`There may be more, but ${whyUndecided(reply)}.`)
        : undefined,
      verdict === "undecided" && !isFurther && row(button("Search further", () => question.amend({ further: true }))),
      verdict === "found" &&
        !settings.families &&
        row(
          button(`List the families with patterns of up to ${max_word} winners`, () =>
            question.amend({ families: true }),
          ),
        ),
    );
    if (hadFocus) tiles.get(cards)?.focus({ preventScroll: true });
    paint();
  }

  const linkOf = () => ({ further: question.settled?.answer.isFurther, ...question.input });
  question.onChange(() => remember("loops", linkOf()));
  const files = [
    certificate("Certificate", "families", async (_, /** @type {{ reply: Reply<Deck> }} */ { reply }) => reply),
    ledger("Ledger", "loop", firstLoop),
  ];
  fill(question.output, heading, detail, takeAway("loops", question, { files, link: linkOf }));
  return {
    open,
    element: stack(
      intro(
        "Which loops exist?",
        "Under the sources’ rule, most endless games shrink to two players. Can every hand stay in for ever? Each square is a deck size, searched here and now.",
      ),
      panel(
        "The atlas",
        row(h("label", { class: "row" }, "Hands", players), field("Only loops that a fair deal reaches", fair)),
        pair(
          h("div", { class: "atlas", role: "group", "aria-label": "Deck sizes" }, ...tiles.values()),
          stack(question.output, question.status),
        ),
        h("div", { class: "sweep" }, sweep.status),
      ),
    ),
  };
}

/** @param {{ reply: Reply<Deck> }} found */
function firstLoop({ reply }) {
  const [family] = reply.answer.families;
  if (!family) throw new Refusal("No loop is shown, so there is no ledger.");
  return { source: { position: written(family.state) } };
}

/** @param {Family[]} families */
function familyTable(families) {
  const play = (/** @type {string} */ label, /** @type {Hands} */ hands) =>
    h("a", { href: linkTo("table", { position: written(hands) }) }, label);
  const rows = families
    .slice(0, MAX_LISTED)
    .map(({ word, sizes, period, state, deal }) => [
      h("span", { class: "digits" }, word),
      sizes.join(", "),
      grouped(period),
      row(play("The loop", state), deal && play("Its fair deal", deal)),
    ]);
  return table("Families of loops", ["Winners (A is player 1)", "Hands", "Period", "Play"], rows);
}
