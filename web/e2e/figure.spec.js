import axe from "axe-core";
import { expect } from "./fixtures.js";
import { caption, FIGURE, inline, live, test, watchShifts } from "./harness/embeds.js";
import { button } from "./harness/operate.js";
import { watchTexts } from "./harness/sightings.js";

test("a figure flies its message, waits at a pause, and ends with Replay", { tag: "@wasm" }, async ({
  page,
  openDocs,
}) => {
  const shifts = await watchShifts(page);
  const paused = `${FIGURE}    - {at: 2ms, text: "**Look** at <this>.", pause: true}\n`;
  const lab = await openDocs(`<mq-lab src="a.yaml"></mq-lab>`, { files: { "a.yaml": paused } });
  await expect(button(lab, "Continue")).toBeVisible();
  await expect(caption(lab)).toHaveText("Look at <this>.");
  await expect(lab.locator("[data-clock]")).toHaveText("00:00:00.002");
  await button(lab, "Continue").press("Enter");
  await expect(button(lab, "Replay")).toBeFocused();
  await expect(lab.locator('[data-state="done"]')).toContainText("order-1");
  expect(await shifts()).toEqual([]);
  const captions = await watchTexts(lab.locator(".mqlab"), ".caption");
  const flyers = await watchTexts(lab.locator(".mqlab"), ".flyer");
  await page.keyboard.press("Enter");
  await expect.poll(captions).toContain("It leaves.");
  await expect.poll(flyers).toContainEqual(expect.stringContaining("pay"));
});

test("a figure waits for a reader who wants no motion", { tag: "@wasm" }, async ({ page, openDocs }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const labs = await openDocs(inline(FIGURE) + inline(FIGURE, "autoplay"), { css: "mq-lab { height: 400px }" });
  await expect(button(labs.last(), "Replay")).toBeVisible();
  await expect(button(labs.first(), "Play")).toBeVisible();
});

const ENDINGS = {
  "figures/": ["promises no order", "each ran create, pay, ship", "order-2 is closed", "charged twice", "dead letter"],
  "zh/figures/": ["不保证顺序", "各自都是", "order-2 被关闭", "扣了两次款", "死信"],
};

// The server shows the English article on a desktop, and the export the Chinese one on a phone.
for (const [path, tag, width] of [
  ["figures/", "@native", 1440],
  ["zh/figures/", "@wasm", 360],
]) {
  test(`${path} has five figures that fit, and nothing shifts`, { tag }, async ({ page, siteFor }) => {
    await page.setViewportSize({ width, height: 700 });
    const shifts = await watchShifts(page);
    await page.goto((await siteFor()) + path);
    const labs = page.locator("mq-lab");
    await expect(labs).toHaveCount(5);
    for (const [i, lab] of (await labs.all()).entries()) {
      await lab.scrollIntoViewIfNeeded();
      await live(lab);
      // A script's click is no input, so it excuses no shift.
      for (const [step, dash] of (await lab.locator(".steps button").all()).entries()) {
        await dash.dispatchEvent("click");
        await expect(dash).toHaveAttribute("aria-current", "true");
        expect(await caption(lab).evaluate((p) => p.scrollHeight - p.clientHeight), `caption ${step}`).toBe(0);
      }
      await expect(caption(lab)).toContainText(ENDINGS[path][i]);
      expect((await lab.boundingBox()).height).toBeLessThanOrEqual(420);
    }
    expect(await shifts()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
}
