import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test as base } from "../fixtures.js";
import { QUIET_SCENE } from "./messages.js";

/** A TCP relay between the browser and a host, which a test can cut, slow down or point elsewhere. */
class Link {
  up = true;
  /** The bytes that may still reach the browser. What comes after them waits. */
  allowance = Number.POSITIVE_INFINITY;
  #pairs = new Set();
  #server = createServer((browser) => this.#relay(browser));

  async open(site) {
    this.target = new URL(site);
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.sandbox = `http://127.0.0.1:${this.#server.address().port}${this.target.pathname}sandbox/`;
  }

  #relay(browser) {
    if (!this.up) return browser.destroy();
    const host = connect(this.target.port, this.target.hostname);
    const pair = { browser, host };
    this.#pairs.add(pair);
    browser.pipe(host);
    host.on("readable", () => this.#pass(pair));
    for (const socket of [browser, host]) {
      socket.on("error", () => {}).on("close", () => this.#drop(pair));
    }
  }

  #pass({ browser, host }) {
    while (this.allowance > 0) {
      const chunk = host.read();
      if (!chunk) return;
      this.allowance -= chunk.length;
      browser.write(chunk);
    }
  }

  #drop(pair) {
    pair.browser.destroy();
    pair.host.destroy();
    this.#pairs.delete(pair);
  }

  allow(bytes) {
    this.allowance = bytes;
    for (const pair of this.#pairs) this.#pass(pair);
  }

  cut() {
    this.up = false;
    for (const pair of this.#pairs) this.#drop(pair);
  }

  mend() {
    this.up = true;
    this.allow(Number.POSITIVE_INFINITY);
  }

  close() {
    this.cut();
    this.#server.close();
  }
}

/** Adds the fixture `link`, which leads to the quiet scene. */
export const test = base.extend({
  link: async ({ page, siteFor }, use) => {
    const link = new Link();
    await link.open(await siteFor(QUIET_SCENE));
    await use(link);
    await page.goto("about:blank");
    link.close();
  },
});
