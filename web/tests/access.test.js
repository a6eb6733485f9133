import assert from "node:assert/strict";
import axe from "axe-core";
import { scenario } from "./browser.js";

const LINKS = [
  "table?example=finish-144&turn=40",
  "table?example=loop-520&turn=1535",
  "swap",
  "past?example=turn-32&fair=1&timed=1&bits=1",
  "record",
  "loops?deals=2000",
  "verify",
];
const LOOKS = /** @type {const} */ ([
  [1280, "light"],
  [375, "dark"],
]);

scenario("every view passes axe and fits its width, wide and light or narrow and dark", async (reader) => {
  const { page } = reader;
  await reader.open("verify");
  await page.evaluate(axe.source);
  for (const link of LINKS) {
    await reader.open(link);
    for (const summary of await page.locator("summary:visible").all()) await summary.click();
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
