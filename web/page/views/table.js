// The Table: one game to watch, step through, predict and forgive.

import { chips } from "../cards.js";
import { SizesChart } from "../chart.js";
import { button, checkbox, field, fill, h, intro, note, pair, panel, row, select, stack } from "../dom.js";
import { gameFiles, pdf, takeAway } from "../downloads.js";
import { Felt } from "../felt.js";
import { Game } from "../game.js";
import { bookmark, linkTo, remember, same } from "../link.js";
import { grouped, least, MAX_WHOLE, most, whole } from "../numbers.js";
import { GAMES, Picker } from "../picker.js";
import { Playback } from "../playback.js";
import { Question } from "../question.js";
import { kindOf, sourceOf, startOf, startOfHands } from "../source.js";
import { ruleOf, taken } from "../story.js";
import { account } from "./table/account.js";
import { Log } from "./table/log.js";
import { Predictions } from "./table/predictions.js";
import { repeatPanel } from "./table/repeat.js";

/** @typedef {Awaited<ReturnType<typeof look>>} Look */

export const FIRST_GAME = { example: "loop-520" };
const POLICIES = [
  ["", "Ask me"],
  ["hold", "Always hold"],
  ["forgive", "Always forgive"],
];

/** The deal that lies on the Table, for Swap to take up. */
export const onTable = { start: /** @type {Settings} */ (FIRST_GAME) };

/**
 * Plays the game that `settings` name, and looks at their turn of it.
 * @param {Settings} settings
 * @param {Ask} ask
 * @param {{ before?: { input: Settings, answer: { game: Game } } }} aids
 */
async function look(settings, ask, { before }) {
  const gameOf = (/** @type {Settings} */ all) => ({ ...startOf(all), forgiven: all.forgiven, repeats: all.repeats });
  const forgiveness =
    settings.repeats === "forgive" ? { forgive: true } : { forgive_at_most: whole(settings, "forgiven") };
  const isKnown = before && same(gameOf(before.input), gameOf(settings));
  const game = isKnown ? before.answer.game : await Game.open(ask, sourceOf(settings), forgiveness);
  const turn = least(whole(settings, "turn") ?? 0n, game.last);
  const sealed = Boolean(settings.sealed) && turn < game.end;
  // While the end is a secret, and past the first lap, the chart's axis grows by doubling.
  let span = sealed ? 50n : most(1n, game.end);
  while (span < turn && span < MAX_WHOLE) span = least(span * 2n, MAX_WHOLE);
  const [turns, sizes] = await Promise.all([game.upTo(ask, turn), game.sizes(ask, span)]);
  const lap = game.fate.outcome === "loop" && settings.repeats !== "hold" ? BigInt(game.fate.period) : 0n;
  const isRepeat = lap > 0n && turn >= game.end && (turn - game.end) % lap === 0n;
  const twin = isRepeat ? (await ask("turns", { ...game.request, from: turn - lap, count: 1 })).answer[0] : undefined;
  return { game, turn, sealed, sizes, twin, ...turns };
}

