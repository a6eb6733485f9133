// Runs each browser test twice: against `sedaps serve`, and against the single file opened from disk.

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

/** @type {import("playwright-core").Browser} */
let browser;
/** @type {import("node:child_process").ChildProcessWithoutNullStreams} */
let server;

before(async () => {
  server = spawn(binary, ["serve", "--port", "0"]);
  [addresses.served] = await once(createInterface(server.stdout), "line");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** What the command line prints. */
export const sedaps = (/** @type {string[]} */ args, input = "") =>
  execFileSync(binary, args, { input, encoding: "utf8" });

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

  /** Waits until the engine has answered all that was asked. */
  async idle() {
    await this.page.waitForFunction(() => document.querySelector("h1") && !document.querySelector("[data-busy]"));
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

  async follow(/** @type {string | RegExp} */ name) {
    const before = await this.page.locator("h1").elementHandle();
    await this.page.getByRole("link", { name }).first().click();
    await before?.waitForElementState("hidden");
    await this.idle();
  }

  async sees(/** @type {RegExp} */ pattern, within = this.page.locator("main")) {
    assert.match((await within.innerText()).replace(/\s+/g, " "), pattern);
  }

  /** The names of a player's cards, as a screen reader gets them. */
  hand(/** @type {number} */ player, within = this.page.locator("main")) {
    const cards = within.getByRole("list", { name: `Player ${player}’s hand` }).getByRole("img");
    return cards.evaluateAll((images) => images.map((image) => image.getAttribute("alt")));
  }

  async download(/** @type {string} */ name) {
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
 */
export function scenario(title, body) {
  for (const build of /** @type {const} */ (["served", "file"])) {
    test(`${title} (${build})`, async () => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce" });
      page.setDefaultTimeout(PATIENCE_MS);
      /** @type {string[]} */
      const faults = [];
      page.on("console", (message) => faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      page.on("request", (request) => {
        const url = request.url();
        if (!/^(data|blob):/.test(url) && !url.startsWith(addresses[build])) faults.push(`fetched ${url}`);
      });
      try {
        await body(new Reader(page, addresses[build]));
        assert.deepEqual([...faults, ...(await page.getByRole("alert").allInnerTexts())], []);
      } finally {
        await page.close();
      }
    });
  }
}
