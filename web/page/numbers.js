// Whole numbers that may pass 2^53: in JSON, in fields and in sentences.

import { LABELS, Refusal } from "./wording.js";

export const MAX_WHOLE = 2n ** 64n - 1n;

/** @param {string} text */
export const fromJson = (text) =>
  JSON.parse(text, (_, value, { source = "" }) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^\d+$/.test(source) ? BigInt(source) : value,
  );

/** @param {unknown} data */
export const toJson = (data) =>
  JSON.stringify(data, (_, value) => (typeof value === "bigint" ? JSON.rawJSON(String(value)) : value));

/** The settings that the engine holds in fewer than 64 bits. */
const BITS = /** @type {Record<string, bigint>} */ ({
  war: 8n,
  suits: 8n,
  cards: 32n,
  players: 32n,
  scale: 32n,
  forgiven: 32n,
});

/**
 * Reads the setting `key`, written as `1000`, `1,000` or `1e3`. Blank text is no number.
 * @param {Settings} settings
 * @param {string} key
 */
export function whole(settings, key) {
  const text = String(settings[key] ?? "").trim();
  if (!text || settings[key] === false) return undefined;
  const [, digits, power] = /^(\d+(?:[,_]\d{3})*)(?:e(\d\d?))?$/i.exec(text) ?? [];
  const name = `“${LABELS[key] ?? key}”`;
  if (!digits) throw new Refusal(`${name} must be a whole number, not “${text.slice(0, 40)}”`, key);
  const number = BigInt(digits.replace(/\D/g, "")) * 10n ** BigInt(power ?? 0);
  if (number >= 2n ** (BITS[key] ?? 64n)) {
    throw new Refusal(`${text.slice(0, 40)} is too large for ${name}`, key);
  }
  return number;
}

const english = new Intl.NumberFormat("en");

/** @param {Whole} number */
export const grouped = (number) => english.format(BigInt(number));

/**
 * @param {Whole} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;

/** @type {(a: bigint, b: bigint) => bigint} */
export const least = (a, b) => (a < b ? a : b);

/** @type {(a: bigint, b: bigint) => bigint} */
export const most = (a, b) => (a > b ? a : b);

/** `0.1234` as "12.3%". A share that is neither none nor all never reads as either. */
export function percent(/** @type {number} */ share) {
  if (share > 0 && share < 0.001) return "under 0.1%";
  if (share < 1 && share > 0.999) return "over 99.9%";
  return `${Number((100 * share).toFixed(1))}%`;
}
