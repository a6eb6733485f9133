// Swap: two games that differ by two cards, side by side.

import { chips, short } from "../cards.js";
import { SizesChart } from "../chart.js";
import { button, enable, fill, h, intro, note, panel, row, select } from "../dom.js";
import { gameFiles, takeAway } from "../downloads.js";
import { Felt, playerName } from "../felt.js";
import { Game } from "../game.js";
import { go, linkTo, remember } from "../link.js";
import { grouped, least, most, whole } from "../numbers.js";
import { Playback } from "../playback.js";
import { defaultTo, GAMES, sourceOf, sourceOfHands, sourcePicker } from "../source.js";
import { Task } from "../task.js";

/** One of the two games. */
class Side {
  chart = new SizesChart();
  #story = h("p", { class: "story" });
  #fate = h("p");
  #felt;

  /**
   * @param {string} title
   * @param {(name: Name) => void} onPick
   */
  constructor(title, onPick) {
    this.#felt = new Felt({ small: true, onPick });
    this.element = panel(title, this.#fate, this.#story, this.#felt.element);
  }

  /**
   * @param {Ask} ask
   * @param {Game} game
   * @param {bigint} turn
   * @returns {Promise<(marked: Name[], duration: number) => void>} draws it, so that both sides move together
   */
  async prepare(ask, game, turn) {
    const { frame, trick } = await game.upTo(ask, least(turn, game.last));
    return (marked, duration) => {
      this.#felt.show({ state: frame.state, trick, marked }, turn > game.last ? 0 : duration);
      this.chart.moveTo(turn);
      fill(this.#fate, String(game));
      const taken = trick ? [playerName(trick.winner), " takes ", ...chips(trick.packet)] : [];
      fill(this.#story, h("b", {}, `Turn ${grouped(frame.turn)}`), ...taken);
    };
  }
}

/** @type {View} */
export function swapView(link, life) {
  defaultTo(link, { example: "finish-144", a: "KS", b: "10D" });
  const task = new Task(life);
  const picker = sourcePicker(link, GAMES, (start) => go(linkTo("swap", start)), {});
  const playback = new Playback(show, life);
  const sides = [new Side("Game A, as dealt", pick), new Side("Game B, with the two cards swapped", pick)];
  /** @type {HTMLSelectElement[]} */
  const choices = [0, 1].map(() => select([], null, { onchange: () => choose(choices.map(({ value }) => value)) }));
  const difference = h("p", { role: "status" });
  const toDifference = button("Run to the first difference", () => parting && playback.jump(parting, 700), {
    class: "primary",
  });
  /** @type {Game[]} */
  let games = [];
  /** @type {Name[]} the two cards, or the first of a new pair */
  let marked = [];
  /** @type {bigint | undefined} */
  let parting;

  function pick(/** @type {Name} */ name) {
    if (marked.length === 1 && marked[0] !== name) return choose([marked[0], name]);
    marked = [name];
    return playback.jump(playback.turn);
  }

  function choose(/** @type {Name[]} */ [a, b]) {
    remember("swap", link, { a, b, turn: false });
    return load();
  }

  const load = () =>
    task.run("Playing both games", async (ask) => {
      const source = sourceOf(link);
      const one = games[0] ?? (await Game.open(ask, source));
      const deck = one.fate.start.flat();
      const cards = [link.get("a") ?? String(deck[0]), link.get("b") ?? String(deck.at(-1))];
      const { answer } = await ask("swap", { source, cards });
      const both = [one, await Game.open(ask, sourceOfHands(answer.swapped, one.fate))];
      const end = most(both[0].end, both[1].end);
      for (const [index, { chart }] of sides.entries()) await chart.draw(ask, both[index], end);

      games = both;
      marked = deck.filter((name) => cards.some((card) => card.toUpperCase() === String(name)));
      parting = typeof answer.parting === "object" ? BigInt(answer.parting.turn) : undefined;
      choices.forEach((choice, index) => {
        fill(choice, ...deck.map((name) => h("option", { value: String(name) }, short(name))));
        choice.value = cards[index].toUpperCase();
      });
      enable(toDifference, Boolean(parting));
      const same =
        answer.parting === "never"
          ? "every turn goes to the same player in both games."
          : "no difference was found before the budget ended.";
      fill(
        difference,
        "Swap ",
        ...chips(marked.slice(0, 1)),
        "with ",
        ...chips(marked.slice(1)),
        "and ",
        parting ? `the games first part at turn ${grouped(parting)}, which goes to different players.` : same,
      );
      Object.assign(playback, { last: end, end, span: end });
      body.hidden = false;
      await playback.jump(whole(link.get("turn"), "The turn") ?? 0n);
    });

  playback.pauseAfter = (turn) =>
    [parting ?? 0n, ...games.map(({ end }) => end)].filter((stop) => stop > turn).reduce(least, playback.end);

  /** @type {(ask: Ask, turn: bigint, duration: number) => Promise<void>} */
  async function show(ask, turn, duration) {
    const drawings = await Promise.all(sides.map((side, index) => side.prepare(ask, games[index], turn)));
    for (const draw of drawings) draw(marked, duration);
    remember("swap", link, { turn: turn > 0n && turn });
  }

  const body = h(
    "div",
    { class: "stack", hidden: true },
    row(
      h("label", { class: "row" }, "Swap", choices[0]),
      h("label", { class: "row" }, "with", choices[1]),
      toDifference,
      button("Run to their fates", () => playback.jump(playback.end)),
      note("Or click any two cards."),
    ),
    difference,
    playback.element,
    h(
      "div",
      { class: "pair" },
      ...sides.map(({ element }) => element),
      panel("Hand sizes in A", sides[0].chart.element),
      panel("Hand sizes in B", sides[1].chart.element),
    ),
    takeAway("swap", life, [...gameFiles(() => games[0].request, " A"), ...gameFiles(() => games[1].request, " B")]),
  );
  load().then((dealt) => dealt || picker.open());
  return [
    intro(
      "Two cards change everything",
      "The same deck and the same rule, with only two cards exchanged. Watch the games run together, part, and meet their fates.",
    ),
    picker.element,
    task.element,
    body,
  ];
}
