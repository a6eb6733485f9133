// A survey of seeded deals, with its charts.

import { barChart } from "../chart.js";
import { checkbox, field, fill, form, h, input, note, panel, tick } from "../dom.js";
import { linkTo, remember } from "../link.js";
import { counted, grouped, whole } from "../numbers.js";
import { Task } from "../task.js";

/** Each field's key in the link, its label, and its default. */
const FIELDS = [
  ["deals", "Deals", "20000"],
  ["deck", "Cards", "51"],
  ["seats", "Players", "3"],
  ["seed", "Seed", "0"],
];
/** More bars than this are too thin to read. */
const MAX_PERIODS = 24;

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(2)}%`;

/** @type {(link: URLSearchParams, life: AbortSignal) => HTMLElement} */
export function surveyPanel(link, life) {
  const [task, result] = [new Task(life), h("div", { class: "stack" })];
  const inputs = FIELDS.map(([key, , usual]) => input(link.get(key) ?? usual, { name: key, inputmode: "numeric" }));
  const forgive = checkbox(link.has("forgive"));

  const run = () =>
    task.run("Playing the deals", async (ask) => {
      const [deals, cards, players, seed = 0n] = inputs.map(({ value }, index) => whole(value, FIELDS[index][1]));
      const [dealing, forgiveness] = [{ cards, players, seed }, { forgive: forgive.checked }];
      const { answer } = await ask("survey", { deals, dealing, forgiveness });
      fill(result, ...describe(answer, { ...dealing, repeats: forgiveness.forgive && "forgive" }));
    });

  function submit() {
    remember("loops", link, {
      ...Object.fromEntries(inputs.map(({ name, value }) => [name, value])),
      forgive: forgive.checked,
    });
    run();
  }

  run();
  const fields = inputs.map((control, index) => field(FIELDS[index][1], control));
  return panel(
    "A survey",
    form(submit, ...fields, tick("Forgive repeats", forgive), h("button", { class: "primary" }, "Play them")),
    task.element,
    result,
  );
}

/** @type {(survey: Survey, series: import("../link.js").Settings) => Child[]} */
function describe(survey, series) {
  const { played, undecided, longest, histogram } = survey;
  /** @type {(share: Share, count: string, what: string) => HTMLElement} */
  const figure = ({ share, low, high }, count, what) =>
    h(
      "span",
      { class: "figure" },
      h("b", {}, percent(share)),
      ` ${what}: ${counted(count, "deal")} (${percent(low)} to ${percent(high)})`,
    );
  const lengths = histogram.map((bin) => ({
    label: grouped(bin.from),
    values: [Number(bin.finish), Number(bin.loop)],
  }));
  const periods = Object.entries(survey.periods).map(([period, deals]) => ({
    label: grouped(period),
    values: [0, Number(deals)],
  }));
  const commonest = new Set(periods.toSorted((a, b) => b.values[1] - a.values[1]).slice(0, MAX_PERIODS));
  /** @type {(title: string, bars: typeof lengths) => Child} */
  const chart = (title, bars) =>
    bars.length > 0 &&
    h("div", {}, h("h3", {}, title), barChart(title, ["Deals that finish", "Deals that loop"], bars));
  return [
    h(
      "p",
      { class: "sum", role: "status" },
      figure(survey.finish_share, survey.finish, "finish"),
      " ",
      figure(survey.loop_share, survey.loop, "loop"),
    ),
    note(
      `Sampled from ${counted(played, "deal")}, with 95% intervals. `,
      undecided !== "0" && `Undecided: ${counted(undecided, "deal")}. `,
      longest &&
        h(
          "a",
          { href: linkTo("table", series, { index: longest.index }) },
          `Watch the longest finish, of ${counted(longest.turns, "turn")}.`,
        ),
    ),
    h(
      "div",
      { class: "pair" },
      chart("Turns until the finish, or until the loop begins", lengths),
      chart(
        periods.length > MAX_PERIODS ? "The commonest periods" : "The loops’ periods, in turns",

        periods.filter((bar) => commonest.has(bar)),
      ),
    ),
  ];
}
