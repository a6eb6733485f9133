// The Table: one game to watch, step through, predict and forgive.

import { chips, written } from "../cards.js";
import { SizesChart } from "../chart.js";
import { button, checkbox, fill, h, intro, panel, row, select, tick } from "../dom.js";
import { gameFiles, takeAway } from "../downloads.js";
import { Felt, playerName } from "../felt.js";
import { Game } from "../game.js";
import { go, linkTo, remember } from "../link.js";
import { counted, grouped, least, MAX_WHOLE, most, whole } from "../numbers.js";
import { Playback } from "../playback.js";
import { defaultTo, GAMES, sourceOf, sourcePicker, startOf } from "../source.js";
import { Task } from "../task.js";
import { account, Log } from "./table-log.js";
import { Predictions } from "./table-predict.js";

const POLICIES = [
  ["", "Ask me"],
  ["hold", "Always hold"],
  ["forgive", "Always forgive"],
];

/**
 * The position that the reader last saw here.
 * @type {{ start?: import("../link.js").Settings, turn: bigint }}
 */
export const onTable = { turn: 0n };

/** @type {View} */
export function tableView(link, life) {
  defaultTo(link, { example: "loop-520" });
  const task = new Task(life);
  const picker = sourcePicker(link, GAMES, (start) => go(linkTo("table", start)), { sealed: true });
  const [felt, chart, playback] = [new Felt(), new SizesChart(), new Playback(show, life)];
  const log = new Log(life, () => playback.go());
  const predictions = new Predictions(() => playback.step(1n));
  const [story, fate, books, repeat] = [
    h("p", { class: "story" }),
    h("p"),
    h("div", { class: "stack" }),
    h("div", { class: "repeat" }),
  ];
  const [rule, toPast] = [h("span", { class: "note" }), h("a", {}, "Where could this turn have come from?")];
  const hide = checkbox(link.has("hidden"), { onchange: () => change({ hidden: hide.checked }) });
  const policy = select(POLICIES, link.get("repeats"), { onchange: () => decide(policy.value) });
  /** @type {Game} */
  let game;

  function change(/** @type {import("../link.js").Settings} */ settings) {
    remember("table", link, settings);
    return playback.go();
  }

  function request() {
    const times = whole(link.get("forgiven"), "“forgiven”");
    const forgiveness = policy.value === "forgive" ? { forgive: true } : { forgive_at_most: times };
    return { source: sourceOf(link), forgiveness };
  }

  /** Plays the link's game, and shows the link's turn of it. */
  const load = (duration = 0) =>
    task.run("Playing the game", async (ask) => {
      const { source, forgiveness } = request();
      game = await Game.open(ask, source, forgiveness);
      Object.assign(playback, { last: game.last, end: game.end });
      chart.span = -1n;
      body.hidden = false;
      await playback.jump(whole(link.get("turn"), "The turn") ?? 0n, duration);
    });

  /** Sets what happens at repeats. Those already forgiven stay so, and `more` further ones are. */
  async function decide(/** @type {string} */ repeats, more = 0) {
    const forgiven = game.pardons.filter(({ turn }) => turn <= playback.turn).length + more;
    // A later lap has the same hands as the first repeat, which is where forgiveness happens.
    const turn = more || repeats === "forgive" ? least(playback.turn, game.end) : playback.turn;
    policy.value = repeats;
    remember("table", link, { repeats, forgiven: forgiven > 0 && forgiven, turn });
    if (repeat.contains(document.activeElement)) playback.focus();
    await load(700);
  }

  playback.pauseAfter = (turn) => {
    if (game.fate.outcome !== "loop") return game.end;
    if (policy.value === "hold") return MAX_WHOLE;
    const period = BigInt(game.fate.period);
    return turn < game.end ? game.end : turn + period - ((turn - game.end) % period);
  };

  /** @type {(ask: Ask, turn: bigint, duration: number) => Promise<void>} */
  async function show(ask, turn, duration) {
    const { frame, trick, earlier } = await game.upTo(ask, turn);
    const isOver = turn >= game.end;
    const sealed = link.has("sealed") && !isOver;
    // While the end is a secret, and past the first lap, the axis grows by doubling.
    let span = sealed ? 50n : most(1n, game.end);
    while (span < turn + (sealed ? 10n : 0n) && span < MAX_WHOLE) span = least(span * 2n, MAX_WHOLE);
    if (span !== chart.span || sealed !== link.has("sealed")) await chart.draw(ask, game, span, sealed);
    const lap = game.fate.outcome === "loop" && BigInt(game.fate.period);
    const isRepeat = lap && isOver && (turn - game.end) % lap === 0n && !playback.playing;
    const twin = isRepeat && (await ask("turns", { ...game.request, from: turn - lap, count: 1 })).answer[0];

    remember("table", link, { turn: turn > 0n && turn, sealed });
    const outside = { marker: game.fate.marker, escrow: frame.escrow };
    felt.element.hidden = Boolean(twin);
    felt.show({ state: frame.state, trick, hidden: hide.checked, outside }, duration);
    fill(repeat, ...(twin ? repeatPanel(twin, frame) : []));
    story.ariaLive = playback.playing ? "off" : "polite";
    fill(story, ...narrate(frame, trick));
    fill(rule, ruleOf(game.fate));
    fill(fate, sealed ? "The end is a secret until you get there." : String(game));
    fill(books, ...account(frame.account));
    playback.span = span;
    chart.moveTo(turn);
    log.show(earlier, game.pardons);
    predictions.show(frame, game.fate, sealed);
    // After forgiveness the hands no longer come from the deal by play alone.
    const start = frame.escrow.length
      ? { position: written(frame.state), "low-wins": game.fate.low_wins }
      : { ...startOf(link), after: BigInt(sourceOf(link).after ?? 0) + turn };
    Object.assign(onTable, { start, turn });
    toPast.href = linkTo("past", start);
  }

  /** @type {(frame: Frame, trick?: Trick | null) => Child[]} */
  function narrate(frame, trick) {
    const pardon = game.pardons.find(({ turn }) => turn === frame.turn);
    const collects = frame.escrow.length ? ", and collects the escrow" : "";
    const survivor = game.fate.outcome === "finish" && !frame.next && `Player ${game.fate.winner} wins${collects}.`;
    const label = log.label(frame.turn);
    return [
      h("b", {}, `Turn ${grouped(frame.turn)}${label ? ` (${label})` : ""}`),
      ...(trick
        ? [playerName(trick.winner), " takes ", ...chips(trick.packet)]
        : [!survivor && "The cards at the left are played first."]),
      ...(pardon ? [h("b", {}, " Forgiven:"), ...chips(pardon.given_up), " go to escrow."] : []),
      survivor && h("b", {}, ` ${survivor}`),
    ];
  }

  /** @type {(before: Frame, now: Frame) => Child[]} */
  function repeatPanel(before, now) {
    const side = (/** @type {Frame} */ { turn, state }) =>
      h("div", {}, h("h3", {}, `Turn ${grouped(turn)}`), new Felt({ small: true }).show({ state }).element);
    const hold = async (/** @type {string} */ repeats) => {
      await decide(repeats);
      playback.play();
    };
    const period = counted(BigInt(now.turn) - BigInt(before.turn), "turn");
    return [
      panel(
        "The same hands again",
        h(
          "p",
          {},
          `Every card is where it was ${period} ago, so left alone this goes on for ever. Hold, and it does. Forgive, and each live hand gives its front card to the escrow.`,
        ),
        row(
          button("Forgive once", () => decide("", 1), { class: "primary" }),
          button("Always forgive", () => decide("forgive")),
          button("Hold once", () => hold("")),
          button("Always hold", () => hold("hold")),
        ),
        h("div", { class: "pair" }, side(before), side(now)),
      ),
    ];
  }

  const body = h(
    "div",
    { class: "stack", hidden: true },
    playback.element,
    story,
    felt.element,
    repeat,
    h(
      "div",
      { class: "row spread" },
      rule,
      row(tick("Hide the hands", hide), h("label", { class: "row" }, "At a repeat", policy)),
    ),
    predictions.element,
    panel("Hand sizes", fate, chart.element),
    h("div", { class: "pair" }, panel("Log", log.element), panel("Account", books, h("p", {}, toPast))),
    takeAway("table", life, gameFiles(request)),
  );
  load().then((dealt) => dealt || picker.open());
  return [
    intro(
      "Will this game ever end?",
      "The highest front card takes the turn. Nobody chooses anything, so the deal decides it all: one player takes every card, or the hands repeat for ever.",
    ),
    picker.element,
    task.element,
    body,
  ];
}

/** @param {Play} play */
function ruleOf({ low_wins, start }) {
  const order = typeof start.flat()[0] === "string" ? " The ace is low, and ♠ < ♥ < ♦ < ♣." : "";
  return `The ${low_wins ? "lowest" : "highest"} card wins and goes under first, then the others clockwise.${order}`;
}
