// Charts: shapes in a stretched SVG, and labels in HTML so that they stay readable at any width.

import { fill, h, svg } from "./dom.js";
import { playerName } from "./felt.js";
import { grouped, percent } from "./numbers.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Round numbers from 0 to `top`, at most six of them, each with its fraction of the axis. */
function ticks(/** @type {number} */ top) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(top / 5)));
  const step = unit * ([1, 2, 5].find((times) => times * unit * 5 >= top) ?? 10);
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, index) => ({
    at: (index * step) / top,
    text: index * step < 1e4 ? grouped(index * step) : compact.format(index * step),
  }));
}

/** @typedef {{ at: number, text: string }[]} Ticks */

/** @type {(description: string, across: Ticks, up: Ticks, shapes: Child[]) => HTMLElement} */
const plot = (description, across, up, shapes) =>
  h(
    "div",
    { class: "plot", role: "img", "aria-label": description },
    ...up.map(({ at, text }) => h("span", { class: "up", "--at": at }, h("span", {}, text))),
    ...across.map(({ at, text }) => h("span", { class: "across", "--at": at }, text)),
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, ...shapes),
  );

/** @type {(kind: string, text: string) => HTMLElement} */
const key = (kind, text) => h("span", { class: `key ${kind}` }, text);

/** Hand sizes against turns, with the loop, the forgiven repeats and the current turn marked. */
export class SizesChart {
  element = h("div", { class: "chart" });
  /** @type {Sizes[] | undefined} */
  #drawn;

  /**
   * @param {import("./game.js").Game} game
   * @param {{ span: bigint, points: Sizes[] }} sizes
   * @param {bigint} turn
   * @param {boolean} sealed whether to keep the future a secret
   */
  show(game, { span, points }, turn, sealed = false) {
    this.element.style.setProperty("--now", String(Math.min(1, Number(turn) / Math.max(1, Number(span)))));
    if (points === this.#drawn && sealed === this.element.classList.contains("sealed")) return;
    this.#drawn = points;
    const { fate } = game;
    const [width, height] = [Math.max(1, Number(span)), fate.sizes.reduce((sum, size) => sum + size)];
    const x = (/** @type {Whole} */ turn) => Number(turn) / width;
    const lines = fate.sizes.map((_, seat) =>
      svg("polyline", {
        class: `player-${seat + 1}`,
        points: points.map(({ turn, sizes }) => `${x(turn)},${1 - sizes[seat] / height}`).join(" "),
      }),
    );
    const lap =
      !sealed &&
      fate.outcome === "loop" &&
      svg("rect", { class: "lap", x: x(fate.entry), width: x(fate.period), height: 1 });
    const pardons = game.pardons.map((each) => svg("path", { class: "pardon", d: `M${x(each.turn)} 0v1` }));
    const area = plot(`Cards in each hand, turn by turn. ${sealed ? "" : game}`, ticks(width), ticks(height), [
      lap,
      ...pardons,
      ...lines,
    ]);
    area.append(h("span", { class: "now" }));
    const legend = h(
      "p",
      { class: "legend" },
      ...lines.map((_, seat) => playerName(seat + 1)),
      lap && key("lap", "Once round the loop"),
      !sealed && pardons.length > 0 && key("pardon", "Forgiven repeat"),
    );
    fill(this.element, area, legend).classList.toggle("sealed", sealed);
  }
}

/**
 * Stacked bars of equal width, on an axis that starts at 0.
 * @param {string} description
 * @param {string[]} series the name of each layer
 * @param {number} width of each bar
 * @param {{ from: number, shares: number[] }[]} bars
 * @param {{ at: number, text: string }} [mark] a line to draw across the bars
 */
export function histogram(description, series, width, bars, mark) {
  const top = Math.max(0.01, ...bars.map(({ shares }) => shares.reduce((sum, share) => sum + share)));
  const span = bars[bars.length - 1].from + width;
  const shapes = bars.flatMap(({ from, shares }) => {
    let y = 1;
    const turns = `${grouped(from)} to ${grouped(from + width - 1)}`;
    return shares.map((share, layer) => {
      y -= share / top;
      const box = { x: (from + 0.06 * width) / span, y, width: (0.88 * width) / span, height: share / top };
      return svg("rect", { class: `bar player-${layer + 1}`, ...box }, svg("title", {}, `${turns}: ${percent(share)}`));
    });
  });
  const up = ticks(100 * top).map(({ at, text }) => ({ at, text: `${text}%` }));
  const area = plot(description, ticks(span), up, shapes);
  if (mark && mark.at < span)
    area.append(h("span", { class: "now", "--now": mark.at / span }, h("span", {}, mark.text)));
  const keys = series.map(
    (name, layer) => bars.some(({ shares }) => shares[layer]) && key(`player-${layer + 1}`, name),
  );
  return h("div", { class: "chart" }, area, h("p", { class: "legend" }, ...keys));
}

/**
 * A bar to a line, so that each has room for its label and its figure at any width.
 * @param {{ label: string, share: number, note?: string }[]} bars
 * @param {number} top the share that fills a line
 */
export const barList = (bars, top = Math.max(...bars.map(({ share }) => share))) =>
  h(
    "ul",
    { class: "bar-list" },
    ...bars.map(({ label, share, note }) =>
      h(
        "li",
        {},
        h("span", {}, label),
        h("span", { class: "track" }, h("span", { "--share": share / top })),
        h("b", {}, percent(share)),
        h("span", { class: "note" }, note),
      ),
    ),
  );
