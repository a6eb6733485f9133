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
import { linkTo, remember, same } from "../link.js";
import { counted, grouped } from "../numbers.js";
import { Question } from "../question.js";
import { sourceOf } from "../source.js";
import { Refusal, whyUndecided } from "../wording.js";
import { atlasOf, GAMES, gameOf, glance, known, SIZES, search } from "./loops/search.js";

/** @typedef {import("./loops/search.js").Square} Square */

const MAX_LISTED = 100;
const VERDICTS = /** @type {const} */ ({
  found: { tone: "good", tile: "loop", word: "Found" },
  none: { tone: "bad", tile: "none", word: "None" },
  undecided: { tone: "open", tile: "?", word: "Undecided" },
});

/** @type {() => View} */
export function loopsView() {
  const question = new Question({ doing: "Searching", work: search, show });
  /** @type {Question<import("./loops/search.js").Atlas, undefined>} */
  const sweep = new Question({
    doing: "Searching each deck",
    async work(atlas, ask, { soFar }) {
      for (const cards of atlas.sizes) {
        await glance(ask, atlas, cards);
        soFar(undefined);
      }
      return undefined;
    },
    show: paint,
  });
  const rechoose = () => choose(Number(question.input?.cards ?? 12));
  const game = select(
    Object.keys(GAMES).map((name) => [name]),
    { onchange: rechoose },
  );
  const players = select(
    ["2", "3", "4", "5", "6"].map((count) => [count]),
    { onchange: rechoose },
  );
  const hands = h("label", { class: "row" }, "Hands", players);
  const fair = checkbox({ onchange: rechoose });
  const tiles = new Map(SIZES.map((cards) => [cards, button("", () => choose(cards).then(bringIntoView))]));
  const [heading, detail] = [h("h3"), stack()];
  const bringIntoView = () => detail.firstElementChild?.scrollIntoView({ block: "nearest" });

  /** Opens the square of `cards` in the atlas that the controls name, or the next square that it has. */
  function choose(/** @type {number} */ cards) {
    const rule = GAMES[game.value] ?? {};
    const settings = { ...rule, players: same(rule, {}) && players.value, fair: fair.checked };
    return open({ ...settings, cards: atlasOf(settings).sizes.find((size) => size >= cards) });
  }

  /** @param {Settings} settings */
  function open(settings) {
    game.value = gameOf(settings) ?? "";
    players.value = String(settings.players || 3);
    fair.checked = Boolean(settings.fair);
    const asked = question.ask(settings);
    // A link that names no atlas gets its refusal from the question above.
    const atlas = game.value && players.value ? atlasOf(settings) : undefined;
    hands.hidden = !atlas?.isDefault;
    if (!atlas) sweep.clear();
    else if (sweep.input?.key !== atlas.key) sweep.ask(atlas);
    paint();
    return asked;
  }

  function paint() {
    const atlas = sweep.input;
    for (const [cards, tile] of tiles) {
      const verdict = atlas && known(atlas, cards)?.reply.answer.verdict;
      const look = verdict ? VERDICTS[verdict] : { tone: "", tile: "…" };
      // A tile that is redrawn under a finger would lose its tap.
      if (tile.textContent !== `${cards} ${look.tile}`) fill(tile, h("b", {}, String(cards)), " ", look.tile);
      tile.className = look.tone;
      tile.hidden = !atlas?.sizes.includes(cards);
      tile.ariaPressed = String(String(cards) === String(question.input?.cards || 12));
    }
  }

  /** @type {(square: Square, settings: Settings) => void} */
  function show({ atlas, reply, max_word, isFurther }, settings) {
    const { cards, verdict, families, words_covered } = reply.answer;
    const { players, fair } = atlas.request;
    const loop = `loop that keeps ${players} players in the game${fair ? " and that a fair deal reaches" : ""}`;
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
      families.length > 0 && familyTable(families, atlas.rule),
      families.length > MAX_LISTED &&
        note(`The first ${MAX_LISTED} of ${grouped(families.length)}; the certificate has them all.`),
      settings.families && reply.status === "undecided"
        ? note(`There may be more, but ${whyUndecided(reply)}.`)
        : undefined,
      verdict === "undecided" && !isFurther && row(button("Search further", () => question.amend({ further: true }))),
      verdict === "found" &&
        atlas.isDefault &&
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
    certificate("Certificate", "families", async (_, /** @type {Square} */ { reply }) => reply),
    ledger("Ledger", "loop", firstLoop),
  ];
  fill(question.output, heading, detail, takeAway("loops", question, { files, link: linkOf }));
  return {
    open,
    element: stack(
      intro(
        "Which loops exist?",
        "Can every player stay in for ever? It depends on the rule and the deck. Each square is a deck size, searched here and now.",
      ),
      panel(
        "Decks, by size",
        row(h("label", { class: "row" }, "Game", game), hands, field("Only loops that a fair deal reaches", fair)),
        pair(
          h("div", { class: "atlas", role: "group", "aria-label": "Deck sizes" }, ...tiles.values()),
          stack(question.output, question.status),
        ),
        h("div", { class: "sweep" }, sweep.status),
      ),
    ),
  };
}

/** @param {Square} square */
function firstLoop({ atlas, reply }) {
  const [family] = reply.answer.families;
  if (!family) throw new Refusal("No loop is shown, so there is no ledger.");
  return { source: sourceOf({ ...atlas.rule, position: written(family.state) }) };
}

/** @type {(families: Family[], rule: Settings) => HTMLElement} */
function familyTable(families, rule) {
  const play = (/** @type {string} */ label, /** @type {Hands} */ hands) =>
    h("a", { href: linkTo("table", { ...rule, position: written(hands) }) }, label);
  const rows = families
    .slice(0, MAX_LISTED)
    .map(({ word, sizes, period, state, deal }) => [
      h("span", { class: "digits" }, word),
      sizes.join(", "),
      grouped(period),
      row(play("The loop", state), deal && play("Its fair deal", deal)),
    ]);
  return table(
    "Families of loops, each with one pattern of winners",
    [`Winners (A is player 1${rule.rule ? ", = is a tie" : ""})`, "Hands", "Turns", "Play"],
    rows,
  );
}
