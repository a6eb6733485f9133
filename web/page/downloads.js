// What a reader can take away from a view: its link, and files.

import { button, h, row, select } from "./dom.js";
import { linkTo } from "./link.js";
import { toJson } from "./numbers.js";
import { Task } from "./task.js";

/** @typedef {{ label: string, file: string, make: (ask: Ask) => Promise<BlobPart> }} Download */

/** @type {(label: string, file: string, reply: (ask: Ask) => Promise<Reply<unknown>>) => Download} */
export const certificate = (label, file, reply) => ({
  label,
  file: `${file}.json`,
  async make(ask) {
    const evidence = (await reply(ask)).certificate;
    if (!evidence) throw new Error("This answer has nothing for a checker to replay.");
    return `${toJson(evidence)}\n`;
  },
});

/** @type {(label: string, file: string, play: (ask: Ask) => object | Promise<object>) => Download} */
export const ledger = (label, file, play) => ({
  label,
  file: `${file}.csv`,
  make: async (ask) => (await ask("ledger", await play(ask))).answer,
});

/** The certificate and the ledger of the game that `play` names. */
export const gameFiles = (/** @type {() => object} */ play, suffix = "") => {
  const file = `game${suffix.toLowerCase().replace(" ", "-")}`;
  return [
    certificate(`Certificate${suffix}`, file, (ask) => ask("play", play())),
    ledger(`Ledger${suffix}`, file, play),
  ];
};

/** The reader's choice outlasts the view. */
const paper = select(
  [
    ["a4", "A4"],
    ["letter", "Letter"],
  ],
  "a4",
  { "aria-label": "Paper" },
);

/** @type {(label: string, document: string, more?: () => object) => Download} */
export const pdf = (label, document, more) => ({
  label: `${label} (PDF)`,
  file: `sedaps-${document}.pdf`,
  async make(ask) {
    const { answer } = await ask("print", { document, paper: paper.value, ...more?.() });
    return Uint8Array.from(atob(answer), (byte) => byte.charCodeAt(0));
  },
});

/**
 * @param {string} view
 * @param {AbortSignal} life
 * @param {Download[]} files
 * @param {Download[]} sheets PDFs besides the cards and the guide
 */
export function takeAway(view, life, files, sheets = []) {
  const task = new Task(life);
  const offer = (/** @type {Download} */ { label, file, make }) =>
    button(label, () =>
      task.run(`Making ${file}`, async (ask) => {
        const href = URL.createObjectURL(new Blob([await make(ask)]));
        h("a", { href, download: file }).click();
        life.addEventListener("abort", () => URL.revokeObjectURL(href));
      }),
    );
  const copy = button("Copy link", async () => {
    const address = new URL(linkTo(view), location.href).href;
    if (await task.run("Copying", () => navigator.clipboard.writeText(address))) copy.textContent = "Link copied";
  });
  copy.onblur = () => copy.replaceChildren("Copy link");
  const kit = [...sheets, pdf("Cards", "cards"), pdf("Guide", "guide")];
  return h(
    "section",
    { class: "take-away", "aria-label": "Link and downloads" },
    row(h("h2", {}, "Keep"), copy, ...files.map(offer)),
    row(h("h2", {}, "Print"), ...kit.map(offer), paper),
    task.element,
  );
}
