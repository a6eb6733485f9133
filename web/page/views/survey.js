// Survey: many shuffled deals under one rule. How long is a game, how many wars, does it end, and what are aces worth?

import { barList, histogram } from "../chart.js";
import { Controls } from "../controls.js";
import { details, figure, fill, form, h, intro, note, pair, panel, stack } from "../dom.js";
import { pdf, takeAway } from "../downloads.js";
import { linkTo, only, remember } from "../link.js";
import { counted, grouped, percent, whole } from "../numbers.js";
import { Question } from "../question.js";
import { gameField, optionFields } from "../rule.js";
import { dealingOf, RULE_KEYS } from "../source.js";
import { ruleOf } from "../story.js";
import { whyUndecided } from "../wording.js";

const FIRST_SURVEY = { rule: "classic" };
/** Enough for shares to within a point, and quick on a phone. */
const DEALS = 20_000;
const DEALING_KEYS = ["cards", "suits", "players", "seed", ...RULE_KEYS];
/** More periods than this would bury the common ones. */
const MAX_PERIODS = 16;
/** A share of fewer deals than this is too rough for a headline. */
const FEWEST_DEALS = 50;
const TOP_CARDS = /** @type {Record<string, string>} */ ({ A: "ace", K: "king" });

/** @type {(settings: Settings, ask: Ask) => Promise<Reply<Survey>>} */
const survey = async (settings, ask) =>
  ask("survey", {
    deals: whole(settings, "deals") ?? DEALS,
    dealing: dealingOf(only(settings, DEALING_KEYS)),
    forgiveness: { forgive: Boolean(settings.forgive) },
  });

/** @type {() => View} */
export function surveyView() {
  const controls = new Controls();
  const result = stack();
  const question = new Question({
    doing: "Playing the deals",
    work: survey,
    show: (reply, settings) => fill(result, ...describe(reply, settings)),
    control: (key) => controls.find(key),
  });
  // The number of deals is always in the link, since a link with no keys opens the first survey.
  const run = () => question.ask({ ...controls.settings, deals: controls.settings.deals || DEALS });
  const options = [
    ...optionFields(controls),
    controls.tick("forgive"),
    controls.number("cards"),
    controls.number("suits"),
    controls.number("seed", { placeholder: "0" }),
  ];
  const optionKeys = Object.keys(controls.settings);
  const more = details("House rules, and other decks", h("div", { class: "fields" }, ...options));
  const inputs = form(
    run,
    h(
      "div",
      { class: "fields" },
      gameField(controls),
      controls.choice("players", [["", "usual"], ["2"], ["3"], ["4"], ["5"], ["6"]]),
      controls.number("deals", { placeholder: grouped(DEALS) }),
      h("button", { class: "primary" }, "Play them"),
    ),
    more,
  );
  // Figures that stayed under changed inputs would be read as theirs.
  inputs.oninput = () => question.clear();

  question.onChange((settings) => remember("survey", settings));
  const guide = pdf("Guide", "guide", () => ({
    source: { dealing: dealingOf(only(question.settled?.input ?? {}, DEALING_KEYS)) },
  }));
  fill(question.output, result, takeAway("survey", question, { sheets: [guide] }));
  return {
    open(settings) {
      controls.set(Object.keys(settings).length ? settings : FIRST_SURVEY);
      more.open = Object.keys(only(settings, optionKeys)).length > 0;
      run();
    },
    element: stack(
      intro(
        "How long is a game of War?",
        "Choose the rules that your family plays by, and the page plays thousands of shuffled deals.",
      ),
      inputs,
      question.status,
      question.output,
    ),
  };
}

/** @type {(reply: Reply<Survey>, settings: Settings) => Child[]} */
function describe(reply, settings) {
  const { answer } = reply;
  const { played, deals, sizes, longest } = answer;
  const dealt = `${counted(played, "deal")} of ${counted(
    sizes.reduce((sum, size) => sum + size),
    "card",
  )} to ${sizes.length} players`;
  const series = { seed: 0, ...only(settings, DEALING_KEYS), repeats: settings.forgive && "forgive" };
  const watch =
    longest &&
    h(
      "a",
      { href: linkTo("table", { ...series, index: longest.index }) },
      `Watch the longest game that was won, of ${counted(longest.turns, "turn")}.`,
    );
  return [
    h(
      "p",
      { role: "status" },
      h("b", {}, `Sampled from ${dealt}${settings.forgive ? ", forgiving every repeat" : ""}.`),
      played !== deals && ` You asked for ${grouped(deals)}, but ${whyUndecided(reply)}.`,
    ),
    played !== "0" &&
      h("div", { class: "answers" }, howLong(answer), howManyWars(answer), doesItEnd(answer), topCardsWorth(answer)),
    note(ruleOf(answer)),
    played !== "0" &&
      pair(
        panel("The length of a game", ...lengths(answer), h("p", {}, watch)),
        stack(winsByTopCards(answer), periods(answer)),
      ),
  ];
}

