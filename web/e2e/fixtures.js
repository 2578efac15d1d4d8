// Import test and expect from here. Each test then fails on any console error, uncaught exception, CSP violation
// or request to another origin. It runs in both hosts, unless it is tagged @native or @wasm, or is given oneHost.
//
//   test("…", async ({ page, openSandbox }) => {
//     await openSandbox();            // the default scene
//     await openSandbox("topics: …"); // or a scenario's text
//   });
import { test as base, expect } from "@playwright/test";
import { presenterLink, startHost } from "./harness/hosts.js";

export { expect };

/** Waits until the page has a frame from its room. */
export async function connected(page) {
  await expect(page.locator("[data-connection]")).toHaveAttribute("data-connection", "ready");
}

export async function visit(page, url) {
  await page.goto(url);
  await connected(page);
}

function watchOrigin(page, errors) {
  let ownHost;
  const check = (url) => {
    const { host } = new URL(url);
    if (host && host !== ownHost) errors.push(`request to another origin: ${url}`);
  };
  page.on("websocket", (socket) => check(socket.url()));
  page.on("request", (request) => {
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) ownHost = new URL(request.url()).host;
    check(request.url());
  });
}

export const test = base.extend({
  // siteFor(scenario) gives the URL of the site's root. Tests with the same scenario share a host;
  // each has a room of its own because it has its own cookies.
  siteFor: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const hosts = new Map();
      await use(async (scenario) => {
        if (!hosts.has(scenario)) hosts.set(scenario, await startHost(project.name, scenario));
        return hosts.get(scenario).url;
      });
      await Promise.all([...hosts.values()].map((host) => host.stop()));
    },
    { scope: "worker" },
  ],

  openSandbox: async ({ page, siteFor }, use, { project }) => {
    await use(async (scenario) => {
      const site = await siteFor(scenario);
      await page.goto(project.name === "workerd" ? await presenterLink(site) : `${site}sandbox/`);
      await connected(page);
    });
  },

  // allowError(/pattern/) excuses errors that a test provokes on purpose.
  allowError: [
    async ({ context }, use) => {
      const errors = [];
      const allowed = [];
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(String(error.error())));
      context.on("page", (page) => watchOrigin(page, errors));
      await context.addInitScript(() => {
        addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`));
      });
      await use((pattern) => allowed.push(pattern));
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});
