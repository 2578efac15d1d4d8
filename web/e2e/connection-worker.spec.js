import { connected, expect } from "./fixtures.js";
import { test } from "./harness/link.js";
import { expectKeys, sendKey } from "./harness/messages.js";

/** Runs `patch` in each worker before Go starts. */
async function patchWorkers(context, patch) {
  await context.route("**/wasm_exec.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${patch})();\n${await response.text()}` });
  });
}

// Each throws from under Go's stack: one as a command goes in, the other as a frame comes out.
const FAULTS = {
  "a command": () => {
    const { encode } = TextEncoder.prototype;
    TextEncoder.prototype.encode = function (text) {
      if (text.includes("venom")) throw new RangeError("Maximum call stack size exceeded");
      return encode.call(this, text);
    };
  },
  "a later frame": () => {
    const { set } = Uint8Array.prototype;
    Uint8Array.prototype.set = function (bytes, ...rest) {
      const text = new TextDecoder().decode(new Uint8Array(bytes));
      if (text.includes("data-message") && /venom/.test(text)) throw new RangeError("out of memory");
      return set.call(this, bytes, ...rest);
    };
  },
};

test.describe("the worker", { tag: "@wasm" }, () => {
  test("shows progress on a slow link, and keeps an early click", async ({ page, link }) => {
    link.allow(800_000);
    await page.goto(link.sandbox, { waitUntil: "domcontentloaded" });
    const progress = page.getByRole("progressbar", { name: "Loading the simulator" });
    const fraction = () => progress.evaluate((bar) => bar.position);
    await expect.poll(fraction).toBeGreaterThan(0.05);
    await sendKey(page, "early");
    const before = await fraction();
    link.allow(400_000);
    await expect.poll(fraction).toBeGreaterThan(before + 0.05);
    expect(await fraction()).toBeLessThan(0.9);
    link.mend();
    await expectKeys(page, ["early"]);
    await expect(progress).toBeHidden();
  });

  test("offers a retry when the download breaks off", async ({ page, link, allowError }) => {
    allowError(/Failed to load resource/);
    link.allow(800_000);
    await page.goto(link.sandbox, { waitUntil: "domcontentloaded" });
    await expect.poll(() => link.allowance).toBeLessThanOrEqual(0);
    link.cut();
    await expect(page.getByText("could not start")).toBeVisible();
    link.mend();
    await page.getByRole("button", { name: "Retry", exact: true }).click();
    await connected(page);
  });

  for (const file of ["mqlab.bin", "wasm_exec.js", "worker.js", "scenario.txt"]) {
    test(`offers a retry when ${file} is missing, and keeps the click`, async ({ page, context, link, allowError }) => {
      allowError(/Failed to load resource/);
      await context.route(`**/${file}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
      await page.goto(link.sandbox);
      await expect(page.getByText("could not start")).toBeVisible();
      await sendKey(page, "early");
      await page.getByRole("button", { name: "Retry", exact: true }).click();
      await expectKeys(page, ["early"]);
      await expect(page.getByText("could not start")).toBeHidden();
    });
  }

  for (const [when, fault] of Object.entries(FAULTS)) {
    test(`is replaced after an exception in ${when}, and replays the rest`, async ({ page, context, link }) => {
      await patchWorkers(context, fault);
      await page.goto(link.sandbox);
      await sendKey(page, "first");
      await expectKeys(page, ["first"]);
      const [crashed] = page.workers();
      await sendKey(page, "venom");
      await expect(page.getByText("without your last action")).toBeVisible();
      await sendKey(page, "second");
      await expectKeys(page, ["first", "second"]);
      expect(page.workers()).toHaveLength(1);
      expect(page.workers()).not.toContain(crashed);
    });
  }
});
