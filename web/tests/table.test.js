import assert from "node:assert/strict";
import { scenario, sedaps } from "./browser.js";

scenario("the Table steps, plays, scrubs and jumps, and its link and files hold", async (reader) => {
  const { page } = reader;
  await reader.open("");
  await reader.sees(/from turn 1,015 it repeats every 520 turns/);
  await reader.choose("Example", "The game that ends in 144 turns");
  assert.deepEqual((await reader.hand(1)).slice(0, 2), ["7 of clubs", "5 of diamonds"]);
  await reader.sees(/51 in hands \+ 1 left out = 52 in all.*867/);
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
  assert.match(await reader.download("This deal (PDF)"), /^%PDF.*Player 3: 17 cards/s);
  assert.match(await reader.download("Lesson (PDF)"), /^%PDF.*Group 8/s);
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
  await reader.sees(/Turn 1,535.*Forgiven: ?A♥. ?K♠.*49 in hands \+ 2 given up/);
  await reader.press("Undo the last forgiveness");
  await reader.sees(/The same hands again.*51 in hands \+ 1 left out/);
  await reader.choose("At a repeat", "Always forgive");
  await reader.press("Jump to the end");
  const { winner, interventions } = JSON.parse(sedaps(["play", "--example", "loop-520", "--forgive", "--json"]));
  await reader.sees(
    new RegExp(`Player ${winner} wins, and collects the forgiven cards.*With ${interventions} repeats? forgiven`),
  );
  assert.match(await reader.certified(), /Valid/);
});

scenario("predictions are scored, and a new deal keeps its secret", async (reader) => {
  await reader.open("table?example=finish-144&sealed=1");
  await reader.sees(/The end is a secret/);
  await reader.tick("Hide the hands");
  assert.deepEqual([...new Set(await reader.hand(1))], ["face down"]);
  await reader.press(/^Player 2 17/);
  await reader.sees(/Right: 1 of 1/);
  await reader.press(/^Player 1 16/);
  await reader.press("Step back");
  await reader.sees(/You have seen the next turn/);
  await reader.page.getByRole("button", { name: /^Player 2 19/ }).dispatchEvent("click");
  assert.equal(await reader.page.getByRole("slider").getAttribute("max"), "2");
  await reader.press("Nobody");
  for (const tab of ["Swap", "Past", "Table"]) await reader.follow(tab);
  await reader.press("Jump to the end");
  await reader.sees(/No: Player 2 wins the game\. Score: 1 of 2 turns, 0 of 1 games/);
  await reader.press("Shuffle");
  await reader.sees(/The end is a secret/);
  assert.deepEqual([...new Set(await reader.hand(1))], ["face down"]);
});

scenario("seeds and turns past 2^53 survive", async (reader) => {
  await reader.open("table");
  await reader.unfold("Your own cards or rules");
  await reader.choose("Start from", "a seed");
  await reader.type("Seed", "18446744073709551615");
  await reader.choose("Card left out", "A♣");
  await reader.press("Deal");
  await reader.sees(/A♣. ?is left out/);
  const expected = JSON.parse(sedaps(["play", "--seed", "18446744073709551615", "--marker", "AC", "--json"]));
  assert.deepEqual(JSON.parse(await reader.download("Certificate")).start, expected.start);

  const position = "9007199254740997 9007199254740995 | 9007199254740994 9007199254740996 9007199254740993";
  await reader.open(`table?position=${position}&turn=999999999999999999`);
  await reader.sees(/Turn 999,999,999,999,999,999/);
  const [hand] = JSON.parse(sedaps(["play", position, "--at", "999999999999999999", "--json"])).state;
  assert.deepEqual(
    await reader.hand(1),
    hand.map((/** @type {string} */ number) => `card ${number}`),
  );
  assert.match(await reader.download("Certificate"), /9007199254740993/);
  assert.match(await reader.certified(), /Valid/);
});

scenario("pasted text stays text, and labels change nothing", async (reader) => {
  const { page } = reader;
  await reader.open("table");
  await reader.deal("7C <b>bold</b> | 4S");
  await reader.sees(/<b>bold/, page.getByRole("alert"));
  await reader.deal("7♣ 5♦ 6♠\n10♦ A♣\n4♠");
  await reader.unfold("Label the turns");
  const load = async (/** @type {string} */ text) => {
    await page
      .getByLabel("Choose a file of labels")
      .setInputFiles({ name: "labels.txt", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${text}`, "utf16le") });
    await reader.idle();
  };
  await load("1 <i>2</i>");
  await reader.sees(/Item 2, "<i>2<\/i>", is not a number/);
  await load("14.134725141734693790457\n21.022");
  await reader.press("Step forward");
  await reader.sees(/Turn 1 \(14\.134725141734693790457\) ?Player 2 takes 10♦. ?4♠. ?7♣/);
  await load("turn,stored_y_n_label,before_P1\r\n1,<u>first</u>,16\r\n2,21.022039638772,15\r\n");
  await reader.sees(/Turn 1 \(<u>first<\/u>\).*2 labels from labels.txt/);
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

scenario("the Table plays a war with its face-down cards, under the rule that the reader sets", async (reader) => {
  const laid = (/** @type {number} */ player) =>
    reader.page
      .getByRole("list", { name: `Laid by player ${player}` })
      .getByRole("img")
      .evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  await reader.open("table");
  await reader.unfold("Your own cards or rules");
  await reader.choose("Game", "Bataille");
  await reader.choose("Cards down in a war", "1");
  await reader.deal("5 2 K 5 | 5 3 7 9");
  await reader.sees(/A tie starts a war with 1 card face down/);
  await reader.press("Step forward");
  await reader.sees(/Player 1 wins a war: 6 cards/);
  assert.deepEqual(await laid(1), ["card 5", "face down", "king"]);
  assert.deepEqual(await reader.hand(1), ["card 5", "king", "card 7", "card 2", "card 3", "card 5", "card 5"]);
  assert.match(await reader.certified(), /Valid/);
  await reader.deal("5 2 | 5 3");
  await reader.press("Jump to the end");
  await reader.sees(/The game is a draw.*It is a draw after 1 turn and 1 war/);

  await reader.choose("Example", "Classic War");
  await reader.press("Jump to the end");
  const { winner, turns, wars } = JSON.parse(sedaps(["play", "--seed", "11", "--rule", "classic", "--json"]));
  await reader.sees(new RegExp(`Player ${winner} wins after ${turns} turns and ${wars} wars`));
  assert.equal((await reader.hand(winner)).length, 52);
  assert.match(await reader.download("Guide (PDF)"), /3 cards face down/);
  await reader.follow("Swap");
  await reader.sees(/the games first part at turn.*A tie starts a war/);
  await reader.open("past?seed=11&rule=classic");
  await reader.isRefused("Game", /does not hold with wars/);
  await reader.open("table");
  await reader.choose("Example", "The endless deal of 52 cards");
  await reader.sees(/26 cards.*26 cards.*13 ranks, 4 of each.*Nobody wins/);
});