/** @param {Survey} survey */
function howLong({ turns }) {
  if (!turns) return panel("How long?", figure("—", "None of these deals finished."));
  const long = turns.quantiles.find(({ share }) => share === 0.9)?.turns ?? turns.most;
  return panel(
    "How long?",
    figure(counted(turns.median, "turn"), "Half of the games that finish are shorter."),
    note(`One in ten takes over ${grouped(long)}. The mean is ${grouped(Math.round(turns.mean))}.`),
  );
}

/** @param {Survey} survey */
function howManyWars({ wars, rule }) {
  if (rule.war === null) return panel("How many wars?", figure("None", "Under this rule, cards never tie."));
  if (!wars) return panel("How many wars?", figure("—", "None of these deals ended."));
  return panel(
    "How many wars?",
    figure(`${wars.mean.toFixed(1)} wars`, "The mean, in the games that end."),
    note(`The most was ${grouped(wars.most)}.`),
  );
}

/** @param {Survey} survey */
function doesItEnd({ finish_share: { share, low, high }, finish, loop, draw, played }) {
  const open = BigInt(played) - BigInt(finish) - BigInt(loop) - BigInt(draw);
  const others = [
    loop !== "0" && `${counted(loop, "deal")} went into a loop.`,
    draw !== "0" && `${grouped(draw)} ended in a draw.`,
    open > 0n && `${grouped(open)} went on too long to tell.`,
  ].filter(Boolean);
  const range = percent(low) === percent(high) ? percent(low) : `${percent(low)} to ${percent(high)}`;
  return panel(
    "Does it end?",
    figure(percent(share), `${counted(finish, "deal")} had a winner.`),
    note(`${others.join(" ")} Of all deals, ${range} have a winner, with 95% confidence.`),
  );
}

/** @type {(survey: Survey, count: number) => string} "2 aces" */
const topCards = ({ top_card }, count) => counted(count, TOP_CARDS[String(top_card)] ?? "top card");

/** @param {Survey} survey */
function topCardsWorth(survey) {
  const seen = survey.by_top_cards.filter(({ deals }) => Number(deals) >= FEWEST_DEALS);
  if (!seen.length) return undefined;
  const [fewest, most] = [seen[0], seen[seen.length - 1]];
  return panel(
    `What are ${topCards(survey, 2).slice(2)} worth?`,
    figure(percent(most.share), `Player 1’s wins when dealt ${topCards(survey, most.cards)}.`),
    fewest !== most && note(`With ${fewest.cards || "none"}, it is ${percent(fewest.share)}.`),
  );
}

/** @param {Survey} survey */
function winsByTopCards(survey) {
  const bars = survey.by_top_cards
    .filter(({ deals }) => deals !== "0")
    .map(({ cards, deals, share }) => ({ label: topCards(survey, cards), share, note: `of ${grouped(deals)}` }));
  return panel("How often player 1 wins", barList(bars, 1));
}

/** @type {(survey: Survey) => Child[]} */
function lengths({ histogram: bins, played, turns }) {
  if (!bins.length) return [];
  const widthOf = (/** @type {Survey["histogram"][number]} */ { from, to }) => Number(to) - Number(from) + 1;
  const shares = (/** @type {Survey["histogram"][number]} */ { finish, loop, draw }) =>
    [finish, loop, draw].map((deals) => Number(deals) / Number(played));
  const width = widthOf(bins[0]);
  // The last bin may hold the whole tail. Drawn like the others, it would be a false peak.
  const tail = bins.find((bin) => widthOf(bin) > width);
  const beyond =
    tail &&
    ` A further ${percent(shares(tail).reduce((sum, share) => sum + share))} take ${grouped(tail.from)} or more.`;
  const bars = bins.filter((bin) => bin !== tail).map((bin) => ({ from: Number(bin.from), shares: shares(bin) }));
  const median = turns ? { at: Number(turns.median), text: "Median finish" } : undefined;
  return [
    note(`The share of deals that end, or enter their loop, in each run of ${counted(width, "turn")}.`, beyond),
    histogram("The share of deals by their length in turns", ["Finish", "Loop", "Draw"], width, bars, median),
  ];
}

/** @param {Survey} survey */
function periods({ periods, loop }) {
  const all = Object.entries(periods).map(([period, deals]) => ({
    label: counted(period, "turn"),
    share: Number(deals) / Number(loop),
  }));
  const commonest = new Set(all.toSorted((a, b) => b.share - a.share).slice(0, MAX_PERIODS));
  const title =
    all.length > MAX_PERIODS
      ? `The ${MAX_PERIODS} commonest of ${grouped(all.length)} lengths of loop`
      : "How many turns the loops take";
  return all.length > 0 && panel(title, barList(all.filter((bar) => commonest.has(bar))));
}
