// Verify: check a certificate by replay, and recompute the published claims.

import { badge, button, field, fill, h, intro, note, panel, row } from "../dom.js";
import { takeAway } from "../downloads.js";
import { remember } from "../link.js";
import { counted, sentence, toJson } from "../numbers.js";
import { Task } from "../task.js";

/** What the server takes in one request, less room for quoting. */
const MAX_BYTES = 8 << 20;
/** A longer certificate stays out of the link, which browsers and mail would cut short. */
const MAX_LINKED = 4000;

/** @type {(holds: boolean | null, yes: string) => HTMLElement} */
const mark = (holds, yes) =>
  holds === null ? badge("open", "Undecided") : holds ? badge("good", yes) : badge("bad", "False");

/** @type {View} */
export function verifyView(link, life) {
  const [checking, reproducing] = [new Task(life), new Task(life)];
  /** @type {HTMLTextAreaElement} */
  const text = h(
    "textarea",
    { rows: 6, spellcheck: "false", oninput: () => check(async () => text.value) },
    link.get("certificate"),
  );
  /** @type {HTMLInputElement} */
  const chooser = h("input", { type: "file", onchange: () => open(chooser.files?.[0]) });
  const [verdict, claims] = [h("p", { role: "status" }), h("div", { class: "stack" })];

  /** @param {(ask: Ask) => Promise<string>} read */
  function check(read) {
    fill(verdict);
    return checking.run("Replaying", async (ask) => {
      const certificate = await read(ask);
      if (text.value !== certificate) text.value = certificate;
      remember("verify", link, { certificate: certificate.length <= MAX_LINKED && certificate });
      if (!certificate.trim()) return;
      const { valid, statement, reason } = (await ask("verify", { certificate })).answer;
      fill(verdict, mark(valid, "Valid"), ` ${statement ?? sentence(`${reason}.`)}`);
    });
  }

  const open = (/** @type {File | undefined} */ file) =>
    file &&
    check(() => {
      if (file.size > MAX_BYTES)
        throw new Error("The page takes a certificate of up to 8 MiB; `sedaps verify` takes more.");
      return file.text();
    });

  const sample = async (/** @type {Ask} */ ask) =>
    toJson((await ask("play", { source: { example: "loop-520" } })).certificate);

  function reproduce() {
    remember("verify", link, { reproduce: true });
    reproducing.run("Recomputing the claims", async (ask) => {
      const all = (await ask("reproduce", {})).answer.claims;

      const items = all.map((claim) =>
        h(
          "li",
          { class: "pair" },
          h(
            "div",
            {},
            h("p", {}, mark(claim.holds, "Holds"), ` ${sentence(claim.claim)}`),
            note(`${claim.source}; ${claim.standing} here`),
            h("code", {}, claim.command),
          ),
          h(
            "dl",
            {},
            h("dt", {}, "Published"),
            h("dd", {}, claim.expected),
            h("dt", {}, "Computed"),
            h("dd", {}, claim.computed),
          ),
        ),
      );
      fill(
        claims,
        h(
          "p",
          { role: "status" },
          `${all.filter(({ holds }) => holds).length} of ${counted(all.length, "claim")} hold.`,
        ),
        h("ul", { class: "claims" }, ...items),
      );
    });
  }

  const drop = h(
    "div",
    { class: "drop" },
    field("Drop a certificate here, or choose its file", chooser),
    field("Or paste it", text),
  );
  // A file that misses the box would otherwise replace the page.
  addEventListener("dragover", (event) => event.preventDefault(), { signal: life });
  const onDrop = (/** @type {DragEvent} */ event) => open(event.dataTransfer?.files[0]) && event.preventDefault();
  addEventListener("drop", onDrop, { signal: life });

  check(async () => text.value);
  if (link.has("reproduce")) reproduce();
  return [
    intro(
      "Take nobody’s word for it",
      "A certificate makes a claim about a game. A small checker, which shares no code with the engine, replays it turn by turn.",
    ),
    panel(
      "Check a certificate",
      drop,
      row(
        button("Try a true one", () => check(sample)),
        button("Try a forged one", () =>
          check(async (ask) => (await sample(ask)).replace(/"period":\d+/, '"period":519')),
        ),
      ),
      checking.element,
      verdict,
    ),
    panel(
      "Reproduce the published claims",
      h("p", {}, "Each published figure is computed afresh, and set beside what its source says."),
      row(button("Reproduce", reproduce, { class: "primary" })),
      reproducing.element,
      claims,
    ),
    takeAway("verify", life, [
      { label: "Certificate", file: "certificate.json", make: async (ask) => text.value || sample(ask) },
    ]),
  ];
}
