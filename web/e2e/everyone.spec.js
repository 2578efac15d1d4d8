import { readFileSync } from "node:fs";
import { connected, expect, test } from "./fixtures.js";
import { addAxe, seriousFaults } from "./harness/axe.js";
import { oneHost } from "./harness/one-host.js";
import { button } from "./harness/operate.js";

const BIG = readFileSync(new URL("../room/testdata/big.yaml", import.meta.url), "utf8");
const MIDDLE = `
brokers: [{name: broker-a}, {name: broker-b}]
topics: [{name: orders, queues: 4}]
groups:
  - {name: billing, subscribe: {orders: "*"}, members: [billing-1, billing-2]}
  - {name: shipping, subscribe: {orders: "*"}, members: [shipping-1, shipping-2]}
  - {name: points, subscribe: {orders: "*"}, listener: orderly, members: [points-1, points-2]}
`;
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const record = (page, n) => page.locator(`.queue [data-message="${n}"]`).first();
const tabs = (page) => page.locator(".tabs button");
const overflow = (page) => page.locator(".scroller").evaluate((stage) => stage.scrollHeight - stage.clientHeight);

/** Sends the ready scene's payment, and pauses while it waits for its first retry. */
async function parkPayment(page) {
  await page.locator(".send button[data-port]").click();
  await expect(page.locator('.lane [data-message="6"]')).toBeVisible();
  await page.locator('[data-control="pause"]').click();
  await expect(page.locator('[data-control="play"]')).toBeVisible();
}

async function onEachTab(page, check) {
  const all = await tabs(page).all();
  expect(all.length).toBeGreaterThan(10);
  for (const tab of all) {
    const id = await tab.getAttribute("value");
    await tab.click();
    await expect(page.locator(`[data-panel="${id}"]`)).toBeVisible();
    await check(id);
  }
}

test("the Chinese page keeps the work and the fragment, and lacks no word", async ({ page, openSandbox }) => {
  await openSandbox();
  await parkPayment(page);
  await page.evaluate(() => history.replaceState(null, "", "#notes"));
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page).toHaveURL(/\/zh\/sandbox\/#notes$/);
  await connected(page);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh");
  await expect(record(page, 6)).toBeVisible();
  await expect(page.locator(".narration p")).toContainText(/\p{Script=Han}/u);
  for (const line of await page.locator(".connection p").allTextContents()) expect(line).toMatch(/\p{Script=Han}/u);
  // A missing word reads as its key.
  const key = /\b(stage|shell|tab|connection|term|help|wait|event)\.[a-z][\w.-]+/;
  await onEachTab(page, async () => expect(await page.locator(".mqlab").textContent()).not.toMatch(key));
  await page.getByRole("link", { name: "English" }).click();
  await expect(button(page, "Send")).toBeVisible();
  await expect(record(page, 6)).toBeVisible();
});

test(
  "the theme follows the system until the switch is used, and then needs no module",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    const isDark = () =>
      page.locator("body").evaluate((body) => Number(getComputedStyle(body).backgroundColor.match(/\d+/)) < 100);
    await page.emulateMedia({ colorScheme: "dark" });
    await openSandbox();
    expect(await isDark()).toBe(true);
    await page.emulateMedia({ colorScheme: "light" });
    await expect(button(page, "Dark theme")).toHaveAttribute("aria-pressed", "false");
    expect(await isDark()).toBe(false);
    await button(page, "Dark theme").click();
    expect(await isDark()).toBe(true);

    await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
    await page.reload();
    expect(await isDark()).toBe(true);
  },
);

test(
  "the keyboard alone sends, steps, chooses a message and turns the tabs",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const clock = page.locator("[data-clock]");
    await openSandbox();
    await press("?");
    await expect(page.getByRole("dialog", { name: "Shortcuts" })).toContainText("Step back");
    await press("Escape", "Space");
    await expect(button(page, "Play")).toBeVisible();
    const opening = await clock.innerText();
    await press("s", ".");
    await expect(record(page, 6)).toBeVisible();
    await press(",");
    await expect(record(page, 6)).toHaveCount(0);
    await expect(clock).toHaveText(opening);
    await press("n");
    await expect(clock).not.toHaveText(opening);

    await press("q", "ArrowRight", "ArrowRight");
    await expect(record(page, 5)).toBeFocused();
    await press("Home", "ArrowDown", "Enter");
    await expect(page.locator(".panel h3").first()).toHaveText("#2 order-2");
    await expect(record(page, 2)).toBeFocused();
    expect(await page.locator(".broker [data-message]").evaluateAll((all) => all.some((e) => e.tabIndex >= 0))).toBe(
      false,
    );

    await press("]");
    await expect(page.locator('[data-panel="why"]')).toBeVisible();
    await press("d");
    await expect(page.locator("[data-panel]")).toBeHidden();
  },
);

test("shortcuts do nothing while typing, or outside the root", oneHost("native"), async ({ page, openSandbox }) => {
  await openSandbox();
  const key = page.getByLabel("key", { exact: true });
  await key.fill("");
  await key.pressSequentially("sp n]?");
  await expect(key).toHaveValue("sp n]?");
  await key.blur();
  await page.keyboard.press("p");
  await record(page, 1).click(); // actions apply in order, so this one shows that none came before it
  await expect(page.locator(".panel h3").first()).toHaveText("#1 order-1");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(record(page, 6)).toHaveCount(0);
});

