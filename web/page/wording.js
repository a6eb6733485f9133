// What the controls are called, and failures put in those words.

/** Each control's label, by its key in a link. The keys are the command line's flags. */
export const LABELS = /** @type {Record<string, string>} */ ({
  example: "Example",
  position: "Hands, front card first, or a deck",
  as: "Read a grid as",
  skip: "Leave out of a table",
  record: "Number",
  value: "Number",
  scale: "Decimal places",
  deck: "The deck as text",
  seed: "Seed",
  index: "Deal number",
  shuffle: "Shuffle",
  cards: "Cards",
  players: "Players",
  marker: "Card left out",
  "face-down": "Deal face down",
  after: "Turns to play first",
  rule: "Game",
  war: "Cards down in a war",
  short: "Out of cards in a war",
  pickup: "Won cards go under",
  ace: "Ace",
  suits: "Suits",
  "pickup-seed": "Seed for won cards",
  "low-wins": "Lowest card wins",
  turn: "Turn",
  at: "Its turn, if you know it",
  deals: "Deals",
  forgive: "Forgive repeats",
});

/** Input that cannot be answered, so asking again would not help. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [field] the key of the control at fault
   */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/** A fair question that got no answer this time. */
export class Unanswered extends Error {}

/** @type {[RegExp, string][]} Advice that is meant for a terminal, and what to do on the page. */
const ADVICE = [
  [/say which with (--as|--skip) .*/, "say which under $1"],
  [/drop the flag/, "put it back to “it stands”"],
  [/use --as columns or --as deck/, "choose columns or deck under --as"],
  [/for one position a line, use --batch/, "give one position at a time"],
  [/; pass on .*`jq .*/, "; paste only the hands that you mean"],
  [/; end it sooner with --at/, ""],
  [/(raise --budget|a larger --budget goes further).*/i, "the command line can go further"],
  [/`sedaps examples` lists them/, "choose one from the list"],
  [/, which --rule classic or --war gives/, ", so choose one under --rule"],
  [/so it goes with --war/, "so it needs a game with wars"],
  [/\bthe scale is\b/, "--scale is"],
  [/\bat scale (\d+)/, "with $1 decimal places"],
  [/(--scale)(.*), so raise --scale/, "$1$2, so raise it"],
  [/\b(the|a) value\b/, "$1 number"],
];
const FLAG = /--([a-z][a-z-]*)/g;

/** The engine's advice names flags, as the command line needs. This names the page's controls instead. */
export function reworded(/** @type {string} */ text) {
  const advice = ADVICE.reduce((text, [from, to]) => text.replace(from, to), text);
  return advice.replace(FLAG, (flag, key) => (key in LABELS ? `“${LABELS[key]}”` : flag));
}

/** With a capital letter and a full stop. */
export const sentence = (/** @type {string} */ text) =>
  text
    .trim()
    .replace(/^./, (letter) => letter.toUpperCase())
    .replace(/[^.?!]$/, "$&.");

/** A failure as a sentence, and the key of the control that it is about. */
export function worded(/** @type {unknown} */ error) {
  if (error instanceof Refusal) return { message: sentence(reworded(error.message)), field: error.field };
  if (error instanceof Unanswered) return { message: sentence(error.message) };
  // A fault of the page itself, whose details belong in the console.
  reportError(error);
  return { message: "The page went wrong, and has no answer to show." };
}

/** Why a reply is undecided. */
export const whyUndecided = (/** @type {Reply<unknown>} */ reply) =>
  reply.out_of_time ? "time ran out" : "it takes more work than the page allows";
