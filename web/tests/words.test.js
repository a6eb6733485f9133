// The page speaks of its own controls, and says what is true.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenario, sedaps, serve } from "./browser.js";

scenario("a refusal stands beside its control, and names no flag", async (reader) => {
  const box = "Hands, front card first";
  await reader.open("table");
  for (const [hands, pattern] of /** @type {const} */ ([
    ["AS KH | AS 2D", /AS appears twice.*“Game”/],
    ["1 2\n3 4\n5 6\n7 8\n9 10\n11 12\n13 14", /“Read a grid as”/],
    ["1 2 | 3\n4 5 | 6", /one position at a time/],
    ['{"cards": 1}', /JSON/],
  ])) {
    await reader.deal(hands);
    await reader.isRefused(box, pattern);
    await reader.lacks(/Copy link/);
  }
  await reader.open("table?seed=1&players=9");
  await reader.isRefused("Players", /2 to 6 players/);
  await reader.open("table?seed=1&short=draw");
  await reader.sees(/“Out of cards in a war”.*needs a game with wars/, reader.page.getByRole("alert"));
  await reader.open("survey?deals=0");
  await reader.isRefused("Deals", /“Deals” must be at least 1/);
  await reader.open("record?value=1&scale=99999999999");
  await reader.isRefused("Decimal places", /too large/);
  await reader.type("Decimal places", "2");
});

scenario("Past says which game it judges, and why no fair deal reaches it", async (reader) => {
  /** @type {string[][]} */
  const hands = JSON.parse(sedaps(["past", "--example", "turn-85", "--json"])).state;
  const written = (/** @type {string[][]} */ all) => all.map((hand) => hand.join(" ")).join(" | ");
  await reader.open(`past?position=${written(hands).replace("5C", "")}`);
  await reader.sees(/50 cards, 3 players; 5♣. ?is missing/);

  const backwards = written(hands.map((hand) => hand.toReversed()));
  const { explanation } = JSON.parse(sedaps(["reach", backwards, "--json"]));
  await reader.open(`past?position=${backwards}&fair=1`);
  await reader.sees(new RegExp(`Excluded ${explanation}`, "i"), reader.region("The present"));
  await reader.open("past?position=1 2 3 | 4 5&fair=1");
  await reader.sees(/0 possible pasts.*Reached A fair deal gets there at turn 0/);
  await reader.open("past?position=6 1 7 4 | 3 5 2&fair=1");
  await reader.sees(/fair deals in all\. This past is on a loop, so each comes back every 8 turns/);
});

scenario(
  "when time runs out, the page says so",
  async (reader) => {
    const hasty = await serve("--time-limit", "0");
    try {
      reader.address = hasty.address;
      await reader.open("survey?deals=1e12");
      await reader.sees(/You asked for 1,000,000,000,000, but time ran out/);
      await reader.open("verify?reproduce=1");
      await reader.sees(/are undecided, because time ran out/);
    } finally {
      hasty.stop();
    }
  },
  { builds: ["served"] },
);

scenario(
  "on a plain-http host, which has no clipboard, the link is offered to copy by hand",
  async (reader) => {
    const body = readFileSync(new URL(reader.address));
    // The browser is handed the file, so nothing leaves this machine.
    reader.address = "http://school.test/sedaps.html";
    await reader.page.route(reader.address, (route) => route.fulfill({ body, contentType: "text/html" }));
    await reader.open("table?example=finish-144&turn=9");
    assert.equal(await reader.page.evaluate(() => isSecureContext), false);
    await reader.press("Copy link");
    await reader.lacks(/Link copied/);
    const link = await reader.page.getByRole("textbox", { name: "The link" }).inputValue();
    assert.equal(link, `${reader.address}#table?example=finish-144&turn=9`);
  },
  { builds: ["file"] },
);