test(
  "with reduced motion nothing flies, and the live region is not flooded",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await openSandbox();
    await page.evaluate(() => {
      const live = document.querySelector("[data-announcer]");
      Object.assign(window, { said: [], moved: 0 });
      new MutationObserver(() => window.said.push(performance.now())).observe(live, { childList: true });
      setInterval(() => (window.moved += document.getAnimations().length), 20);
    });
    await button(page, "Send").click();
    await expect(page.locator('[aria-live="polite"][data-announcer]')).toContainText("order-6");
    await expect.poll(() => page.evaluate(() => window.said.length)).toBeGreaterThan(1);
    const { said, moved } = await page.evaluate(() => ({ said: window.said, moved: window.moved }));
    expect(said[1] - said[0]).toBeGreaterThan(3000);
    expect(moved).toBe(0);
  },
);

test("a hidden tab's room rests, and plays on when it is shown", async ({ page, openSandbox }) => {
  await openSandbox(`${MIDDLE}script: [{at: 0s, op: send, topic: orders, count: 1000, every: 200ms}]`);
  await page.locator('select[data-control="speed"]').selectOption("1");
  const seconds = async () => Number((await page.locator("[data-clock]").innerText()).split(":")[2]);
  await expect.poll(seconds).toBeGreaterThan(1);
  // A headless page is never hidden, so do what a browser does to one: hold back its animation frames.
  const hiddenAt = await page.evaluate(async () => {
    const [original, held] = [window.requestAnimationFrame, []];
    const shown = document.querySelector("[data-clock]").textContent;
    window.requestAnimationFrame = (callback) => held.push(callback);
    await new Promise((resolve) => setTimeout(resolve, 10_000));
    window.requestAnimationFrame = original;
    for (const callback of held) original(callback);
    return Number(shown.split(":")[2]);
  });
  await expect.poll(seconds, { intervals: [50] }).toBeGreaterThan(hiddenAt + 3.5);
  expect(await seconds()).toBeLessThan(hiddenAt + 9);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test(
    "the stage has most of the screen, targets fit a finger and nothing scrolls sideways",
    oneHost("native"),
    async ({ page, openSandbox }) => {
      await openSandbox();
      expect((await page.locator(".scroller").boundingBox()).height).toBeGreaterThan(0.6 * 640);
      await parkPayment(page);
      await record(page, 2).tap();
      await expect(page.locator(".panel h3").first()).toHaveText("#2 order-2");
      await onEachTab(page, async (tab) => {
        const faults = await page.evaluate(() => {
          const isSmall = (e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44;
          const small = [...document.querySelectorAll(".mqlab :is(button:not(.term), a.button, select)")].filter(
            isSmall,
          );
          const wide = [...document.querySelectorAll("html, .top, .scroller, .bottom")].filter(
            (e) => e.scrollWidth > 360,
          );
          return [...small, ...wide].map((e) => e.outerHTML.slice(0, 120));
        });
        expect.soft(faults, tab).toEqual([]);
      });
    },
  );
});

test(
  "a projector gets larger type, and wires that still meet their queues",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    await openSandbox();
    const usual = (await record(page, 1).boundingBox()).height;
    await page.setViewportSize({ width: 1920, height: 1080 });
    await expect.poll(async () => (await record(page, 1).boundingBox()).height).toBeGreaterThan(1.2 * usual);
    await expect(async () => {
      const [wire, broker] = await Promise.all(
        ["svg.wires path", ".broker"].map((s) => page.locator(s).first().boundingBox()),
      );
      expect(Math.abs(wire.x + wire.width - broker.x)).toBeLessThan(6);
    }).toPass();
    expect(await overflow(page)).toBe(0);
  },
);

test(
  "a middle-sized scene fits, and a folded member opens and shows its wait",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    await openSandbox(MIDDLE);
    await expect(page.locator(".queue")).toHaveCount(8);
    expect(await overflow(page)).toBe(0);
    await button(page, "Pause").click();
    await page.locator('[data-object="member:points-2"]').click();
    await button(page, "Kill points-2").click();
    await expect(async () => {
      await button(page, "Step").click();
      await expect(page.locator('[data-object="group:points"] [data-wait="lease"]')).toHaveText(/\d+ s/, {
        timeout: 300,
      });
    }).toPass({ intervals: [0] });
  },
);

test("the big scene is folded, and a queue opens on a click", oneHost("native"), async ({ page, openSandbox }) => {
  test.slow();
  await openSandbox(BIG);
  await page.locator('select[data-control="speed"]').selectOption("1");
  await expect(page.locator(".qbar b").last()).toHaveText("2.0k", { timeout: 120_000 }); // 100,000 over 48 queues
  await button(page, "Pause").click();
  await expect(page.locator(".qbar")).toHaveCount(48);
  await expect(page.locator('[data-object^="member:"]')).toHaveCount(30);
  await expect(page.locator(".queue, .member")).toHaveCount(0);
  await expect(page.locator("[data-from]")).toHaveCount(3 + 3 * 6);

  const bar = page.locator('[data-object="broker:broker-b"] .qbar').nth(3);
  for (const rows of [1, 0, 1]) {
    await bar.click();
    await expect(page.locator(".queue:has(.cell)")).toHaveCount(rows);
  }
  await expect(page.locator('[data-from="queue:broker-b/orders/3"]')).toHaveCount(6);
});

for (const [colorScheme, host] of Object.entries({ light: "native", dark: "wasm" })) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, oneHost(host), async ({ page, openSandbox }) => {
    test.slow();
    const check = async (what) => expect.soft(await seriousFaults(page), what).toEqual([]);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await addAxe(page);
    await openSandbox();
    await parkPayment(page);
    await onEachTab(page, check);
    await page.keyboard.press("?");
    await check("shortcuts");
    await openSandbox(MIDDLE.replace("queues: 4", "queues: 8"));
    await page.locator(".qbar").first().click();
    await expect(page.locator(".queue")).toBeVisible();
    await check("a folded scene");
  });
}
