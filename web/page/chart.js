// Charts: shapes in a stretched SVG, and labels in HTML so that they stay readable at any width.

import { fill, h, svg } from "./dom.js";
import { playerName } from "./felt.js";
import { grouped } from "./numbers.js";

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
  span = -1n;

  /**
   * @param {Ask} ask
   * @param {import("./game.js").Game} game
   * @param {bigint} span
   * @param {boolean} sealed whether to keep the future a secret
   */
  async draw(ask, game, span, sealed = false) {
    const points = await game.sizes(ask, span);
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
    const pardons = game.pardons.map(({ turn }) => svg("path", { class: "pardon", d: `M${x(turn)} 0v1` }));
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
      lap && key("lap", "One lap of the loop"),
      !sealed && pardons.length > 0 && key("pardon", "Forgiven repeat"),
    );
    fill(this.element, area, legend).classList.toggle("sealed", sealed);
    this.span = span;
  }

  moveTo(/** @type {bigint} */ turn) {
    this.element.style.setProperty("--now", String(Math.min(1, Number(turn) / Math.max(1, Number(this.span)))));
  }
}

/**
 * Stacked bars.
 * @param {string} description
 * @param {string[]} series the name of each layer
 * @param {{ label: string, values: number[] }[]} bars
 */
export function barChart(description, series, bars) {
  const top = Math.max(1, ...bars.map(({ values }) => values.reduce((sum, value) => sum + value)));
  const [width, every] = [1 / bars.length, Math.ceil(bars.length / 6)];
  const shapes = bars.flatMap(({ label, values }, index) => {
    let y = 1;
    return values.map((value, layer) => {
      y -= value / top;
      const box = { x: (index + 0.1) * width, y, width: 0.8 * width, height: value / top };
      return svg("rect", { class: `bar player-${layer + 1}`, ...box }, svg("title", {}, `${label}: ${grouped(value)}`));
    });
  });
  const across = bars.map(({ label }, index) => ({ at: (index + 0.5) * width, text: label }));
  return h(
    "div",
    { class: "chart" },
    plot(
      description,
      across.filter((_, index) => index % every === 0),
      ticks(top),
      shapes,
    ),
    h(
      "p",
      { class: "legend" },
      ...series.map((name, layer) => bars.some(({ values }) => values[layer]) && key(`player-${layer + 1}`, name)),
    ),
  );
}
