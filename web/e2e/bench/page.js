// Measures the static site in Chromium: how soon the engine is ready, and the main thread under heavy traffic.
// BASELINE names the binary of another build, whose site is then opened by turns with this one's.
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "../harness/chromium.js";
import { hostFiles } from "../harness/files.js";
import { startHost } from "../harness/hosts.js";

const MOST_TIMES_BASELINE = 1.15;
const LONGEST_TASK_MS = 50;
const VISITS = 11;
const [PERIODS, PERIOD_SECONDS] = [5, 3];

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

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function report(holds, text) {
  console.log(`${holds ? "ok  " : "FAIL"} ${text}`);
  if (!holds) process.exitCode = 1;
}

/** Each host's median. They take turns, so that a change in the machine's speed falls on all alike. */
async function readyAfter(...hosts) {
  const times = hosts.map(() => []);
  for (let round = 0; round < VISITS; round++) {
    for (const [i, host] of hosts.entries()) {
      times[i].push(await visit(host, (page) => page.evaluate(() => globalThis.readyAt)));
    }
  }
  return times.map((own) => Math.round(median(own)));
}

async function readyBesideBaseline(host, binary) {
  const site = await mkdtemp(join(tmpdir(), "mqlab-baseline-"));
  try {
    execFileSync(resolve(binary), ["export", site]);
    const baseline = await hostFiles(site);
    return await readyAfter(host, baseline).finally(baseline.stop);
  } finally {
    await rm(site, { recursive: true, force: true });
  }
}

async function checkReady(host) {
  const name = `page open to engine ready, median of ${VISITS}`;
  if (!process.env.BASELINE) {
    const [ms] = await readyAfter(host);
    return console.log(`     ${name}: ${ms} ms. Compared with nothing: set BASELINE to another build's binary.`);
  }
  const [ms, baselineMs] = await readyBesideBaseline(host, process.env.BASELINE);
  const times = ms / baselineMs;
  report(
    times <= MOST_TIMES_BASELINE,
    `${name}: ${ms} ms, ${times.toFixed(2)} times the baseline's ${baselineMs} ms (budget ${MOST_TIMES_BASELINE})`,
  );
}

/** Runs in the page. The browser reports no task of 50 ms or less, so those count as 0. */
async function longestTaskWithin(seconds) {
  const tasks = [0];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)));
  observer.observe({ type: "longtask" });
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  observer.disconnect();
  return Math.round(Math.max(...tasks));
}

// A task that once waits for a core spoils one period. A frame that is too much work spoils them all.
function checkBusyPage(host) {
  return visit(host, async (page) => {
    const done = () => page.locator('[data-tally="done"] b').evaluate((b) => Number(b.title || b.textContent));
    await page.locator('select[data-control="speed"]').selectOption("1");
    await page.waitForTimeout(2000);
    const before = await done();
    const began = performance.now();
    const longest = [];
    for (let i = 0; i < PERIODS; i++) longest.push(await page.evaluate(longestTaskWithin, PERIOD_SECONDS));
    const rate = Math.round((((await done()) - before) * 1000) / (performance.now() - began));
    report(rate >= 950, `messages a second that the page kept up with, of 1,000: ${rate} (budget 950)`);
    report(
      median(longest) <= LONGEST_TASK_MS,
      `longest task in each ${PERIOD_SECONDS} s: ${longest.join(", ")} ms (budget ${LONGEST_TASK_MS} for the median; 0 is none over 50)`,
    );
  });
}

async function onSite(scenario, check) {
  const host = await startHost("wasm", scenario);
  await check(host).finally(host.stop);
}

try {
  await onSite(undefined, checkReady);
  await onSite(HEAVY_TRAFFIC, checkBusyPage);
} finally {
  await browser.close();
}
