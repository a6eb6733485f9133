import assert from "node:assert/strict";
import { scenario, sedaps } from "./browser.js";

scenario("Swap opens on the published pair, and takes any two cards", async (reader) => {
  await reader.open("swap");
  await reader.sees(/part at turn 15.*Player 2 wins after 144 turns.*from turn 1,015 it repeats every 520 turns/);
  await reader.press("Run to the first difference");
  const [a, b] = [reader.region("Game A"), reader.region("Game B")];
  await reader.sees(/17 cards.*20 cards.*14 cards/, a);
  await reader.sees(/14 cards.*23 cards.*14 cards/, b);
  await reader.press("Run to the end");
  await reader.sees(/Turn 144.*51 cards.*Turn 1,535/);
  assert.match(await reader.certified("Certificate B"), /Valid.*520/);
  await reader.press("Back to the start");
  for (const name of ["7 of clubs", "4 of spades"]) await a.getByRole("img", { name }).click();
  await reader.idle();
  await reader.reload(/a=7C&b=4S/);
  assert.equal((await reader.hand(1, b))[0], "4 of spades, picked");
});

scenario("Past reveals bits, applies its filters, and scrubs the history", async (reader) => {
  await reader.open("past");
  await reader.sees(/51 cards, 3 players\. This position has 4 possible pasts\./);
  await reader.press("Reveal a bit");
  await reader.sees(/2 still stand/);
  await reader.press("Reveal a bit");
  await reader.sees(/The true past/, reader.region("Past 00"));
  await reader.press("Hide");
  await reader.tick("It began with a fair deal");
  await reader.sees(
    /24,310 at turn 24; 97,240 at turn 27; 1,361,360 at turn 30; 8,751,600 at turn 33/,
    reader.region("Past 10"),
  );
  await reader.sees(/Excluded/, reader.region("Past 11"));
  await reader.tick("Its turn is known");
  await reader.reload(/timed=1/);
  await reader.sees(/1 still stands.*69,150,842,132 fair deals.*turn 66/);
  await reader.press("Replay", reader.region("Past 01"));
  await reader.page.getByText("From past 01, ").waitFor();
  assert.match(await reader.certified(), /Valid.*85/);
  assert.equal((await reader.download("Ledger")).trim().split("\n").length, 87);
  await reader.page.getByText("The whole history as bits").click();
  await reader.page.getByText("170 bits, first turn first").waitFor();
  await reader.press("Back to the start");
  await reader.sees(/Turn 0.*17 cards.*17 cards.*17 cards/, reader.region("The present"));
});

scenario("Past offers the witness, the four-past presents, and the Table's game", async (reader) => {
  await reader.open("past?example=witness&fair=1");
  await reader.sees(/4 possible pasts, and 0 still stand/);
  await reader.open("past?example=turn-32&fair=1&timed=1");
  await reader.sees(/77,014,080.*179,358,976.*24,504,480.*203,853,936/);
  await reader.open("table?seed=1&cards=52&players=4&turn=9");
  await reader.follow("Where could this turn have come from?");
  const present = reader.region("The present");
  await reader.sees(/Turn 9.*Player 1 East.*Player 2 South.*Player 3 West.*Player 4 North/, present);
  const [east, south, west, north] = await present
    .getByRole("list")
    .evaluateAll((hands) => hands.map((hand) => hand.getBoundingClientRect().toJSON()));
  assert.ok(west.x < east.x && north.y < east.y && east.y < south.y);
});

