import { readFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "../fixtures.js";
import { hostFiles } from "./files.js";
import { mqlab } from "./programs.js";

const MANUAL = readFileSync(new URL("../../../docs/embedding.md", import.meta.url), "utf8");
const MANUAL_ORIGIN = "https://lab.example.com";

/** The manual's first code block that has some text, so that what it states is what is tested. */
export function fromManual(text) {
  const blocks = [...MANUAL.matchAll(/^(`{3,})\w*\n(.*?)^\1$/gms)].map((match) => match[2]);
  return blocks.find((block) => block.includes(text));
}

/** Waits for a command, so it shows only what a test does. */
export const QUIET = "topics: [{name: orders, queues: 1}]\ngroups: [{name: billing, subscribe: orders}]\n";

export const FIGURE = `${QUIET}script: [{op: send, key: order-1, tag: pay}]
view:
  captions:
    - {text: It leaves., zh: 出发。, hold: 0s}
    - {at: 100ms, text: It is done., zh: 完成。}
`;

export const inline = (scenario, attributes = "") =>
  `<mq-lab ${attributes}><script type="text/yaml">\n${scenario}</script></mq-lab>`;

export const queue = (within) => within.locator('[data-anchor="queue:broker-a/orders/0"]');
export const caption = (lab) => lab.locator(".caption");

/** Waits until an embed shows a live picture, without asking it to load. */
export async function live(lab) {
  await expect(lab.locator(".mqlab")).toBeVisible();
}

/** Returns a function that gives the page's layout shifts so far, each as the boxes that moved. */
export async function watchShifts(page) {
  await page.addInitScript(() => {
    window.shifts = [];
    new PerformanceObserver((list) => {
      for (const { sources } of list.getEntries())
        window.shifts.push(
          sources.map(({ previousRect: a, currentRect: b }) => `${[a.x, a.y, a.width, a.height]} to ${[b.x, b.y]}`),
        );
    }).observe({ type: "layout-shift", buffered: true });
  });
  return () => page.evaluate(() => window.shifts);
}

export const test = base.extend({
  // The export, on an origin of its own that allows any other.
  exported: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "mqlab-export-"));
      await mqlab("export", folder);
      const host = await hostFiles(folder, { headers: { "access-control-allow-origin": "*" } });
      await use({ ...host, folder });
      host.stop();
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  // openDocs(html) opens somebody's page: a 700 px column on another origin, under the manual's policy.
  openDocs: async ({ page, exported, allowError }, use, testInfo) => {
    allowError(new RegExp(`^request to another origin: ${exported.url}`));
    const folder = testInfo.outputPath("docs");
    await mkdir(folder, { recursive: true });
    const headers = {};
    const host = await hostFiles(folder, { under: "/", headers });
    const stated = fromManual("wasm-unsafe-eval").replaceAll("\n", " ").replaceAll(MANUAL_ORIGIN, exported.origin);
    await use(async (body, { css = "", files = {}, lang = "en", loader = true, policy = stated } = {}) => {
      headers["content-security-policy"] = `default-src 'self'; ${policy}`;
      const html = `<!DOCTYPE html><html lang="${lang}"><meta charset="utf-8"><title>Docs</title>
        <meta name="viewport" content="width=device-width"><link rel="icon" href="page.css"><link rel="stylesheet" href="page.css">
        ${loader ? `<script type="module" src="${exported.url}mqlab.js"></script>` : ""}<main>${body}</main>`;
      const column = "main { max-width: 700px; margin: auto } .gap { height: 3000px }";
      for (const [name, text] of Object.entries({ "index.html": html, "page.css": column + css, ...files })) {
        await writeFile(join(folder, name), text);
      }
      await page.goto(host.url);
      return page.locator("mq-lab");
    });
    host.stop();
  },
});
