// Swap: two games that differ by two cards, side by side.

import { chips, short } from "../cards.js";
import { SizesChart } from "../chart.js";
import { button, enable, fill, h, intro, note, pair, panel, row, select, stack } from "../dom.js";
import { gameFiles, takeAway } from "../downloads.js";
import { Felt } from "../felt.js";
import { Game } from "../game.js";
import { only, remember, same } from "../link.js";
import { grouped, least, most, toJson, whole } from "../numbers.js";
import { GAMES, Picker } from "../picker.js";
import { Playback } from "../playback.js";
import { Question } from "../question.js";
import { kindOf, sourceOf, startOf } from "../source.js";
import { ruleOf, taken } from "../story.js";
import { FIRST_GAME, onTable } from "./table.js";

/** @typedef {Awaited<ReturnType<typeof look>>} Look */

const PUBLISHED = { start: { example: "finish-144" }, cards: { a: "KS", b: "10D" } };

/**
 * Plays both games, and looks at the same turn of each.
 * @param {Settings} settings
 * @param {Ask} ask
 * @param {{ before?: { input: Settings, answer: { swap: Swap, games: Game[] } } }} aids
 */
async function look(settings, ask, { before }) {
  const isKnown = before && same(only(before.input, ["a", "b"]), only(settings, ["a", "b"]));
  const { swap, games } = isKnown ? before.answer : await playBoth(settings, ask);
  const end = most(games[0].end, games[1].end);
  const parting = typeof swap.parting === "object" ? BigInt(swap.parting.turn) : undefined;
  const last = most(end, parting ?? 0n);
  const turn = least(whole(settings, "turn") ?? 0n, last);
  const sides = await Promise.all(
    games.map(async (game) => ({
      game,
      sizes: await game.sizes(ask, last),
      ...(await game.upTo(ask, least(turn, game.last))),
    })),
  );
  return { swap, games, parting, last, turn, sides };
}

/** @type {(settings: Settings, ask: Ask) => Promise<{ swap: Swap, games: Game[] }>} */
async function playBoth(settings, ask) {
  const source = sourceOf(settings);
  // Given no cards, the engine picks a pair that changes the game.
  const cards = settings.a && settings.b ? [settings.a, settings.b] : undefined;
  const swap = (await ask("swap", { source, cards })).answer;
  return {
    swap,
    games: await Promise.all([source, { position: toJson(swap.swapped) }].map((each) => Game.open(ask, each))),
  };
}

/** One of the two games. */
class Side {
  chart = new SizesChart();
  #story = h("p", { class: "story" });
  #fate = h("p");

