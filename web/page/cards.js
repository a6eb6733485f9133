// Card faces as SVG images, and their names for the eye and for the ear.

import { h } from "./dom.js";

const [BLACK, RED, GOLD, BLUE] = ["#1b1b22", "#c2182b", "#e3b23c", "#2c4f8f"];

/** Each shape fills a box of 20 by 20 about the origin. */
const SUITS = {
  S: {
    sign: "♠",
    name: "spades",
    ink: BLACK,
    shape: "M0-10C-3-5-9-2-9 3c0 5 6 6 8 2 0 2-1 4-3 5h8C2 9 1 7 1 5c2 4 8 3 8-2C9-2 3-5 0-10z",
  },
  H: {
    sign: "♥",
    name: "hearts",
    ink: RED,
    shape: "M0 10C-3 5-9.5 1-9.5-4.5c0-6 8-7 9.5-1 1.5-6 9.5-5 9.5 1C9.5 1 3 5 0 10z",
  },
  D: { sign: "♦", name: "diamonds", ink: RED, shape: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z" },
  C: {
    sign: "♣",
    name: "clubs",
    ink: BLACK,
    shape: "M-2.5-1.6a4.6 4.6 0 1 1 5 0A4.6 4.6 0 1 1 1 4c0 3 1 5 3 6h-8c2-1 3-3 3-6a4.6 4.6 0 1 1-1.5-5.6z",
  },
};

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** By rank, the heights of the pips that come in pairs, and of those in the middle. */
const PIPS = /** @type {Record<string, number[][]>} */ ({
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
});

/** @type {Record<string, string>} */
const HEADWEAR = {
  J: `<path d="M39 35q0-12 13-11t10 11z" fill="${RED}"/><path d="M53 27q5-10 14-9-3 8-14 9z" fill="${GOLD}"/>`,
  Q: `<path d="M41 33q-7 14-4 21h7V33zm18 0q7 14 4 21h-7V33z" fill="#8a5a2b"/><path d="M40 34l-1-9 6 4 5-9 5 9 6-4-1 9z" fill="${GOLD}"/>`,
  K: `<path d="M41 43q9 6 18 0-1 12-9 15-8-3-9-15z" fill="#ddd"/><path d="M40 34l-3-15 7 7 6-9 6 9 7-7-3 15z" fill="${GOLD}"/>`,
};

/** @param {Name} name */
function playing(name) {
  if (typeof name !== "string") return undefined;
  return { rank: name.slice(0, -1), ...SUITS[/** @type {keyof typeof SUITS} */ (name.slice(-1))] };
}

/** `10♦` */
export function short(/** @type {Name} */ name) {
  const card = playing(name);
  return card ? card.rank + card.sign : String(name);
}

/** "queen of hearts" */
export function spoken(/** @type {Name} */ name) {
  const card = playing(name);
  return card ? `${RANK_NAMES[card.rank] ?? card.rank} of ${card.name}` : `card ${name}`;
}

/** Cards within a sentence. */
export const chips = (/** @type {Name[]} */ names) =>
  names.map((name) =>
    h(
      "span",
      { class: playing(name)?.ink === RED ? "chip red" : "chip", role: "img", "aria-label": spoken(name) },
      short(name),
    ),
  );

/** Hands in the notation that the engine reads. */
export const written = (/** @type {Hands} */ hands) => hands.map((hand) => hand.join(" ")).join(" | ");

const bothWays = (/** @type {string} */ half) => `${half}<g transform="rotate(180 50 70)">${half}</g>`;

/** @type {(text: string, x: number, y: number, size: number, width: number) => string} */
const lettering = (text, x, y, size, width) => {
  const squeeze = text.length * size * 0.55 > width ? `textLength="${width}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<text x="${x}" y="${y}" font-size="${size}" ${squeeze}>${text}</text>`;
};

/** @type {(ink: string, art: string) => string} */
const image = (ink, art) =>
  `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" font-family="Helvetica,Arial,sans-serif" font-weight="700" text-anchor="middle" fill="${ink}"><rect x=".5" y=".5" width="99" height="139" rx="8" fill="#fffdf7" stroke="#8d897c"/>${art}</svg>`,
  )}`;

/** @param {Name} name */
function draw(name) {
  const card = playing(name);
  if (!card) {
    const number = String(name);
    return image(BLUE, lettering(number, 16, 28, 27, 25) + lettering(number, 58, 98, 52, 54));
  }
  const { rank, ink, shape } = card;
  /** @type {(x: number, y: number, scale?: number) => string} */
  const pip = (x, y, scale = 0.85) =>
    `<path transform="translate(${x} ${y}) scale(${y > 70 ? -scale : scale})" d="${shape}"/>`;
  const corners = bothWays(lettering(rank, 15, 27, 27, 24) + pip(15, 43, 0.95));
  if (rank === "A") return image(ink, corners + pip(50, 70, 2.2));
  if (rank in PIPS) {
    const [pairs, middle] = PIPS[rank];
    return image(
      ink,
      corners + pairs.map((y) => pip(36, y) + pip(64, y)).join("") + middle.map((y) => pip(50, y)).join(""),
    );
  }
  const figure = `<g stroke="${BLACK}" stroke-width=".7" stroke-linejoin="round">
    <path d="M29 70q1-18 21-20 20 2 21 20z" fill="${ink === RED ? RED : BLUE}"/><path d="M42 51l8 19 8-19z" fill="${GOLD}"/>
    <ellipse cx="50" cy="40" rx="9" ry="11" fill="#fbe3c5"/>${HEADWEAR[rank]}<path d="M45 39h3m4 0h3m-7 6.5h4" stroke-width="1.2"/></g>`;
  return image(
    ink,
    `${corners}<rect x="29" y="13" width="42" height="114" fill="#f8efd6" stroke="${BLUE}"/>${bothWays(figure)}`,
  );
}

/** @type {Map<Name, string>} */
const faces = new Map();

export function face(/** @type {Name} */ name) {
  const drawn = faces.get(name) ?? draw(name);
  faces.set(name, drawn);
  return drawn;
}

export const BACK = image(
  BLUE,
  `<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="10" height="10"/><path d="M0 5h10M5 0v10" stroke="#9db4de"/></pattern><rect x="7" y="7" width="86" height="126" rx="4" fill="url(#p)"/>`,
);

export const MARKER = image(
  BLACK,
  `<rect x="8" y="8" width="84" height="124" rx="4" fill="none" stroke="${GOLD}" stroke-width="4"/><path d="M33 38h34v5q-10 0-10 7v40q0 7 10 7v5H33v-5q10 0 10-7V50q0-7-10-7z"/>`,
);

/** @type {(name: Name) => HTMLImageElement} */
export const cardImage = (name) => h("img", { class: "card", src: face(name), alt: spoken(name), draggable: "false" });
