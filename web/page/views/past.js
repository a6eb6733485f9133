// Past: a present, the legal pasts around it, and the bits and filters that pick the true one.

import { chips } from "../cards.js";
import {
  badge,
  button,
  checkbox,
  details,
  enable,
  field,
  fill,
  h,
  input,
  intro,
  note,
  panel,
  row,
  tick,
} from "../dom.js";
import { certificate, ledger, takeAway } from "../downloads.js";
import { Felt, playerName } from "../felt.js";
import { go, linkTo, remember } from "../link.js";
import { counted, grouped, sentence, whole } from "../numbers.js";
import { Playback } from "../playback.js";
import { defaultTo, sourceOf, sourceOfHands, sourcePicker } from "../source.js";
import { Task } from "../task.js";
import { onTable } from "./table.js";

/** How long a past lies on the table before its turn is replayed, and how long that takes, in milliseconds. */
const REPLAY_MS = [700, 1500];
/** A turn that is scrubbed past sooner than this starts no search. */
const LINGER_MS = 200;
/** More turns than this would bury the count. */
const LISTED_TURNS = 6;

/** @type {[string, import("../link.js").Settings][]} */
const PRESENTS = [
  ["The turn-85 present", { example: "turn-85" }],
  ["The constructed witness", { example: "witness" }],
  ...[32, 35, 41, 50, 53].map(
    (turn) =>
      /** @type {[string, { example: string }]} */ ([`Four fair pasts at turn ${turn}`, { example: `turn-${turn}` }]),
  ),
  ["Four players at turn 12", { seed: 1, cards: 52, players: 4, after: 12 }],
];

/** One legal past, and what is known about it. */
class Candidate {
  /** @type {Finding | undefined} */
  finding;
  /** @type {Reach | undefined} */
  count;
  #status = h("div", { class: "status" });

  /**
   * @param {Past} past
   * @param {() => void} replay
   */
  constructor(past, replay) {
    this.past = past;
    this.element = panel(
      `Past ${past.bits}`,
      row(
        h("p", { class: "story" }, playerName(past.winner), " takes ", ...chips(past.packet)),
        button("Replay", replay),
      ),
      new Felt({ small: true }).show(past).element,
      this.#status,
    );
  }

  /** Shows it given the bits revealed so far, and says whether it still stands. */
  judge(/** @type {string} */ revealed) {
    const { past, finding, count } = this;
    const isOut = !past.bits.startsWith(revealed);
    const verdict =
      finding &&
      { reached: badge("good", "Reached"), excluded: badge("bad", "Excluded"), undecided: badge("open", "Undecided") }[
        finding.verdict
      ];
    fill(
      this.#status,
      revealed === past.bits && h("p", {}, badge("good", "The true past")),
      isOut && h("p", {}, badge("bad", "Not these bits")),
      finding &&
        h(
          "p",
          {},
          verdict,
          ` ${sentence(finding.verdict === "undecided" ? "the search was too long for the page" : finding.explanation)}.`,
        ),
      count && h("p", {}, deals(count)),
    );
    const stands = !isOut && finding?.verdict !== "excluded";
    this.element.classList.toggle("out", !stands);
    this.element.classList.toggle("true", revealed === past.bits);
    return stands;
  }
}

/** @param {Reach} count */
function deals({ deals, deals_at_least, by_turn = [] }) {
  if (!deals) return `At least ${counted(deals_at_least ?? 0, "fair deal")}; the budget ended before the count did.`;
  const turns = by_turn.slice(0, LISTED_TURNS).map((each) => `${grouped(each.deals)} at turn ${grouped(each.turn)}`);
  return `${counted(deals, "fair deal")}${turns.length ? `: ${turns.join("; ")}` : ""}${by_turn.length > LISTED_TURNS ? "; …" : "."}`;
}

