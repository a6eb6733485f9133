// An answer is shown only with the inputs that produced it, whatever is refused, slow, cancelled or cut off.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scenario, sedaps } from "./browser.js";

const SERVED = { builds: /** @type {"served"[]} */ (["served"]) };
const certificate = () => sedaps(["play", "--example", "loop-520", "--certificate", "-"]).split("\n")[0];
const forged = () => certificate().replace(/"period": ?520/, '"period":519');
const deckOf = (/** @type {string} */ value) => JSON.parse(sedaps(["record", "encode", value, "--json"])).cards;

scenario("Verify reads a file again when it is chosen again, and judges each of several", async (reader) => {
  const folder = mkdtempSync(join(tmpdir(), "sedaps-"));
  const choose = async (/** @type {Record<string, string>} */ files) => {
    const paths = Object.keys(files).map((name) => join(folder, name));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const chooser = reader.page.getByLabel("Choose files");
    await chooser.setInputFiles(paths);
    await reader.idle();
    // A browser stays silent if the chooser still holds the file that is chosen.
    assert.equal(await chooser.inputValue(), "");
  };
  try {
    await reader.open("verify");
    await choose({ "a.json": certificate() });
    await reader.sees(/Valid a\.json/);
    await choose({ "a.json": forged() });
    await reader.sees(/False a\.json/);
    await reader.press("Try a true one");
    await reader.lacks(/a\.json/);
    await choose({ "a.json": certificate(), "b.json": forged(), "c.json": certificate().slice(0, 99), "d.json": "" });
    await reader.sees(
      /Valid a\.json.*False b\.json.*Not a certificate c\.json: .*cut off.*Not a certificate d\.json: It is empty/,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
});

scenario("a refused number or deck leaves nothing to deal, keep or misread", async (reader) => {
  const number = () => reader.page.getByRole("textbox", { name: "Number" }).inputValue();
  await reader.open("record");
  await reader.type("Number", "3.14159265358979");
  await reader.isRefused("Number", /14 decimal places and “Decimal places” is 12/);
  await reader.lacks(/Deal it|Copy link|Print/);
  await reader.type("Decimal places", "14");
  assert.equal(await reader.link(), "record?value=3.14159265358979&scale=14");

  const deck = deckOf("3.14");
  await reader.unfold("Copy this deck, or paste another");
  await reader.type("The deck as text", deck.with(1, deck[0]).join(" "));
  await reader.isRefused("The deck as text", /twice/);
  assert.equal(await number(), "");
  await reader.type("The deck as text", deck.join(" "));
  await reader.type("Decimal places", "12");
  assert.equal(await number(), "3.14");
  await reader.sees(/12 places to the right.*3,140,000,000,000/);
  await reader.type("Decimal places", "0");
  await reader.type("Number", "9".repeat(66));
  await reader.sees(/has 220 digits\. The place of the last order has 220/);
});

scenario(
  "two quick swaps on a slow link give the order that was asked for",
  async (reader) => {
    await reader.open("record?value=0");
    const catchUp = await reader.slowDown();
    for (const name of ["king of clubs", "king of diamonds", "king of hearts", "king of spades"]) {
      await reader.page.getByRole("button", { name }).click();
    }
    await catchUp();
    const order = await reader.page
      .locator(".layout button")
      .evaluateAll((cards) => cards.map((card) => card.getAttribute("value")));
    assert.deepEqual(order.slice(-4), ["KH", "KS", "KC", "KD"]);
    assert.equal(await reader.link(), "record?value=0.000000000007&scale=12");
  },
  SERVED,
);

scenario("a cancelled survey shows no figures and stays cancelled, and a finished one is kept", async (reader) => {
  const { page } = reader;
  await reader.open("survey?deals=300");
  await reader.sees(/300 deals of 51 cards to 3 players/);
  await reader.choose("Players", "4");
  await reader.type("Deals", "1e12");
  await page.getByRole("button", { name: "Play them" }).click();
  await page.getByText(/[\d,]+ steps/).waitFor();
  // Other views work in the meantime.
  await reader.follow("Table");
  await reader.sees(/repeats every 520 turns/);
  await page.getByRole("link", { name: "Survey" }).click();
  await reader.press("Cancel");
  await reader.lacks(/Sampled|Copy link/);
  await reader.follow("Table");
  await page.goBack();
  await page.getByText("Cancelled.").waitFor();
  await reader.type("Deals", "200");
  await reader.press("Play them");
  const figures = await reader.region("How long?").elementHandle();
  for (const tab of ["Record", "Survey"]) await reader.follow(tab);
  await reader.sees(/200 deals of 52 cards to 4 players/);
  assert.ok(await figures?.isVisible());
});

scenario(
  "when the server stops, the table, the link and the files still agree",
  async (reader) => {
    await reader.open("table?example=loop-520&turn=1535");
    let restart = await reader.cutOff();
    await reader.press("Forgive once");
    await reader.sees(/cannot reach its server.*The same hands again/);
    await reader.hasInView(reader.page.getByRole("alert"));
    await restart();
    assert.equal(await reader.link(), "table?example=loop-520&turn=1535");
    assert.match(await reader.certified(), /Valid.*520/);
    await reader.press("Try again");
    await reader.sees(/2 given up/);
    await reader.lacks(/cannot reach/);

    await reader.open("swap");
    restart = await reader.cutOff();
    await reader.choose("Swap", "A♠\uFE0E");
    assert.equal(await reader.page.getByRole("combobox", { name: "Swap" }).inputValue(), "KS");
    await restart();
    assert.match(await reader.link(), /a=KS&b=10D/);
    assert.match(await reader.certified("Certificate B"), /Valid.*520/);
    await reader.press("Step forward");

    await reader.open("loops?players=2");
    restart = await reader.cutOff();
    await reader.choose("Hands", "6");
    await reader.sees(/cannot reach its server/);
    await reader.lacks(/Certificate|2 hands/);
    await restart();
    await reader.choose("Hands", "2");
  },
  SERVED,
);

scenario("nothing carries over from one start to the next, and Swap takes up the Table's deal", async (reader) => {
  await reader.open("table?position=6 1 7 4 | 3 5 2&turn=3");
  await reader.follow("Where could this turn have come from?");
  await reader.deal("6 1 7 | 3 5 2 | 4");
  assert.deepEqual(await reader.hand(3, reader.region("The present")), ["card 4"]);
  await reader.choose("Example", "Four players at turn 12");
  await reader.deal("2 1 | 3");
  await reader.sees(/3 cards, 2 players/);

  await reader.follow("Swap");
  await reader.sees(/Player 1 4 cards.*Player 2 3 cards/, reader.region("Game A"));
  await reader.choose("Example", "Spivey’s two-player loop");
  await reader.sees(/games first part.*The lowest number wins/);
  await reader.lacks(/highest/);
  const [first, second] = await reader.page.locator("label select").locator("visible=true").all();
  assert.equal(await second.locator("option:disabled").getAttribute("value"), await first.inputValue());
  assert.deepEqual((await first.locator("option").allInnerTexts()).slice(0, 3), ["52", "51", "50"]);
  for (const tab of ["Table", "Swap"]) await reader.follow(tab);
  await reader.sees(/The lowest number wins/);
});

scenario("a link restores what was on show, or the page says that it cannot", async (reader) => {
  await reader.open("verify");
  await reader.type("Or drop files here, or paste one", certificate() + " ".repeat(9000));
  await reader.press("Copy link");
  await reader.sees(/Valid.*too long for a link/);
  await reader.type("Or drop files here, or paste one", forged());
  const link = await reader.link();
  await reader.page.goto("about:blank");
  await reader.open(link);
  await reader.sees(/False/);

  await reader.open("loops?players=2&cards=5");
  await reader.press(/^List the families/);
  await reader.reload(/families=1/);
  await reader.lacks(/List the families/);
});

scenario(
  "the link of a loop that took a further search asks for that search again",
  async (reader) => {
    // With almost no budget, a first look at any square is undecided.
    await reader.page.route("**/ask", (route) =>
      route.continue({
        postData: route
          .request()
          .postData()
          ?.replace(/"budget":\d+/, '"budget":1'),
      }),
    );
    await reader.open("loops?rule=bataille&cards=52");
    await reader.sees(/52 cards Undecided/);
    await reader.press("Search further");
    await reader.press(/^48 /);
    await reader.press(/^52 /);
    const link = await reader.link();
    await reader.page.goto("about:blank");
    await reader.open(link);
    await reader.sees(/52 cards Found/);
  },
  SERVED,
);