scenario("Record turns a number into a deck and back", async (reader) => {
  const { page } = reader;
  const number = () => page.getByRole("textbox", { name: "Number" }).inputValue();
  await reader.open("record");
  await reader.sees(/14,134,725,141,735.*has 44 digits.*10 × 15!/);
  await reader.press("king of spades");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await reader.idle();
  assert.equal(await number(), "14.134725141734");
  await reader.type("Number", "-1");
  await page.getByRole("alert").waitFor();
  await reader.type("Number", "0");
  const card = (/** @type {string} */ name) => page.getByRole("button", { name });
  await card("king of clubs").dragTo(card("king of hearts"), { steps: 4 });
  await reader.reload(/value=0.000000000004/);
  assert.equal(await number(), "0.000000000004");
  assert.match(await reader.download("This record (PDF)"), /^%PDF/);
  await reader.follow("Deal it");
  assert.deepEqual((await reader.hand(1)).slice(0, 2), ["ace of spades", "ace of clubs"]);
});

scenario("Loops fills its atlas, and plays a family", async (reader) => {
  await reader.open("loops");
  await reader.page.getByRole("button", { name: "15 loop" }).waitFor();
  await reader.sees(/11 none 12 loop 13 none 14 none 15 loop/);
  await reader.press(/^List the families/);
  await reader.sees(/ABC 3, 4, 5 9 .*ACB 3, 5, 4 60/);
  assert.match(await reader.certified(), /Valid/);
  await reader.follow("The loop");
  await reader.sees(/from turn 0 it repeats every 9 turns/);

  await reader.open("loops?rule=bataille&cards=52&fair=1");
  await reader.sees(/Found There is a loop that keeps 2 players in the game and that a fair deal reaches/);
  assert.match(await reader.certified(), /Valid/);
  await reader.follow("Its fair deal");
  await reader.sees(/26 cards.*26 cards.*A tie starts a war with no cards face down.*Nobody wins/);
  await reader.open("loops?rule=classic");
  await reader.sees(/takes only the games in its list/);
  await reader.choose("Game", "Seat order");
  await reader.press(/^6 /);
  await reader.sees(/6 cards Found/);
});

scenario("the Survey answers as the command line does, and leads to its longest game", async (reader) => {
  const surveyed = (/** @type {string[]} */ ...flags) =>
    JSON.parse(sedaps(["survey", "--deals", "900", "--json", ...flags]));
  await reader.open("survey?rule=classic&deals=900");
  const { turns, wars, by_top_cards, longest } = surveyed("--rule", "classic");
  await reader.sees(/900 deals of 52 cards to 2 players/);
  await reader.sees(new RegExp(`${turns.median} turns`), reader.region("How long?"));
  await reader.sees(new RegExp(`${wars.mean.toFixed(1)} wars`), reader.region("How many wars?"));
  await reader.sees(/100% 900 deals had a winner/, reader.region("Does it end?"));
  await reader.sees(new RegExp(`2 aces ${Number((100 * by_top_cards[2].share).toFixed(1))}%`));
  const widths = await reader.page.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.getAttribute("width")));
  assert.equal(new Set(widths).size, 1);
  await reader.follow(/Watch the longest game/);
  await reader.sees(new RegExp(`wins after ${longest.turns.toLocaleString("en")} turns`));

  await reader.follow("Survey");
  await reader.choose("Game", "Default: no wars");
  await reader.lacks(/Sampled/);
  await reader.press("Play them");
  for (const period of Object.keys(surveyed().periods)) {
    await reader.sees(
      new RegExp(`\\b${Number(period).toLocaleString("en")} turns`),
      reader.region("How many turns the loops take"),
    );
  }
});

scenario("Verify checks dropped certificates, and reproduces the claims", async (reader) => {
  const { page } = reader;
  await reader.open("verify");
  await reader.press("Try a true one");
  await reader.sees(/Valid .*520/);
  await reader.press("Try a forged one");
  await reader.reload(/519/);
  await reader.sees(/False /);
  const certificate = sedaps(["play", "--example", "finish-144", "--certificate", "-"]).split("\n")[0];
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "game.json"));
    return dropped;
  }, certificate);
  await page.dispatchEvent("textarea", "drop", { dataTransfer });
  await reader.idle();
  await reader.sees(/Valid .*144/);
  await reader.press("Reproduce");
  await reader.sees(/\b([1-9]\d*) of \1 claims hold/);
});
