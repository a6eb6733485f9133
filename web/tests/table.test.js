import assert from "node:assert/strict";
import { scenario, sedaps } from "./browser.js";

scenario("the Table steps, plays, scrubs and jumps, and its link and files hold", async (reader) => {
  const { page } = reader;
  await reader.open("");
  await reader.sees(/from turn 1,015 it repeats every 520 turns/);
  await reader.choose("Example", "The game that ends in 144 turns");
  assert.deepEqual((await reader.hand(1)).slice(0, 2), ["7 of clubs", "5 of diamonds"]);
  await reader.sees(/51 in hands \+ 0 in escrow \+ 1 marker = 52 in all.*867/);
  await reader.press("Step forward");
  assert.deepEqual((await reader.hand(2)).slice(-3), ["10 of diamonds", "4 of spades", "7 of clubs"]);
  await page.keyboard.press("ArrowLeft");
  await reader.idle();
  assert.equal((await reader.hand(2)).length, 17);
  await page.getByRole("slider").fill("100");
  await reader.reload(/turn=100/);
  await reader.sees(/Turn 100/);
  await reader.choose("Speed", "Very fast");
  await reader.press("Play");
  await page.getByText("Player 2 wins.").waitFor();
  assert.equal((await reader.hand(2)).length, 51);
  assert.match(await reader.certified(), /Valid.*144/);
  assert.ok(sedaps(["play", "--example", "finish-144", "--ledger", "-"]).startsWith(await reader.download("Ledger")));
  assert.match(await reader.download("Guide (PDF)"), /^%PDF/);
  assert.match(await reader.download("Cards (PDF)"), /^%PDF/);
});

scenario("a repeat shows two equal states, and can be held or forgiven", async (reader) => {
  await reader.open("table?example=loop-520");
  await reader.press("Jump to the end");
  const repeat = reader.region("The same hands again");
  await reader.sees(/Turn 1,015.*Turn 1,535/, repeat);
  const both = await reader.hand(1, repeat);
  assert.deepEqual(both.slice(0, 11), both.slice(11));
  await reader.choose("Speed", "Very fast");
  await reader.press("Hold once");
  await repeat.getByText("Turn 2,055").waitFor();
  await reader.press("Forgive once");
  await reader.reload(/forgiven=1/);
  await reader.sees(/Turn 1,535.*Forgiven: ?A♥ ?K♠.*49 in hands \+ 2 in escrow/);
  await reader.choose("At a repeat", "Always forgive");
  await reader.press("Jump to the end");
  const { winner, interventions } = JSON.parse(sedaps(["play", "--example", "loop-520", "--forgive", "--json"]));
  await reader.sees(
    new RegExp(`Player ${winner} wins, and collects the escrow.*With ${interventions} repeats? forgiven`),
  );
  assert.match(await reader.certified(), /Valid/);
});

scenario("predictions are scored, and a new deal keeps its secret", async (reader) => {
  await reader.open("table?example=finish-144&sealed=1");
  await reader.sees(/The end is a secret/);
  await reader.tick("Hide the hands");
  assert.deepEqual([...new Set(await reader.hand(1))], ["face down"]);
  await reader.press("Player 2", reader.region("Who takes the next turn?"));
  await reader.press("Player 1", reader.region("Who takes the next turn?"));
  await reader.press("Nobody");
  await reader.press("Jump to the end");
  await reader.sees(/1 of 2 turns, 0 of 1 games\. No: Player 2 wins the game/);
  await reader.press("Shuffle a new deal");
  await reader.sees(/The end is a secret/);
});

scenario("seeds and turns past 2^53 survive", async (reader) => {
  await reader.open("table");
  await reader.page.getByText("Seed, record or your own cards").click();
  await reader.choose("Start from", "a seed");
  await reader.type("Seed", "18446744073709551615");
  await reader.choose("Marker", "A♣");
  await reader.press("Deal");
  await reader.sees(/Marker \(A♣\)/);
  const expected = JSON.parse(sedaps(["play", "--seed", "18446744073709551615", "--marker", "AC", "--json"]));
  assert.deepEqual(JSON.parse(await reader.download("Certificate")).start, expected.start);

  const position = "9007199254740997 9007199254740995 | 9007199254740994 9007199254740996 9007199254740993";
  await reader.open(`table?position=${position}&turn=999999999999999999`);
  await reader.sees(/Turn 999,999,999,999,999,999/);
  const hand = /"state":\[\[(.*?)\]/.exec(sedaps(["play", position, "--at", "999999999999999999", "--json"]))?.[1];
  assert.deepEqual(
    await reader.hand(1),
    hand?.split(",").map((number) => `card ${number}`),
  );
  assert.match(await reader.download("Certificate"), /9007199254740993/);
});

scenario("pasted text stays text, and labels change nothing", async (reader) => {
  const { page } = reader;
  await reader.open("table");
  await page.getByText("Seed, record or your own cards").click();
  await reader.type("Hands, front card first, or a deck", "7C <b>bold</b> | 4S");
  await reader.press("Deal");
  await reader.sees(/<b>bold/, page.getByRole("alert"));
  await reader.type("Hands, front card first, or a deck", "7♣ 5♦ 6♠\n10♦ A♣\n4♠");
  await reader.press("Deal");
  await page.getByText("Label the turns").click();
  const load = async (/** @type {string} */ text) => {
    await page
      .getByLabel("A text file of numbers")
      .setInputFiles({ name: "labels.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
    await reader.idle();
  };
  await load("1 <i>2</i>");
  await reader.sees(/Item 2 is not a number: “<i>2<\/i>”/);
  await load("14.134725141734693790457\n21.022");
  await reader.press("Step forward");
  await reader.sees(/Turn 1 \(14\.134725141734693790457\) ?Player 2 takes 10♦ ?4♠ ?7♣/);
});

scenario("cards travel, unless the reader wants no motion", async (reader) => {
  await reader.open("table?seed=1&cards=7&players=2");
  await reader.page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
      document.body.dataset.moved = "yes";
      return animate.apply(this, how);
    };
  });
  for (const [reducedMotion, moved] of /** @type {const} */ ([
    ["reduce", null],
    ["no-preference", "yes"],
  ])) {
    await reader.page.emulateMedia({ reducedMotion });
    await reader.press("Step forward");
    assert.equal(await reader.page.getAttribute("body", "data-moved"), moved);
  }
});
