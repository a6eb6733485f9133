// Past: a present, the legal pasts around it, and the bits and filters that pick the true one.

import { chips } from "../cards.js";
import { button, checkbox, details, enable, field, fill, h, input, intro, note, panel, row, stack } from "../dom.js";
import { certificate, ledger, pdf, takeAway } from "../downloads.js";
import { Felt, playerName } from "../felt.js";
import { remember } from "../link.js";
import { counted, grouped, least, whole } from "../numbers.js";
import { Picker } from "../picker.js";
import { Playback } from "../playback.js";
import { Question } from "../question.js";
import { kindOf, sourceOf, sourceOfHands } from "../source.js";
import { LABELS, Refusal, reworded } from "../wording.js";
import { Candidate, verdict } from "./past/candidate.js";
import { search, when } from "./past/search.js";

/** @typedef {Awaited<ReturnType<typeof look>>} Look */

/** How long a past lies on the table before its turn is replayed, and how long that takes, in milliseconds. */
const REPLAY_MS = [700, 1500];
/** More missing cards than this are counted, not named. */
const MAX_NAMED = 6;

/** @type {import("../picker.js").Presets} */
const PRESENTS = {
  "Without wars": {
    "Turn 85 of a game": { example: "turn-85" },
    "A position that no deal reaches": { example: "witness" },
    ...Object.fromEntries(
      [32, 35, 41, 50, 53].map((turn) => [
        `Turn ${turn}, whose four pasts are all reached`,
        { example: `turn-${turn}` },
      ]),
    ),
    "Four players at turn 12": { seed: 1, cards: 52, players: 4, after: 12 },
  },
};

/**
 * Finds the present that `settings` name. If its deal is known, `turn` goes back to an earlier present.
 * @param {Settings} settings
 * @param {Ask} ask
 * @param {{ before?: { answer: { origin: Pasts, now: Pasts } } }} aids
 */
async function look(settings, ask, { before }) {
  const origin = before?.answer.origin ?? (await ask("pasts", { source: sourceOf(settings) })).answer;
  const end = BigInt(origin.turn ?? 0);
  const turn = least(whole(settings, "turn") ?? end, end);
  const source = origin.deal ? { ...sourceOfHands(origin.deal, origin), after: turn } : sourceOf(settings);
  const known = [before?.answer.now, origin].find((each) => each && BigInt(each.turn ?? 0) === turn);
  const now = known ?? (await ask("pasts", { source })).answer;
  const truth = now.pasts.find((past) => past.is_true)?.bits ?? "";
  const revealed = truth.slice(0, Number(whole(settings, "bits") ?? 0));
  return { origin, now, source, turn, end, truth, revealed, age: origin.deal ? turn : whole(settings, "at") };
}

