import { expect, test } from "./fixtures.js";
import { oneHost } from "./harness/one-host.js";
import { button } from "./harness/operate.js";

const chargedTwice = `
title: Why was this order charged twice?
topics: [{name: orders, queues: 1}]
producers: [shop]
groups:
  - {name: billing, subscribe: {orders: "*"}, handler: {effect: charged, guard: msgId}, members: [billing-1, billing-2]}
script:
  - {at: 0s, op: drop, kind: send, reply: true}
  - {at: 0s, op: send, key: order-1}
  - {at: 5s, op: send, key: order-1}
  - {at: 5s, op: send, key: "<b>订单-2</b>"}
`;

const panel = (page) => page.locator('[data-panel="why"]');
const finding = (page, code) => panel(page).locator(`[data-finding="${code}"]`);
const warning = (page, code) => page.locator(`[data-warning="warning.${code}"]`);

async function playOut(page) {
  await page.locator('[data-control="speed"]').selectOption("60");
  await expect(page.locator('[data-tally="done"] b')).toHaveText("3");
}

test(
  "a warning leads to why an order was charged twice, and each link to its moment",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    await openSandbox(chargedTwice);
    await button(page, "billing: 1 idle member").click();
    await expect(warning(page, "idle").locator(".answer")).toContainText("Nothing is left for billing-2");
    await expect(warning(page, "idle").locator(".remedy")).toBeVisible();
    await page.keyboard.press("Escape");

    await playOut(page);
    await button(page, "billing: 1 repeated effect").click();
    await button(page, "Explain order-1").click();
    await expect(page.getByLabel("Key or msgId")).toHaveValue("order-1");
    const twice = finding(page, "twice.app-resend");
    await expect(twice).toContainText("order-1 is two messages");
    await expect(twice.locator(".remedy")).toContainText("unique index");
    await expect(finding(page, "guard.msgId")).toContainText("have different ones");

    // The answer stays while its chain is walked, though it is not yet true at those moments.
    const link = (time) => twice.getByRole("button", { name: time }).first();
    await link("00:00:00.001").click();
    await expect(page.locator('[data-tally="done"] b')).toHaveText("0");
    await expect(warning(page, "repeated-effect")).toHaveCount(0);
    await link("00:00:03.001").click();
    await expect(link("00:00:03.001")).toHaveAttribute("aria-current", "time");
    await expect(page.locator('[data-tally="done"] b')).toHaveText("1");
    await button(page, "Go back there").click();
    await expect(page.locator('[data-tally="done"] b')).toHaveText("3");
    await expect(button(page, "Go back there")).toHaveCount(0);
    await expect(twice).toBeVisible();
  },
);

test(
  "the panel explains a typed key or the selected message, in Chinese too",
  oneHost("wasm"),
  async ({ page, openSandbox }) => {
    await openSandbox(chargedTwice);
    await page.goto(page.url().replace("/sandbox/", "/zh/sandbox/"));
    await playOut(page);
    await page.locator('[data-control="tab"][value="why"]').click();
    const ask = async (key) => {
      await panel(page).getByRole("textbox").fill(key);
      await page.keyboard.press("Enter");
    };
    await ask(" <b>订单-2</b> ");
    await expect(panel(page)).toContainText("#3 <b>订单-2</b>");
    await expect(panel(page)).toContainText("一切正常");
    await expect(panel(page).getByRole("textbox")).toBeFocused();
    await ask("order-9");
    await expect(panel(page)).toContainText("没有 Key 或 msgId 为 order-9 的消息");

    await page.locator('.stage [data-message="2"]').first().click();
    await expect(finding(page, "twice.app-resend")).toContainText("为什么重复消费？");
    await expect(panel(page).getByRole("textbox")).toHaveValue("");
  },
);
