// Verify: check certificates by replay, and recompute the published claims.

import { badge, button, field, fileButton, fill, h, intro, note, panel, row, stack, textarea } from "../dom.js";
import { takeAway } from "../downloads.js";
import { textOf } from "../files.js";
import { remember } from "../link.js";
import { counted, toJson } from "../numbers.js";
import { Question } from "../question.js";
import { Refusal, reworded, sentence, whyUndecided } from "../wording.js";

/** A longer certificate stays out of the address, which browsers would cut short. */
const MAX_IN_ADDRESS = 4000;

/** @typedef {{ name?: string, read: (ask: Ask) => Promise<string> }} Offered A file, pasted text, or a sample. */
/** @typedef {{ name?: string, text: string, mark: HTMLElement, why: string }} Checked */

/** @type {(holds: boolean | null, yes: string) => HTMLElement} */
const mark = (holds, yes) =>
  holds === null ? badge("open", "Undecided") : holds ? badge("good", yes) : badge("bad", "False");

/** @type {(offered: Offered[], ask: Ask) => Promise<Checked[]>} */
async function checkAll(offered, ask) {
  const checked = [];
  for (const { name, read } of offered) {
    /** @type {string | undefined} */
    let text;
    try {
      text = await read(ask);
      if (!text.trim()) throw new Refusal("it is empty");
      const reply = await ask("verify", { certificate: text });
      const { valid, statement, reason } = reply.answer;
      checked.push({
        name,
        text,
        mark: mark(valid, "Valid"),
        why: reply.out_of_time ? whyUndecided(reply) : (statement ?? reason ?? ""),
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const verdict = text === undefined ? "Not checked" : "Not a certificate";
      checked.push({ name, text: text ?? "", mark: badge("bad", verdict), why: whyNot(error.message) });
    }
  }
  return checked;
}

/** The JSON reader says what it expected. This says what that means for the file. */
function whyNot(/** @type {string} */ reason) {
  if (/EOF while parsing/.test(reason)) return "it stops part of the way through, so it may have been cut off";
  const [, place] =
    /^(line \d+, column \d+): (expected|trailing|invalid|key must|control character)/.exec(reason) ?? [];
  return place ? `it is damaged at ${place}` : reason.replace(/^not a certificate: /, "");
}

/** @type {(ask: Ask) => Promise<string>} */
const sample = async (ask) => toJson((await ask("play", { source: { example: "loop-520" } })).certificate);

/** @type {() => View} */
export function verifyView() {
  const verdicts = h("ul", { class: "verdicts", "aria-live": "polite" });
  const checking = new Question({
    doing: "Replaying",
    work: checkAll,
    show(checked) {
      const text = checked.length === 1 ? checked[0].text : "";
      if (pasted.value !== text) pasted.value = text;
      const line = (/** @type {Checked} */ { name, mark, why }) =>
        h("li", {}, mark, " ", name && h("b", {}, `${name}: `), sentence(reworded(why)));
      fill(verdicts, ...checked.map(line));
    },
  });
  /** @type {Question<undefined, Reply<Answers["reproduce"]>>} */
  const reproducing = new Question({
    doing: "Recomputing the claims",
    work: (_, ask) => ask("reproduce", {}),
    show: (reply) => fill(reproducing.output, ...claimList(reply)),
  });
  const pasted = textarea({ rows: 4, oninput: checkPasted });

  function checkPasted() {
    const text = pasted.value;
    if (text.trim()) checking.ask([{ read: async () => text }]);
    else checking.clear();
    updateAddress();
  }

  /** The box is emptied, since what it holds is no longer what is being checked. */
  function check(/** @type {Offered[]} */ offered) {
    pasted.value = "";
    checking.ask(offered);
  }

  const checkFiles = (/** @type {File[]} */ files) =>
    check(files.map((file) => ({ name: file.name, read: () => textOf(file) })));

  function updateAddress() {
    const certificate = pasted.value.length <= MAX_IN_ADDRESS && pasted.value;
    remember("verify", { certificate, reproduce: Boolean(reproducing.settled) });
  }

  /** @param {Checked[]} checked */
  function onlyText(checked) {
    if (checked.length > 1) throw new Refusal("That takes one certificate, and there are several here.");
    return checked[0].text;
  }

  checking.onChange(updateAddress);
  reproducing.onChange(updateAddress);
  fill(
    checking.output,
    verdicts,
    takeAway("verify", checking, {
      link: (checked) => ({ certificate: onlyText(checked) }),
      files: [{ label: "Certificate", file: "certificate.json", make: async (_, checked) => onlyText(checked) }],
    }),
  );
  const forged = async (/** @type {Ask} */ ask) => (await sample(ask)).replace(/"period":\d+/, '"period":519');
  const element = stack(
    intro(
      "Take nobody’s word for it",
      "A certificate makes a claim about a game. A small checker, which shares no code with the engine, replays it turn by turn.",
    ),
    panel(
      "Check a certificate",
      row(
        fileButton("Choose files", checkFiles, { multiple: true }),
        button("Try a true one", () => check([{ read: sample }])),
        button("Try a forged one", () => check([{ read: forged }])),
      ),
      field("Or drop files here, or paste one", pasted),
      checking.status,
      checking.output,
    ),
    panel(
      "Reproduce the published claims",
      h("p", {}, "Each published figure is computed afresh, and set beside what its source says."),
      row(button("Reproduce", () => reproducing.ask(undefined), { class: "primary" })),
      reproducing.status,
      reproducing.output,
    ),
  );
  // A file that misses the box would otherwise replace the page.
  addEventListener("dragover", (event) => element.isConnected && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!element.isConnected || !files.length) return;
    event.preventDefault();
    checkFiles(files);
  });
  return {
    element,
    open({ certificate, reproduce }) {
      pasted.value = String(certificate ?? "");
      checkPasted();
      if (reproduce && !reproducing.settled) reproducing.ask(undefined);
    },
  };
}

/** @type {(reply: Reply<Answers["reproduce"]>) => Child[]} */
function claimList(reply) {
  const { claims } = reply.answer;
  const count = (/** @type {boolean | null} */ holds) => claims.filter((claim) => claim.holds === holds).length;
  const summary = [
    `${count(true)} of ${counted(claims.length, "claim")} hold.`,
    count(false) > 0 && ` ${count(false)} came out otherwise.`,
    count(null) > 0 && ` ${count(null)} ${count(null) > 1 ? "are" : "is"} undecided, because ${whyUndecided(reply)}.`,
  ];
  const item = (/** @type {Claim} */ { holds, claim, source, standing, command, expected, computed }) =>
    h(
      "li",
      { class: "pair" },
      h(
        "div",
        {},
        h("p", {}, mark(holds, "Holds"), ` ${sentence(claim)}`),
        note(`${source}; ${standing} here`),
        h("code", {}, command),
      ),
      h(
        "dl",
        {},
        h("dt", {}, "Published"),
        h("dd", {}, expected),
        h("dt", {}, "Computed"),
        h("dd", {}, holds === null ? "not yet" : computed),
      ),
    );
  return [h("p", { role: "status" }, h("b", {}, ...summary)), h("ul", { class: "claims" }, ...claims.map(item))];
}