  /**
   * @param {string} title
   * @param {(name: string) => void} onCard
   */
  constructor(title, onCard) {
    this.felt = new Felt({ small: true, onCard });
    this.element = panel(title, this.#fate, this.#story, this.felt.element);
  }

  /** @type {(side: Look["sides"][number], turn: bigint, marked: Name[], duration: number) => void} */
  show({ game, sizes, frame, trick }, turn, marked, duration) {
    this.felt.show({ state: frame.state, piles: frame.piles, trick, marked }, turn > game.last ? 0 : duration);
    this.chart.show(game, sizes, turn);
    fill(this.#fate, String(game));
    fill(this.#story, h("b", {}, `Turn ${grouped(frame.turn)}`), " ", ...(trick ? taken(trick) : []));
  }
}

/** @type {() => View} */
export function swapView() {
  /** @type {Question<Settings, Look>} */
  const question = new Question({
    doing: "Playing both games",
    work: look,
    show,
    control: (key) => (question.settled ? playback.control(key) : picker.control(key)),
  });
  const picker = new Picker(GAMES, open, {});
  const playback = new Playback((turn) => question.amend({ turn: turn !== 0n && turn }));
  const sides = [new Side("Game A, as dealt", pick), new Side("Game B, with the two cards swapped", pick)];
  /** @type {HTMLSelectElement[]} */
  const lists = [0, 1].map(() => select([], { onchange: () => choose(lists[0].value, lists[1].value) }));
  const [difference, rule] = [h("p", { role: "status" }), note()];
  const toDifference = button("Run to the first difference", () => runTo("parting"), { class: "primary" });
  /** @type {string | undefined} the first card of a new pair */
  let picked;
  /** The Table's deal when this view last opened a game. */
  let followed = /** @type {Settings} */ (FIRST_GAME);

  /** @param {Settings} settings */
  function open(settings) {
    playback.pause();
    picker.show(settings);
    [picked, followed] = [undefined, onTable.start];
    return question.ask(same(startOf(settings), PUBLISHED.start) ? { ...PUBLISHED.cards, ...settings } : settings);
  }

  /** Takes up a deal that the reader has chosen at the Table since, and says whether there was one. */
  const follow = () => !same(followed, onTable.start) && open(onTable.start);

  function runTo(/** @type {"parting" | "last"} */ place) {
    const turn = question.settled?.answer[place];
    if (turn !== undefined) playback.jump(turn);
  }

  function pick(/** @type {string} */ name) {
    if (picked && picked !== name) return choose(picked, name);
    picked = picked ? undefined : name;
    playback.pause();
    return question.amend({});
  }

  /** @type {(a: string, b: string) => unknown} */
  function choose(a, b) {
    picked = undefined;
    playback.pause();
    return question.amend({ a, b, turn: false });
  }

  /** @param {Look} look */
  function show({ swap, games, parting, last, turn, sides: seen }) {
    const [a, b] = swap.cards;
    const duration = playback.flightTo(turn);
    for (const [index, side] of sides.entries()) side.show(seen[index], turn, picked ? [picked] : swap.cards, duration);
    const stop = [parting ?? 0n, ...games.map(({ end }) => end)].filter((each) => each > turn).reduce(least, last);
    playback.show({ turn, last, end: last, span: last, stop });
    for (const [index, list] of lists.entries()) {
      const other = swap.cards[1 - index];
      // Playing must not rebuild a list that the reader has open.
      if (list.dataset.of !== String([other, swap.deck])) {
        fill(
          list,
          ...swap.deck.map((name) => h("option", { value: String(name), disabled: name === other }, short(name))),
        );
        list.dataset.of = String([other, swap.deck]);
      }
      list.value = String(swap.cards[index]);
    }
    enable(toDifference, parting !== undefined);
    const finding = {
      never: "every turn goes to the same player in both games.",
      undecided: "the games agree for as long as the page can play them.",
    }[String(swap.parting)];
    const parts = `the games first part at turn ${grouped(parting ?? 0)}, which they settle differently.`;
    fill(difference, "Swap ", ...chips([a]), "with ", ...chips([b]), "and ", finding ?? parts);
    fill(rule, ruleOf(games[0].fate));
  }

  question.onChange((settings) => remember("swap", settings));
  fill(
    question.output,
    row(
      h("label", { class: "row" }, "Swap", lists[0]),
      h("label", { class: "row" }, "with", lists[1]),
      note("Or pick any two cards below."),
    ),
    difference,
    row(
      toDifference,
      button("Run to the end", () => runTo("last")),
    ),
    playback.element,
    pair(...sides.map(({ element }) => element)),
    rule,
    pair(panel("Hand sizes in A", sides[0].chart.element), panel("Hand sizes in B", sides[1].chart.element)),
    takeAway("swap", question, {
      files: [
        ...gameFiles((/** @type {Look} */ { games }) => games[0].request, " A"),
        ...gameFiles((/** @type {Look} */ { games }) => games[1].request, " B"),
      ],
    }),
  );
  return {
    open: (settings) => (kindOf(settings) ? open(settings) : follow() || open({ ...PUBLISHED.start, ...settings })),
    resume: follow,
    element: stack(
      intro(
        "Two cards change everything",
        "The same deal, with two cards exchanged. Watch the two games agree, then differ, and see how each one ends.",
      ),
      picker.element,
      question.status,
      question.output,
    ),
  };
}
