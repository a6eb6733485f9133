// What a reader can take away from a view: its link, and files. All are made from the view's settled pair.

import { button, details, fill, h, input, note, row, select } from "./dom.js";
import { linkTo } from "./link.js";
import { toJson } from "./numbers.js";
import { Question } from "./question.js";
import { Refusal } from "./wording.js";

/**
 * @template Answer
 * @typedef {{ label: string, file: string, make: (ask: Ask, answer: Answer, paper: string) => Promise<BlobPart> }} Download
 */

/** Browsers and mail programs cut a longer link short. */
const MAX_LINK = 8000;

/** @type {<A>(label: string, file: string, reply: (ask: Ask, answer: A) => Promise<Reply<unknown>>) => Download<A>} */
export const certificate = (label, file, reply) => ({
  label,
  file: `${file}.json`,
  async make(ask, answer) {
    const evidence = (await reply(ask, answer)).certificate;
    if (!evidence) throw new Refusal("This answer has nothing for a checker to replay.");
    return `${toJson(evidence)}\n`;
  },
});

/** @type {<A>(label: string, file: string, play: (answer: A, ask: Ask) => object | Promise<object>) => Download<A>} */
export const ledger = (label, file, play) => ({
  label,
  file: `${file}.csv`,
  make: async (ask, answer) => (await ask("ledger", await play(answer, ask))).answer,
});

/** @type {<A>(play: (answer: A) => object, suffix?: string) => Download<A>[]} The files of the game that `play` names. */
export const gameFiles = (play, suffix = "") => {
  const file = `game${suffix.toLowerCase().replace(" ", "-")}`;
  return [
    certificate(`Certificate${suffix}`, file, (ask, answer) => ask("play", play(answer))),
    ledger(`Ledger${suffix}`, file, play),
  ];
};

/** @type {<A>(label: string, document: string, more?: (answer: A) => object) => Download<A>} */
export const pdf = (label, document, more) => ({
  label: `${label} (PDF)`,
  file: `sedaps-${document}.pdf`,
  async make(ask, answer, paper) {
    const reply = await ask("print", { document, paper, ...more?.(answer) });
    return Uint8Array.from(atob(reply.answer), (byte) => byte.charCodeAt(0));
  },
});

/**
 * @template Input, Answer
 * @param {string} view
 * @param {Question<Input, Answer>} question
 * @param {{ files?: Download<Answer>[], sheets?: Download<Answer>[], link?: (answer: Answer) => Settings }} offers
 *   `link` is needed if the question’s input is not itself the link
 */
export function takeAway(view, question, { files = [], sheets = [], link }) {
  const paper = select(
    [
      ["a4", "A4"],
      ["letter", "Letter"],
    ],
    { "aria-label": "Paper" },
  );
  let saved = "";
  const saving = new Question({
    doing: "Making the file",
    work: async (/** @type {Download<Answer>} */ { make }, ask) =>
      make(ask, (await question.pair()).answer, paper.value),
    show(contents, { file }) {
      URL.revokeObjectURL(saved);
      saved = URL.createObjectURL(new Blob([contents]));
      h("a", { href: saved, download: file }).click();
    },
  });
  const offer = (/** @type {Download<Answer>} */ download) => button(download.label, () => saving.ask(download));

  const copying = new Question({
    doing: "Copying",
    async work() {
      const { input, answer } = await question.pair();
      const address = new URL(linkTo(view, link?.(answer) ?? /** @type {Settings} */ (input)), location.href).href;
      if (address.length > MAX_LINK) throw new Refusal("This is too long for a link. Send it as a file instead.");
      // A page on plain http has no clipboard, and a browser may refuse it anywhere.
      const copy = async () => navigator.clipboard.writeText(address);
      return {
        address,
        isCopied: await copy().then(
          () => true,
          () => false,
        ),
      };
    },
    show({ address, isCopied }) {
      const box = input({ value: address, readonly: true, "aria-label": "The link", class: "wide" });
      const message = isCopied
        ? "Link copied."
        : "This browser keeps its clipboard shut here, so copy the link yourself:";
      fill(copying.output, h("div", { role: "status" }, note(message)), !isCopied && box);
      box.select();
    },
  });
  // Both messages are about the answer that was on show when the button was pressed.
  question.onChange(() => {
    if (!copying.isBusy) copying.clear();
    if (!saving.isBusy) saving.clear();
  });

  return h(
    "section",
    { class: "take-away", "aria-label": "Link and downloads" },
    row(
      button("Copy link", () => copying.ask(undefined)),
      ...files.map(offer),
    ),
    copying.output,
    copying.status,
    sheets.length > 0 && details("Print for a real table", row(...sheets.map(offer), paper)),
    saving.status,
  );
}
