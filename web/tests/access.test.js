import assert from "node:assert/strict";
import axe from "axe-core";
import { scenario } from "./browser.js";

const LINKS = [
  "table?example=finish-144&turn=40",
  "table?example=loop-520&turn=1535",
  "table?seed=11&rule=classic&turn=2",
  "table?seed=1&cards=52&players=6&sealed=1&hidden=1",
  "survey?deals=500",
  "swap",
  "past?example=turn-32&fair=1&timed=1&bits=1",
  "record",
  "loops?players=2",
  "verify?certificate=1",
];
const LOOKS = /** @type {const} */ ([
  [1280, "light"],
  [360, "dark"],
]);

scenario("every view passes axe and fits its width, wide and light or narrow and dark", async (reader) => {
  const { page } = reader;
  await reader.open("verify");
  await page.evaluate(axe.source);
  for (const link of LINKS) {
    await reader.open(link);
    await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
    await reader.idle();
    for (const [width, colorScheme] of LOOKS) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      /** @type {axe.AxeResults} */
      const { violations } = await page.evaluate(`axe.run({ preload: false, resultTypes: ["violations"] })`);
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${link} at ${width}: ${id}: ${nodes[0].html}`),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, link);
    }
  }
});
