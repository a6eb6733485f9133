// Loops: an atlas of the deck sizes at which every hand can stay live for ever, searched as you watch.

import { written } from "../cards.js";
import { badge, button, checkbox, fill, h, intro, note, panel, row, select, table, tick } from "../dom.js";
import { certificate, ledger, takeAway } from "../downloads.js";
import { go, linkTo, remember } from "../link.js";
import { counted, grouped, sentence } from "../numbers.js";
import { Task } from "../task.js";
import { surveyPanel } from "./survey.js";

const SIZES = Array.from({ length: 48 }, (_, index) => index + 5);
/** The nodes for a first look at each size: more settles more of the atlas, and fills it more slowly. */
const GLANCE = 1_500_000;
/** The longest word of winners in a list of families, for each player. Each further one costs several times more. */
const WORD_LENGTH_EACH = 3;
const MAX_LISTED = 100;
const VERDICTS = /** @type {const} */ ({
  found: ["good", "loop"],
  none: ["bad", "none"],
  undecided: ["open", "undecided"],
});

/**
 * What has been searched since the page opened.
 * @type {Map<string, Reply<Deck>>}
 */
const searched = new Map();

/** @type {View} */
export function loopsView(link, life) {
  const [sweep, search] = [new Task(life), new Task(life)];
  const rebuild = () => go(linkTo("loops", link, { players: players.value, fair: fair.checked }));
  const players = select(
    ["2", "3", "4", "5", "6"].map((count) => [count]),
    link.get("players") ?? "3",
    { id: "players", onchange: rebuild },
  );
  const fair = checkbox(link.has("fair"), { id: "fair", onchange: rebuild });
  const question = { players: Number(players.value), fair: fair.checked };
  const tiles = new Map(
    SIZES.filter((cards) => cards >= question.players).map((cards) => [cards, button("", () => choose(cards))]),
  );
  const detail = h("div", { class: "stack" });
  let chosen = SIZES.find((cards) => String(cards) === link.get("cards") && tiles.has(cards)) ?? 12;
  /** @type {Reply<Deck>} */
  let shown;

  const keyOf = (/** @type {number} */ cards) => `${question.players} ${question.fair} ${cards}`;

  function paint(/** @type {number} */ cards) {
    const verdict = searched.get(keyOf(cards))?.answer.verdict;
    const [tone, word] = verdict ? VERDICTS[verdict] : ["", "…"];
    const tile = fill(/** @type {HTMLElement} */ (tiles.get(cards)), h("b", {}, String(cards)), " ", word);
    tile.className = tone;
    tile.ariaPressed = String(cards === chosen);
  }

  /** @type {(ask: Ask, cards: number, budget?: number) => Promise<Reply<Deck>>} */
  async function look(ask, cards, budget) {
    const known = searched.get(keyOf(cards));
    if (known && (budget || known.answer.verdict !== "undecided")) return known;
    let reply = await ask("loops", { ...question, cards }, budget);
    if (budget && reply.answer.verdict === "undecided") {
      // So small a budget can end before the complete search has had its turn.
      const proof = await ask("loops", { ...question, cards, complete: true }, budget);
      if (proof.answer.verdict !== "undecided") reply = proof;
    }
    if (!budget || !searched.has(keyOf(cards))) searched.set(keyOf(cards), reply);
    paint(cards);
    return reply;
  }

  function choose(/** @type {number} */ cards) {
    chosen = cards;
    remember("loops", link, { cards });
    for (const each of tiles.keys()) paint(each);
    search.run("Searching", async (ask) => describe(await look(ask, cards, GLANCE)));
  }

  function describe(/** @type {Reply<Deck>} */ reply) {
    shown = reply;
    const { cards, verdict, families, words_covered } = reply.answer;
    const loop = `loop that keeps ${question.players} hands live${question.fair ? " and that a fair deal reaches" : ""}`;
    const finding = {
      found: `There is a ${loop}.`,
      none: `There is no ${loop}: a complete search ruled out every one.`,
      undecided: `This search found no ${loop}, which proves nothing.${words_covered ? ` It tried every pattern of up to ${words_covered} winners.` : ""}`,
    }[verdict];
    const max_word = Math.max(WORD_LENGTH_EACH * question.players, families[0]?.word.length ?? 0);
    const further = () => search.run("Searching further", async (ask) => describe(await look(ask, cards)));
    const more = () =>
      search.run("Listing families", async (ask) =>
        describe(await ask("loops", { ...question, cards, all: true, max_word })),
      );
    const hadFocus = detail.contains(document.activeElement);
    fill(
      detail,
      h("h3", {}, counted(cards, "card")),
      h("p", { role: "status" }, badge(VERDICTS[verdict][0], sentence(verdict)), ` ${finding}`),
      families.length > 0 && familyTable(families),
      families.length > MAX_LISTED &&
        note(`The first ${MAX_LISTED} of ${grouped(families.length)}; the certificate has them all.`),
      verdict === "undecided" && row(button("Search further", further)),
      verdict === "found" && row(button(`List the families with patterns of up to ${max_word} winners`, more)),
    );
    if (hadFocus) (detail.querySelector("button") ?? tiles.get(cards))?.focus();
  }

  function firstLoop() {
    const [family] = shown.answer.families;
    if (!family) throw new Error("No loop is shown, so there is no ledger.");
    return { source: { position: written(family.state) } };
  }

  choose(chosen);
  sweep.run("Filling the atlas", async (ask) => {
    for (const cards of tiles.keys()) await look(ask, cards, GLANCE);
  });
  return [
    intro(
      "Which loops exist?",
      "Most endless games shrink to two players. Can every hand stay in for ever? Each square is a deck size, searched here and now.",
    ),
    panel(
      "The atlas",
      row(h("label", { class: "row" }, "Hands", players), tick("Only loops that a fair deal reaches", fair)),
      h(
        "div",
        { class: "pair" },
        h(
          "div",
          { class: "stack" },
          h("div", { class: "atlas", role: "group", "aria-label": "Deck sizes" }, ...tiles.values()),
          sweep.element,
        ),
        h("div", { class: "stack" }, detail, search.element),
      ),
    ),
    surveyPanel(link, life),
    takeAway("loops", life, [
      certificate("Certificate", "families", async () => shown),
      ledger("Ledger", "loop", firstLoop),
    ]),
  ];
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