/** @type {() => View} */
export function pastView() {
  /** @type {Question<Settings, Look>} */
  const question = new Question({
    doing: "Undoing a turn",
    work: look,
    show,
    control: (key) => (question.settled ? (key === "at" ? claimed : playback.control(key)) : picker.control(key)),
  });
  /** @type {Question<import("./past/search.js").Sought, import("./past/search.js").Found>} */
  const searching = new Question({ doing: "Searching the past", work: search, show: judge });
  /** @type {Question<Pasts, Answers["history-encode"]>} */
  const coding = new Question({
    doing: "Encoding",
    work: async (now, ask) =>
      (await ask("history-encode", { source: sourceOfHands(now.deal ?? [], now), turns: BigInt(now.turn ?? 0) }))
        .answer,
    show: (code, now) => fill(coding.output, ...historyAsBits(code, now)),
  });
  const picker = new Picker(PRESENTS, open);
  const playback = new Playback((turn) => question.amend({ turn: turn !== question.settled?.answer.end && turn }));
  const felt = new Felt({ small: true });
  const [summary, bits, caption, deck] = [stack(), h("span", { class: "bits" }), h("p"), h("p")];
  summary.role = "status";
  // The turn tells nothing unless the game began with a fair deal.
  const fair = checkbox({ onchange: () => question.amend({ fair: fair.checked, timed: false }) });
  const timed = checkbox({
    onchange: () => question.amend({ fair: fair.checked || timed.checked, timed: timed.checked }),
  });
  const claimed = input({ inputmode: "numeric", onchange: () => question.amend({ at: claimed.value, fair: true }) });
  const [timedField, claimedField] = [field("Its turn is known", timed), field(LABELS.at, claimed)];
  const reveal = button(
    "Reveal a bit",
    () => question.amend({ bits: (question.settled?.answer.revealed.length ?? 0) + 1 }),
    { class: "primary" },
  );
  const secret = row(
    h("span", {}, "True past"),
    bits,
    reveal,
    button("Hide", () => question.amend({ bits: false })),
  );
  const history = details("The whole history as bits", coding.status, coding.output);
  history.ontoggle = encode;
  const present = panel(
    "The present",
    deck,
    summary,
    secret,
    h("div", {}, field("It began with a fair deal", fair), timedField, claimedField),
    searching.status,
    caption,
    felt.element,
    details(
      "How pasts are ruled out",
      stack(...REASONS.map(([term, meaning]) => note(h("b", {}, term), ` ${meaning}`))),
    ),
    history,
  );
  present.classList.add("present");
  const ring = h("div", { class: "ring" }, present);
  /** @type {{ now?: Pasts, candidates: Candidate[] }} */
  let drawn = { candidates: [] };
  let replaying = 0;

  /** @param {Settings} settings */
  function open(settings) {
    playback.pause();
    picker.show(settings);
    searching.clear();
    return question.ask(settings);
  }

  /** @type {(look: Look, settings: Settings) => void} */
  function show({ now, source, turn, end, truth, revealed, age }, settings) {
    if (now !== drawn.now) draw(now);
    playback.show({ turn, last: end, end, span: end, stop: end });
    playback.element.hidden = history.hidden = timedField.hidden = !now.deal;
    claimedField.hidden = Boolean(now.deal);
    [fair.checked, timed.checked] = [Boolean(settings.fair || settings.timed), Boolean(settings.timed)];
    claimed.value = String(settings.at || "");
    fill(bits, ...[...revealed.padEnd(truth.length, "?")].map((bit) => h("b", {}, bit)));
    secret.hidden = !truth;
    enable(reveal, revealed !== truth);
    const sought = { source, now, turn: timed.checked || !now.deal ? age : undefined };
    if (!fair.checked) searching.clear();
    else if (searching.input?.now !== now || searching.input.turn !== sought.turn) searching.ask(sought);
    judge();
    encode();
  }

  /** @param {Pasts} now */
  function draw(now) {
    clearTimeout(replaying);
    for (const { element } of drawn.candidates) element.remove();
    drawn = { now, candidates: now.pasts.map((past) => new Candidate(past, () => replay(now, past))) };
    ring.append(...drawn.candidates.map(({ element }) => element));
    felt.show(now.present);
    fill(deck, ...describeDeck(now));
    fill(caption, now.turn === null ? "Its turn is not known." : h("b", {}, `Turn ${grouped(now.turn)}`));
  }

  function judge() {
    const [revealed, found] = [question.settled?.answer.revealed ?? "", searching.settled?.answer];
    const { candidates } = drawn;
    const standing = candidates.filter((each, index) =>
      each.judge(revealed, found?.findings[index], found?.counts[index]),
    );
    const names =
      standing.length && standing.length < candidates.length
        ? `: ${standing.map(({ past }) => past.bits).join(", ")}`
        : "";
    const left = `, and ${standing.length} still ${standing.length === 1 ? "stands" : "stand"}${names}`;
    const count = `This position has ${counted(candidates.length, "possible past")}${found || revealed ? left : ""}.`;
    fill(summary, h("p", {}, h("b", {}, count)), found?.present && verdict(found.present));
  }

  function encode() {
    const { now } = drawn;
    if (!history.open || !now?.deal) coding.clear();
    else if (coding.input !== now) coding.ask(now);
  }

  /** @type {(now: Pasts, past: Past) => void} */
  function replay(now, past) {
    clearTimeout(replaying);
    felt.element.scrollIntoView({ block: "nearest" });
    felt.show(past);
    fill(caption, `From past ${past.bits}…`);
    replaying = window.setTimeout(() => {
      felt.show({ ...now.present, trick: past }, REPLAY_MS[1]);
      fill(caption, `From past ${past.bits}, `, playerName(past.winner), " takes ", ...chips(past.packet));
    }, REPLAY_MS[0]);
  }

  question.onChange((settings) => remember("past", settings));
  fill(
    question.output,
    playback.element,
    ring,
    takeAway("past", question, {
      files: [certificate("Certificate", "reach", reach), ledger("Ledger", "history", gameSoFar)],
      sheets: [pdf("These hands", "deal", ({ source }) => ({ source }))],
    }),
  );
  return {
    open: (settings) => open(kindOf(settings) ? settings : { example: "turn-85", ...settings }),
    element: stack(
      intro(
        "Where did these cards come from?",
        "A past is a position one turn earlier, and there can be several. A few bits name the true one. Others are ruled out if the game began with a fair deal, one card each in turn, or if you know which turn it is.",
      ),
      picker.element,
      question.status,
      question.output,
    ),
  };
}

const REASONS = [
  [
    "Cards won together.",
    "The cards of a turn go under together, the strongest first. A gold bar marks each run of cards that could have been won in one turn.",
  ],
  [
    "Leftover cards.",
    "The cards in front of the bars must be left over from the deal or from one turn’s winnings, so there cannot be many.",
  ],
  [
    "The sizes of the hands.",
    "While every player has cards, a turn takes one card from each and gives them all to one. So the sizes keep step with the turn.",
  ],
];

/** @type {(ask: Ask, look: Look) => Promise<Reply<Reach>>} */
const reach = (ask, { source, age }) => ask("reach", { source, when: when(age) });

/** @type {(look: Look, ask: Ask) => Promise<object>} A game from a fair deal up to the present. */
async function gameSoFar(look, ask) {
  const { deal, turn, explanation } = look.now.deal
    ? { ...look.now, explanation: "" }
    : (await reach(ask, look)).answer;
  if (!deal) throw new Refusal(`There is no ledger: ${reworded(explanation)}.`);
  return { source: sourceOfHands(deal, look.now), at: BigInt(turn ?? 0) };
}

/** @type {(now: Pasts) => Child[]} A slip in typing makes another game, so the reader is told which game this is. */
function describeDeck({ sizes, missing }) {
  const table = `${counted(
    sizes.reduce((sum, size) => sum + size),
    "card",
  )}, ${sizes.length} players`;
  if (!missing.length) return [`${table}.`];
  const which = missing.length > MAX_NAMED ? [`${missing.length} cards of the deck `] : chips(missing);
  return [`${table}; `, ...which, `${missing.length > 1 ? "are" : "is"} missing.`];
}

/** @type {(code: Answers["history-encode"], now: Pasts) => Child[]} */
function historyAsBits({ bits, compact_bits }, { sizes }) {
  const turns = bits.match(new RegExp(`.{${sizes.length - 1}}`, "g")) ?? [];
  const size = `${counted(bits.length, "bit")}, first turn first, lead from the present back to the deal.`;
  return [
    h("p", { class: "digits" }, turns.join(" ")),
    note(`${size} A more compact code takes ${grouped(compact_bits)}.`),
  ];
}
