// Whole numbers that may pass 2^53: in JSON, in fields and in sentences.

export const MAX_WHOLE = 2n ** 64n - 1n;

/** @param {string} text */
export const fromJson = (text) =>
  JSON.parse(text, (_, value, { source = "" }) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^\d+$/.test(source) ? BigInt(source) : value,
  );

/** @param {unknown} data */
export const toJson = (data) =>
  JSON.stringify(data, (_, value) => (typeof value === "bigint" ? JSON.rawJSON(String(value)) : value));

/**
 * Reads `1000`, `1,000` or `1e3`. Blank text is no number.
 * @param {string | null} text
 * @param {string} what
 */
export function whole(text, what) {
  if (!text?.trim()) return undefined;
  const [, digits, power] = /^(\d+(?:[,_]\d{3})*)(?:e(\d\d?))?$/i.exec(text.trim()) ?? [];
  const number = digits && BigInt(digits.replace(/\D/g, "")) * 10n ** BigInt(power ?? 0);
  if (typeof number === "bigint" && number <= MAX_WHOLE) return number;
  throw new Error(`${what} must be a whole number below 2^64, not “${text.slice(0, 40)}”`);
}

const english = new Intl.NumberFormat("en");

/** @param {Whole | string} number */
export const grouped = (number) => english.format(BigInt(number));

/**
 * @param {Whole | string} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;

/** @type {(a: bigint, b: bigint) => bigint} */
export const least = (a, b) => (a < b ? a : b);

/** @type {(a: bigint, b: bigint) => bigint} */
export const most = (a, b) => (a > b ? a : b);

/** With a capital letter. */
export const sentence = (/** @type {string} */ text) => text.replace(/^./, (letter) => letter.toUpperCase());
