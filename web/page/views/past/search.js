// Which of a present's pasts a fair deal reaches, and how many deals do.

import { sourceOfHands } from "../../source.js";
import { whyUndecided } from "../../wording.js";

/** A turn that is scrubbed past sooner than this starts no search. */
const LINGER_MS = 200;

/** @typedef {{ source: Source, now: Pasts, turn?: bigint }} Sought The present, and its turn if that is to be used. */
/** @typedef {{ findings: Finding[], counts: (Reach | undefined)[], present?: Finding }} Found */

export const when = (/** @type {bigint | undefined} */ turn) => (turn === undefined ? { any_turn: true } : { turn });

/** @type {(sought: Sought, ask: Ask, aids: { soFar: (found: Found) => void }) => Promise<Found>} */
export async function search({ source, now, turn }, ask, { soFar }) {
  await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
  const reply = await ask("past", { source, when: when(turn) });
  const findings = reply.answer.pasts.map((each) => explained(each, reply));
  /** @type {Found} */
  const found = { findings, counts: [] };
  soFar(found);
  if (findings.every(({ verdict }) => verdict === "excluded")) {
    // Either the present is itself a deal, or no fair game gets there. The pasts cannot say which.
    const reach = await ask("reach", { source, when: when(turn) });
    found.present = explained(reach.answer, reach);
  }
  for (const [index, past] of now.pasts.entries()) {
    if (findings[index].verdict !== "reached") continue;
    const request = { count: true, source: sourceOfHands(past.state, now), when: when(turn && turn - 1n) };
    found.counts[index] = (await ask("reach", request)).answer;
    soFar(found);
  }
  return found;
}

/** @type {(finding: Finding, reply: Reply<unknown>) => Finding} */
const explained = (finding, reply) =>
  finding.verdict === "undecided" ? { ...finding, explanation: whyUndecided(reply) } : finding;
