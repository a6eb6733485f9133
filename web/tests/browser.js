// Runs each browser test in Chromium, twice: against `sedaps serve`, and against the single file opened from disk.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const binary = process.env.SEDAPS ?? resolve(root, "target/debug/sedaps");
const addresses = { served: "", file: pathToFileURL(resolve(root, "sedaps.html")).href };
/** Generous, since a loaded machine must not fail a test. */
const PATIENCE_MS = 90_000;
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** @type {import("playwright-core").Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;

/** Starts `sedaps serve` on a free port. */
export async function serve(/** @type {string[]} */ ...flags) {
  const child = spawn(binary, ["serve", "--port", "0", ...flags]);
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => child.kill() };
}

before(async () => {
  server = await serve();
  addresses.served = server.address;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  server.stop();
  await browser?.close();
});

/** What the command line prints. */
export const sedaps = (/** @type {string[]} */ args, input = "") =>
  execFileSync(binary, args, { input, encoding: "utf8", stdio: "pipe" });

/** Somebody at the page, who finds things by their roles and names. */
export class Reader {
  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  /** Waits until the engine has answered all that was asked. The atlas takes long, and fills in the background. */
  async idle() {
    await this.page.waitForFunction(
      () => document.querySelector("h1") && !document.querySelector(":not(.sweep) > [data-busy]"),
    );
  }

  async open(/** @type {string} */ link) {
    await this.page.goto(`${this.address}#${link}`);
    await this.idle();
  }

  /** Loads the page afresh from its address, once that matches `settled`. */
  async reload(/** @type {RegExp} */ settled) {
    await this.page.waitForURL(settled);
    await this.page.reload();
    await this.idle();
  }

  /** @param {string} name */
  region(name) {
    return this.page.getByRole("region", { name }).or(this.page.getByRole("group", { name }));
  }

  async press(/** @type {string | RegExp} */ name, within = this.page.locator("main")) {
    await within.getByRole("button", { name, exact: true }).click();
    await this.idle();
  }

  async type(/** @type {string} */ name, /** @type {string} */ value) {
    await this.page.getByRole("textbox", { name, exact: true }).fill(value);
    await this.idle();
  }

  async choose(/** @type {string} */ name, /** @type {string} */ label) {
    await this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
    await this.idle();
  }

  async tick(/** @type {string} */ name) {
    await this.page.getByRole("checkbox", { name }).check();
    await this.idle();
  }

  /** Follows a link to another view. */
  async follow(/** @type {string | RegExp} */ name) {
    const before = await this.page.title();
    await this.page.getByRole("link", { name, exact: true }).first().click();
    await this.page.waitForFunction((title) => document.title !== title, before);
    await this.idle();
  }

  /** Opens a folded part of the page, unless it is open already. */
  async unfold(/** @type {string} */ summary) {
    const folded = this.page.locator("details:not([open]) > summary", { hasText: summary });
    if (await folded.count()) await folded.click();
    await this.idle();
  }

  /** Types hands into the form of the Table, Swap or Past. */
  async deal(/** @type {string} */ hands) {
    await this.unfold("Your own cards or rules");
    await this.choose("Start from", "my own cards");
    await this.type("Hands, front card first, or a deck", hands);
    await this.press("Deal");
  }

  /** Checks that the only error is on screen, right after the control of this name. */
  async isRefused(/** @type {string} */ name, /** @type {RegExp} */ pattern) {
    const alert = this.page.getByRole("alert");
    await this.sees(pattern, alert);
    assert.doesNotMatch(await alert.innerText(), /--|jq|u32|u64/);
    assert.ok((await alert.evaluate((error) => error.previousElementSibling?.textContent))?.startsWith(name), name);
    await this.hasInView(alert);
  }

  async hasInView(/** @type {import("playwright-core").Locator} */ what) {
    const [box, screen] = [await what.boundingBox(), this.page.viewportSize()];
    assert.ok(box && screen && box.y >= 0 && box.y + box.height <= screen.height, `${what} is at ${box?.y}`);
  }

  async lacks(/** @type {RegExp} */ pattern, within = this.page.locator("main")) {
    assert.doesNotMatch((await within.innerText()).replace(/\s+/g, " "), pattern);
  }

  /** Presses "Copy link", and gives what it copied from the "#" on. */
  async link() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.press("Copy link");
    await this.sees(/Link copied/);
    return new URL(await this.page.evaluate(() => navigator.clipboard.readText())).hash.slice(1);
  }

  /** Makes every request fail, as if the server had stopped. The function that it gives starts it again. */
  async cutOff() {
    await this.page.route("**/ask", (route) => route.abort());
    return () => this.page.unroute("**/ask");
  }

  /** Holds every request back, as a slow link does. The function that it gives lets them through. */
  async slowDown() {
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    await this.page.route("**/ask", (route) => released.then(() => route.continue()));
    return async () => {
      release();
      await this.idle();
    };
  }

  async sees(/** @type {RegExp} */ pattern, within = this.page.locator("main")) {
    assert.match((await within.innerText()).replace(/\s+/g, " "), pattern);
  }

  /** The names of a player's cards, as a screen reader gets them. */
  hand(/** @type {number} */ player, within = this.page.locator("main")) {
    const cards = within.getByRole("list", { name: `Player ${player}’s hand` }).getByRole("img");
    return cards.evaluateAll((images) => images.map((image) => image.ariaLabel));
  }

  async download(/** @type {string} */ name) {
    if (name.endsWith("(PDF)")) await this.unfold("Print for a real table");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return text(await file.createReadStream());
  }

  /** Downloads a certificate, and gives the command line's verdict on it. */
  async certified(name = "Certificate") {
    return sedaps(["verify", "-"], await this.download(name));
  }
}

/**
 * Fails on any console message, page error, request to another site, or error left on the page.
 * @param {string} title
 * @param {(reader: Reader) => Promise<void>} body
 * @param {{ builds?: ("served" | "file")[], phone?: boolean }} options
 */
export function scenario(title, body, { builds = ["served", "file"], phone = false } = {}) {
  for (const build of builds) {
    test(`${title} (${build})`, async () => {
      const page = await browser.newPage({ ...(phone ? PHONE : DESKTOP), reducedMotion: "reduce" });
      const reader = new Reader(page, addresses[build]);
      page.setDefaultTimeout(PATIENCE_MS);
      /** @type {string[]} */
      const faults = [];
      // The browser itself reports a request that a test has made fail.
      page.on("console", (message) => message.text().includes("net::ERR_FAILED") || faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      page.on("request", (request) => {
        const url = request.url();
        if (!/^(data|blob):/.test(url) && !url.startsWith(reader.address)) faults.push(`fetched ${url}`);
      });
      try {
        await body(reader);
        assert.deepEqual([...faults, ...(await page.getByRole("alert").allInnerTexts())], []);
      } finally {
        await page.close();
      }
    });
  }
}
