// The single file in Firefox and in WebKit. Playwright drives only its own builds of those, so this speaks WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const FILE = new URL("../../sedaps.html", import.meta.url).href;
/** Generous, since a loaded machine must not fail a test. */
const PATIENCE_MS = 120_000;
const BROWSERS = {
  Firefox: { driver: ["geckodriver"], capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  WebKit: { driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], capabilities: {} },
};

/** @type {<T>(attempt: () => Promise<T>) => Promise<T>} Tries until it stops failing. */
async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(200)) {
    const outcome = await attempt().then(
      (value) => ({ value }),
      () => undefined,
    );
    if (outcome) return outcome.value;
  }
  return attempt();
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
  await once(listener.close(), "close");
  return port;
}

/** @type {(method: string, url: string, body?: object) => Promise<Record<string, string>>} */
async function call(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  assert.ok(response.ok, value?.message);
  return value;
}

/** @param {string} session */
async function tour(session) {
  const run = (/** @type {string} */ script) => call("POST", `${session}/execute/sync`, { script, args: [] });
  const open = (/** @type {string} */ link) => call("POST", `${session}/url`, { url: `${FILE}#${link}` });
  const sees = (/** @type {RegExp} */ pattern) =>
    eventually(async () =>
      assert.match(String(await run("return document.body.innerText")).replace(/\s+/g, " "), pattern),
    );
  const press = (/** @type {string} */ name) =>
    eventually(async () => {
      const found = await call("POST", `${session}/element`, {
        using: "xpath",
        value: `//button[.="${name}" or @aria-label="${name}"]`,
      });
      await call("POST", `${session}/element/${Object.values(found)[0]}/click`, {});
    });

  await open("table?seed=11&rule=classic&turn=1");
  await sees(/Turn 1 /);
  await run("window.faults = []; addEventListener('error', (event) => faults.push(event.message))");
  await press("Step forward");
  await sees(/Turn 2 .*wins a war: 10 cards/);
  await eventually(async () =>
    assert.match(
      String(
        await run("return getComputedStyle(document.querySelector('.card:not(.down)'), '::before').backgroundImage"),
      ),
      /svg/,
    ),
  );
  await press("Copy link");
  await sees(/Link copied|copy the link yourself/);
  await open("table?position=9007199254740993 2 | 1&turn=1");
  await sees(/takes 9007199254740993/);
  await open("survey?rule=bataille&deals=500");
  await sees(/500 deals of 52 cards to 2 players.*What are aces worth/);
  await open("survey?deals=1e12");
  await press("Cancel");
  await sees(/Cancelled/);
  await open("swap?example=finish-144");
  await sees(/first part at turn 15/);
  await open("past?example=turn-32&fair=1&timed=1");
  await sees(/77,014,080/);
  await open("record");
  await sees(/14,134,725,141,735/);
  await open("verify");
  await press("Try a forged one");
  await sees(/False/);
  await open("loops?players=2&cards=5");
  await sees(/There is a loop that keeps 2 players in the game/);
  assert.deepEqual(await run("return faults"), []);
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(`every view works from the file in ${name}`, async () => {
    const port = await freePort();
    // In a group of its own, so that the browser and its screen end with it.
    const child = spawn(driver[0], [...driver.slice(1), `--port=${port}`], { detached: true, stdio: "ignore" });
    await once(child, "spawn");
    try {
      const address = `http://127.0.0.1:${port}`;
      await eventually(() => call("GET", `${address}/status`));
      const { sessionId } = await call("POST", `${address}/session`, { capabilities: { alwaysMatch: capabilities } });
      const session = `${address}/session/${sessionId}`;
      await tour(session).finally(() => call("DELETE", session));
    } finally {
      process.kill(-Number(child.pid));
    }
  });
}
