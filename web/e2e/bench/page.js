// Measures the static site in Chromium: how soon the engine is ready, and the main thread under heavy traffic.
import { chromium } from "@playwright/test";
import { findChromium } from "../harness/chromium.js";
import { startHost } from "../harness/hosts.js";

const READY = '[data-connection="ready"]';
const HEAVY_TRAFFIC = `
topics: [{name: orders, queues: 8}]
groups: [{name: billing, subscribe: {orders: "*"}, handler: {takes: 5ms..20ms}, members: [billing-1, billing-2]}]
script: [{op: send, key: "order-{n}", tag: pay, mode: async, count: 60000, every: 1ms}]`;

const browser = await chromium.launch({ executablePath: findChromium() });

/** Opens the sandbox with nothing cached, and returns what `measure` does. */
async function visit(host, measure) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 830 } });
  await page.addInitScript((selector) => {
    new MutationObserver(() => {
      if (globalThis.readyAt || !document.querySelector(selector)) return;
      globalThis.readyAt = performance.now();
      console.log("ready");
    }).observe(document, { subtree: true, attributeFilter: ["data-connection"] });
  }, READY);
  // Waiting for a selector would run Playwright's own large script in the page while it starts.
  await Promise.all([
    page.waitForEvent("console", (message) => message.text() === "ready"),
    page.goto(`${host.url}sandbox/`),
  ]);
  const result = await measure(page);
  await page.close();
  return result;
}

async function readyAfter(host) {
  const times = [];
  for (let i = 0; i < 7; i++) times.push(await visit(host, (page) => page.evaluate(() => globalThis.readyAt)));
  return times.sort((a, b) => a - b)[3];
}

// A task of 50 ms or less is not reported, and counts as 0.
function longestTask(host) {
  return visit(host, async (page) => {
    const done = () => page.locator('[data-tally="done"] b').evaluate((b) => Number(b.title || b.textContent));
    await page.locator('select[data-control="speed"]').selectOption("1");
    await page.waitForTimeout(2000);
    const before = await done();
    const longest = await page.evaluate(async () => {
      const tasks = [0];
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({
        type: "longtask",
      });
      await new Promise((resolve) => setTimeout(resolve, 15_000));
      return Math.max(...tasks);
    });
    const rate = ((await done()) - before) / 15;
    if (rate < 950) throw new Error(`the page kept up with only ${rate} messages a second`);
    return longest;
  });
}

async function report(name, target, scenario, measure) {
  const host = await startHost("wasm", scenario);
  const ms = await measure(host).finally(host.stop);
  console.log(`${ms > target ? "FAIL" : "ok  "} ${name}: ${Math.round(ms)} ms (target ${target})`);
  if (ms > target) process.exitCode = 1;
}

try {
  await report("page open to engine ready, median of 7", 600, undefined, readyAfter);
  await report("longest task over 50 ms at 1,000 messages a second", 50, HEAVY_TRAFFIC, longestTask);
} finally {
  await browser.close();
}
