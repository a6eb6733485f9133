// The page on a screen of 360 by 640, by touch.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";

/** Layout does not depend on where the engine runs. */
const PHONE = { phone: true, builds: /** @type {"served"[]} */ (["served"]) };

scenario(
  "the front cards and the buttons are in view together, and nothing jumps between taps",
  async (reader) => {
    const { page } = reader;
    const places = () =>
      page
        .locator(".playback button, .seat, .cards li:first-child, .tick:visible")
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x, y + scrollY]));
    for (const game of ["example=finish-144", "seed=11&rule=classic", "seed=1&cards=52&players=4"]) {
      await reader.open(`table?${game}`);
      await page.locator(".playback").evaluate((keys) => keys.scrollIntoView());
      for (const each of await page.locator(".playback button, .seat, .cards li:first-child").all())
        await reader.hasInView(each);
      const start = await places();
      for (const turn of [1, 2, 3, 30, 60]) {
        await page.getByRole("slider").fill(String(turn));
        await reader.idle();
        // An empty hand has no front card, but its place is kept.
        assert.deepEqual(await places(), start, `${game} at turn ${turn}`);
      }
    }
    await page.setViewportSize({ width: 1280, height: 800 });
    await reader.open("table?example=loop-520");
    await page.evaluate(() => scrollTo(0, 0));
    await reader.hasInView(page.locator(".felt"));
  },
  PHONE,
);

scenario(
  "every target is large enough for a finger, and every fanned card shows its whole corner",
  async (reader) => {
    for (const link of [
      "table?example=spivey-52",
      "table?example=loop-520&turn=200",
      "survey?deals=99",
      "swap",
      "past",
      "record",
      "verify",
    ]) {
      await reader.open(link);
      const small = await reader.page
        .locator(":is(button, select, summary, .button, .tick, nav a):visible")
        .evaluateAll((all) =>
          all.filter((each) => each.getBoundingClientRect().height < 43.5).map((each) => each.outerHTML),
        );
      assert.deepEqual(small, [], link);
      const covered = await reader.page
        .locator(".cards li:visible")
        .evaluateAll((slots) =>
          slots
            .filter(
              (slot) =>
                (slot.querySelector(".corner b")?.getBoundingClientRect().right ?? 0) >
                slot.getBoundingClientRect().right + 0.5,
            )
            .map((slot) => slot.textContent),
        );
      assert.deepEqual(covered, [], link);
    }
  },
  PHONE,
);

scenario(
  "an error or an answer lands on screen, and a finger can drag a card",
  async (reader) => {
    const { page } = reader;
    await reader.open("table");
    await reader.deal("AS KH | AS 2D");
    await reader.isRefused("Hands", /twice/);
    await reader.open("loops?players=2");
    await reader.press(/^5 /);
    await reader.hasInView(page.getByText("There is a loop"));
    await reader.open("past");
    await reader.tick("It began with a fair deal");
    await reader.hasInView(page.getByText("2 still stand"));

    await reader.open("record?value=0");
    const card = (/** @type {string} */ name) => page.getByRole("button", { name });
    await card("king of spades").scrollIntoViewIfNeeded();
    const [from, to] = [await card("king of spades").boundingBox(), await card("queen of hearts").boundingBox()];
    assert.ok(from && to);
    const screen = await page.context().newCDPSession(page);
    for (const [step, type] of /** @type {const} */ (["touchStart", "touchMove", "touchMove", "touchMove"]).entries()) {
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x: from.x + 20 + ((to.x - from.x) * step) / 3, y: from.y + 20 }],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForURL(/value=0\.0+[1-9]/);
    const order = await page
      .locator(".layout button")
      .evaluateAll((cards) => cards.map((each) => each.getAttribute("value")));
    assert.deepEqual(order.slice(43, 48), ["QS", "KS", "QH", "QD", "QC"]);
  },
  PHONE,
);