/** @type {View} */
export function pastView(link, life) {
  defaultTo(link, { example: "turn-85" });
  const [task, search, coding] = [new Task(life), new Task(life), new Task(life)];
  const presets = [...PRESENTS];
  if (onTable.start) presets.push([`The Table’s game at turn ${grouped(onTable.turn)}`, onTable.start]);
  const picker = sourcePicker(link, presets, (start) => go(linkTo("past", start)));
  const [felt, playback] = [new Felt({ small: true }), new Playback(show, life)];
  const [summary, bits, code] = [h("p", { role: "status" }), h("span", { class: "bits" }), h("div")];
  const caption = h("p", { class: "story" });
  const fair = checkbox(link.has("fair"), { onchange: filter });
  const timed = checkbox(link.has("timed"), { onchange: filter });
  const claimed = input(link.get("at"), { inputmode: "numeric", onchange: filter });
  const claim = field("Its turn, if you know it", claimed);
  const reveal = button("Reveal a bit", () => setBits(revealed().length + 1), { class: "primary" });
  const secret = row(
    h("span", {}, "True past"),
    bits,
    reveal,
    button("Hide it", () => setBits(0)),
  );
  const history = details("The whole history as bits", coding.element, code);
  history.ontoggle = encode;
  const present = panel(
    "The present",
    summary,
    secret,
    h("div", {}, tick("It began with a fair deal", fair), tick("Its turn is known", timed), claim),
    search.element,
    caption,
    felt.element,
    note(
      h("b", {}, "Packets."),
      " The cards of a turn go under together, the highest first. A gold bar marks each run that could be one.",
    ),
    note(
      h("b", {}, "Prefix floor."),
      " How many cards lie in front of the bars. They must be left over from the deal or from one packet, so there cannot be many.",
    ),
    note(
      h("b", {}, "The clock."),
      " While every hand is live, a turn takes one card from each and gives them all to one. So the sizes keep step with the turn.",
    ),
    history,
  );
  present.classList.add("present");
  const ring = h("div", { class: "ring" }, present);
  /** @type {Pasts} */
  let origin;
  /** @type {Pasts} */
  let now;
  /** @type {Source} */
  let source;
  /** @type {Candidate[]} */
  let candidates = [];
  let replaying = 0;

  const truth = () => now.pasts.find((past) => past.is_true)?.bits ?? "";
  const revealed = () => truth().slice(0, Number(link.get("bits")) || 0);
  /** The present's turn, if it is known. */
  const turnNow = () => (now.turn === null ? whole(claimed.value, "The turn") : BigInt(now.turn));

  function setBits(/** @type {number} */ count) {
    remember("past", link, { bits: count > 0 && Math.min(count, truth().length) });
    judge();
  }

  function judge() {
    const standing = candidates.filter((each) => each.judge(revealed())).length;
    fill(bits, ...[...revealed().padEnd(truth().length, "?")].map((bit) => h("b", {}, bit)));
    secret.hidden = !truth();
    enable(reveal, revealed() !== truth());
    const left = standing < candidates.length ? `, and ${standing} still ${standing === 1 ? "stands" : "stand"}` : "";
    fill(summary, `This present has ${counted(candidates.length, "legal past")}${left}.`);
  }

  /** @param {Event} [event] */
  function filter(event) {
    // The turn tells nothing unless the game began with a fair deal.
    if (event?.target === claimed) timed.checked = Boolean(claimed.value);
    if (event?.target === fair) timed.checked &&= fair.checked;
    fair.checked ||= timed.checked;
    remember("past", link, { fair: fair.checked, timed: timed.checked, at: claimed.value });
    for (const each of candidates) each.finding = each.count = undefined;
    judge();
    const asked = candidates;
    search.run("Searching the past", async (ask) => {
      if (!fair.checked) return;
      if (!event) await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
      const turn = timed.checked ? turnNow() : undefined;
      if (timed.checked && turn === undefined) throw new Error("Enter the present’s turn to use that filter.");
      const at = (/** @type {bigint | undefined} */ turn) => (turn === undefined ? { any_turn: true } : { turn });
      const { answer } = await ask("past", { source, when: at(turn) });
      for (const [index, each] of asked.entries()) each.finding = answer.pasts[index];
      judge();
      for (const each of asked.filter(({ finding }) => finding?.verdict === "reached")) {
        const request = { count: true, source: sourceOfHands(each.past.state, now), when: at(turn && turn - 1n) };
        each.count = (await ask("reach", request)).answer;
        judge();
      }
    });
  }

  function encode() {
    coding.run("Encoding", async (ask) => {
      if (!history.open || !now.deal) return;
      const { answer } = await ask("history-encode", { source: sourceOfHands(now.deal, now), turns: now.turn });
      const turns = answer.bits.match(new RegExp(`.{${now.sizes.length - 1}}`, "g")) ?? [];
      const size = `${counted(answer.bits.length, "bit")}, first turn first, lead from the present back to the deal.`;
      fill(
        code,
        h("p", { class: "digits" }, turns.join(" ")),
        note(`${size} Leaving out what is forced takes ${grouped(answer.compact_bits)}.`),
      );
    });
  }

  function replay(/** @type {Past} */ past) {
    clearTimeout(replaying);
    felt.element.scrollIntoView({ block: "nearest" });
    felt.show(past);
    fill(caption, `From past ${past.bits}…`);
    replaying = window.setTimeout(() => {
      felt.show({ ...now.present, trick: past }, REPLAY_MS[1]);
      fill(caption, `From past ${past.bits}, `, playerName(past.winner), " takes ", ...chips(past.packet));
    }, REPLAY_MS[0]);
  }

  /** @type {(ask: Ask, turn: bigint) => Promise<void>} */
  async function show(ask, turn) {
    const wanted = origin.deal ? { ...sourceOfHands(origin.deal, origin), after: turn } : sourceOf(link);
    now = (await ask("pasts", { source: wanted })).answer;
    source = wanted;
    clearTimeout(replaying);
    remember("past", link, { turn: turn !== playback.end && turn });
    for (const { element } of candidates) element.remove();
    candidates = now.pasts.map((past) => new Candidate(past, () => replay(past)));
    felt.show(now.present);
    fill(caption, now.turn === null ? "Its turn is not known." : h("b", {}, `Turn ${grouped(now.turn)}`));
    ring.append(...candidates.map(({ element }) => element));
    filter();
    encode();
  }

  const reach = (/** @type {Ask} */ ask) => ask("reach", { source, when: { turn: turnNow() } });
  async function game(/** @type {Ask} */ ask) {
    const { deal, turn, explanation } = now.deal ? { ...now, explanation: "" } : (await reach(ask)).answer;
    if (!deal) throw new Error(`There is no ledger: ${explanation}.`);
    return { source: sourceOfHands(deal, now), at: turn };
  }

  const body = h(
    "div",
    { class: "stack", hidden: true },
    playback.element,

    ring,
    takeAway("past", life, [certificate("Certificate", "reach", reach), ledger("Ledger", "history", game)]),
  );
  const opening = task.run("Undoing a turn", async (ask) => {
    origin = (await ask("pasts", { source: sourceOf(link) })).answer;
    const end = BigInt(origin.turn ?? 0);
    Object.assign(playback, { last: end, end, span: end });
    playback.element.hidden = history.hidden = !origin.deal;
    claim.hidden = Boolean(origin.deal);
    await playback.go(whole(link.get("turn"), "The turn") ?? end);
    body.hidden = false;
  });
  opening.then((opened) => opened || picker.open());
  return [
    intro(
      "Where did these cards come from?",
      "A position has one future but can have several pasts. A few bits name the true one; knowing that the deal was fair, or which turn it is, can rule others out for free.",
    ),
    picker.element,
    task.element,
    body,
  ];
}