/** @type {() => View} */
export function tableView() {
  /** @type {Question<Settings, Look>} */
  const question = new Question({
    doing: "Playing the game",
    work: look,
    show,
    control: (key) => (question.settled ? playback.control(key) : picker.control(key)),
  });
  /** Changes one thing about the game on show. An end that has been seen is a secret no more. */
  const change = (/** @type {Settings} */ changes) =>
    question.amend({ sealed: question.settled?.answer.sealed, ...changes });
  const picker = new Picker(GAMES, (start) => open({ ...start, hidden: hide.checked }), { sealed: true });
  const playback = new Playback((turn) => change({ turn: turn !== 0n && turn }));
  const predictions = new Predictions(() => playback.step(1n));
  const felt = new Felt({ caption: predictions.caption, onSeat: (player) => predictions.guessTurn(player) });
  const [chart, log] = [new SizesChart(), new Log(() => change({}))];
  const hide = checkbox({ onchange: () => change({ hidden: hide.checked }) });
  const policy = select(POLICIES, { onchange: () => decide(policy.value) });
  const repeats = h("label", { class: "row" }, "At a repeat", policy);
  const undo = button("Undo the last forgiveness", unforgive);
  const [story, rule, fate, repeat, books] = [h("p", { class: "story" }), note(), h("p"), stack(), stack()];
  const toPast = h("a", {}, "Where could this turn have come from?");
  /** The latest turn of this deal that has been on show. */
  let furthest = 0n;

  /** @param {Settings} settings */
  function open(settings) {
    playback.pause();
    picker.show(settings);
    predictions.newDeal();
    furthest = 0n;
    return question.ask(settings);
  }

  /** Sets what happens at repeats. Those already forgiven stay so, and `more` further ones are. */
  async function decide(/** @type {string} */ repeats, more = 0) {
    const { game, turn } = (await question.pair()).answer;
    const forgiven = game.pardons.filter((each) => BigInt(each.turn) <= turn).length + more;
    const forgives = more > 0 || repeats === "forgive";
    if (forgives) bookmark();
    if (repeat.contains(document.activeElement)) playback.focus();
    // A later lap has the same hands as the first repeat, which is where forgiveness happens.
    return change({ repeats, forgiven: forgiven > 0 && forgiven, turn: forgives ? least(turn, game.end) : turn });
  }

  async function unforgive() {
    const { game, turn } = (await question.pair()).answer;
    const made = game.pardons.filter((each) => BigInt(each.turn) <= turn);
    playback.focus();
    change({ repeats: false, forgiven: made.length > 1 && made.length - 1, turn: made.at(-1)?.turn });
  }

  const choices = {
    forgive: (/** @type {boolean} */ always) => (always ? decide("forgive") : decide("", 1)),
    hold: async (/** @type {boolean} */ always) => (await decide(always ? "hold" : "")) && playback.play(),
  };

  /** @type {(look: Look, settings: Settings) => void} */
  function show(look, settings) {
    const { game, turn, sealed, sizes, twin, frame, trick, earlier } = look;
    const { state, piles, escrow } = frame;
    onTable.start = startOf(settings);
    hide.checked = Boolean(settings.hidden);
    policy.value = String(settings.repeats || "");
    repeats.hidden = !game.isDefault;
    undo.hidden = !escrow.length;
    felt.element.hidden = Boolean(twin);
    felt.show(
      { state, piles, trick, hasWars: game.fate.rule.war !== null, hidden: hide.checked },
      playback.flightTo(turn),
    );
    fill(repeat, twin && repeatPanel(twin, frame, game.isDefault, choices));
    // The scrubber of a secret game covers only what has been seen.
    furthest = most(furthest, turn);
    const span = sealed ? furthest : most(furthest, game.end);
    playback.show({ turn, last: game.last, end: game.end, span, stop: nextStop(game, turn, policy.value) });
    story.ariaLive = playback.playing ? "off" : "polite";
    fill(story, ...narrate(look, log.label(turn)));
    fill(rule, ruleOf(game.fate));
    fill(fate, sealed ? "The end is a secret until you get there." : String(game));
    chart.show(game, sizes, turn, sealed);
    log.show(earlier, game.pardons);
    fill(books, ...account(frame, game.fate.marker));
    predictions.show(frame, earlier, game.fate, sealed, felt.names);
    // After forgiveness the hands no longer come from the deal by play alone.
    const after = (whole(settings, "after") ?? 0n) + turn;
    toPast.href = linkTo("past", escrow.length ? startOfHands(state, game.fate) : { ...startOf(settings), after });
    toPast.hidden = !game.isDefault;
  }

  question.onChange((settings) => remember("table", settings));
  fill(
    question.output,
    playback.element,
    story,
    felt.element,
    repeat,
    rule,
    row(field("Hide the hands", hide), repeats, undo),
    predictions.element,
    panel("Hand sizes", fate, chart.element),
    pair(panel("Log", log.element), panel("Where every card is", books, h("p", {}, toPast))),
    takeAway("table", question, {
      files: gameFiles(({ game }) => game.request),
      sheets: [
        pdf("This deal", "deal", ({ game }) => ({ source: game.request.source })),
        pdf("Guide", "guide", ({ game }) => ({ source: game.request.source })),
        pdf("Lesson", "worksheet"),
        pdf("Cards", "cards"),
      ],
    }),
  );
  return {
    open: (settings) => open(kindOf(settings) ? settings : { ...FIRST_GAME, ...settings }),
    element: stack(
      intro(
        "Will this game ever end?",
        "Nobody makes a choice in War. One player takes every card, or the hands go round for ever.",
      ),
      picker.element,
      question.status,
      question.output,
    ),
  };
}

/** @type {(game: Game, turn: bigint, policy: string) => bigint} Playing pauses at the end, and at each repeat. */
function nextStop({ fate, end }, turn, policy) {
  if (fate.outcome !== "loop") return end;
  if (policy === "hold") return MAX_WHOLE;
  return turn < end ? end : turn + BigInt(fate.period) - ((turn - end) % BigInt(fate.period));
}

/** @type {(look: Look, label?: string) => Child[]} */
function narrate({ game, turn, frame, trick }, label) {
  const { fate, pardons } = game;
  const pardon = pardons.find((each) => BigInt(each.turn) === turn);
  const collects = frame.escrow.length ? ", and collects the forgiven cards" : "";
  const isOver = turn === game.end;
  return [
    h("b", {}, `Turn ${grouped(turn)}${label ? ` (${label})` : ""}`),
    " ",
    ...(trick ? taken(trick) : [frame.next && "The front cards play first."]),
    ...(pardon ? [h("b", {}, " Forgiven: "), ...chips(pardon.given_up), "leave play."] : []),
    isOver && fate.outcome === "finish" && h("b", {}, ` Player ${fate.winner} wins${collects}.`),
    isOver && fate.outcome === "draw" && h("b", {}, " The game is a draw."),
  ];
}
