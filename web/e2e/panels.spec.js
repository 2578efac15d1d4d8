import { expect, test } from "./fixtures.js";
import { oneHost } from "./harness/one-host.js";
import { button } from "./harness/operate.js";

// "Aa" and "BB" have the same Java hash. order-1's first step is slow, so its second overtakes it.
const SHOP = `
topics: [{name: orders, queues: 2}, {name: timeouts, queues: 1}]
producers: [{name: shop}]
groups:
  - name: billing
    subscribe: {orders: "*"}
    maxReconsumeTimes: 0
    handler:
      effect: charged
      rules: [{when: "KEYS = 'Aa'", then: fail}, {when: "KEYS = 'order-1' AND TAGS = 'create'", takes: 100ms}]
  - name: closer
    subscribe: {timeouts: "*"}
    handler: {rules: [{when: "orderState = 'unpaid'", state: closed}]}
app: {payWithin: 10s, services: [{name: stock, takes: 200ms}, {name: points, takes: 300ms}]}
script:
  - {at: 0s, op: send-orders, topic: orders, count: 2}
  - {at: 0s, op: send, topic: orders, key: Aa}
  - {at: 0s, op: send, topic: orders, key: BB}
`;

const field = (within, name) => within.locator(`[name="${name}"]`);

async function openTab(page, id) {
  await page.locator(`.tabs [value="${id}"]`).click();
  const panel = page.locator(`[data-panel="${id}"]`);
  await expect(panel).toBeVisible();
  return panel;
}

async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

test.beforeEach(async ({ page, openSandbox }) => {
  await openSandbox(SHOP);
  await page.locator('select[data-control="speed"]').selectOption("3600");
  await expect(page.locator('[data-tally="dead"] b').first()).toHaveText("1");
});

test("Order shows the step that was overtaken", oneHost("native"), async ({ page }) => {
  const panel = await openTab(page, "order");
  await expect(panel.locator('[data-row="sent"] button').first()).toHaveText(/1\s*order-1\s*create/);
  await expect(panel.locator('[data-row="handled"] button').last()).toHaveText(/1\s*late\s*order-1\s*create/);
  await expect(panel.locator(".violation")).toHaveText("order-1 × 1");
});

test("Shop: a delayed message closes only the order that is still unpaid", oneHost("native"), async ({ page }) => {
  const panel = await openTab(page, "app");
  await expect(panel.getByRole("region", { name: "Ledger" })).toContainText("order-1 charged 3 times");
  await button(page, "Pause").click();
  const orders = panel.getByRole("region", { name: "Orders" });
  const send = page.locator(".producers form").first();
  for (const key of ["order-8", "order-9"]) {
    await enter(field(orders, "key"), key);
    await field(send, "topic").fill("timeouts");
    await field(send, "delayLevel").selectOption("4"); // 30 s
    await enter(field(send, "key"), key);
  }
  await button(orders, "Pay order-9").click();
  await button(page, "Play").click();
  await expect(orders.locator('[data-key="order-8"]')).toHaveText(/closed\s*handler\s*20 s late/);
  await expect(page.locator('[data-tally="done"] b').last()).toHaveText("2");
  await expect(orders.locator('[data-key="order-9"]')).toHaveText(/paid\s*shop/);
});

test("Shop: a missed scan closes an order a whole interval later", oneHost("native"), async ({ page }) => {
  const panel = await openTab(page, "app");
  await button(page, "Pause").click();
  await enter(field(panel, "payWithin"), "0s");
  await enter(field(panel, "cronEvery"), "1h");
  await button(panel, "Miss the next run").click();
  await expect(panel).toContainText("will miss its next run");
  await button(panel, "Write").click();
  await button(page, "Play").click();
  await expect(panel.locator('tr[data-key="order-1"]')).toHaveText(/closed\s*cron scan\s*1 h .*late/);
});

test("Shop: a checkout waits for every service, and fails on a dead one", oneHost("native"), async ({ page }) => {
  const checkout = (await openTab(page, "app")).getByRole("region", { name: "Checkout" });
  await enter(field(checkout.getByRole("group", { name: "points" }), "takes"), "2s");
  await button(checkout, "Check out").click();
  await expect(checkout).toContainText(/customer-1\s*✓ waited 2.2 s/);
  await button(checkout, "Kill points").click();
  await button(checkout, "Check out").click();
  await expect(checkout).toContainText("failed after 30 s: no answer from points");
  await expect(button(checkout, "Start points")).toBeVisible();
});

test("Find shows a false hit, and a dead letter that RocketMQ calls CONSUMED", oneHost("wasm"), async ({ page }) => {
  const panel = await openTab(page, "find");
  await enter(field(panel, "text"), " Aa ");
  await expect(panel.locator(".route")).toContainText(/orders#Aa → hash \d+ → slot \d+ → 2 hits/);
  await expect(panel.locator(".hit", { hasText: "#8 BB" })).toContainText("false hit");
  const hit = panel.locator(".hit", { hasText: "#7 Aa" });
  await expect(hit.locator("tbody tr")).toHaveText(/billing\s*CONSUMED\s*✕ dead/); // TRACK-5

  await button(hit, "Look up this offsetMsgId").click();
  await expect(panel.locator(".route")).toContainText("no index is needed");
  await expect(panel.locator(".hit")).toHaveText([/#7 Aa/]);
  await enter(field(panel, "text"), "nobody");
  await expect(panel).toContainText("No message found (code 208)");
});

test("Logs are by node, and lead to a lookup by msgId", oneHost("wasm"), async ({ page }) => {
  const panel = await openTab(page, "logs");
  await field(panel, "logs-node").selectOption("shop");
  await enter(field(panel, "logs-text"), "bb");
  await expect(panel.locator("li")).toHaveText([/\[shop\] sent key=BB cost=\d+ms SendResult \[sendStatus=SEND_OK/]);
  await button(panel, "Look up this msgId").click();
  await expect(page.locator(".hit")).toHaveText([/#8 BB/]);
});

test(
  "Events are searched, and a row opens its message, also as a sequence diagram",
  oneHost("native"),
  async ({ page }) => {
    const panel = await openTab(page, "events");
    await field(panel, "events-kind").selectOption("stored");
    await enter(field(panel, "events-text"), "DLQ");
    await expect(panel.locator("li")).toHaveCount(1);
    await panel.locator("li .kind").click();
    const journey = page.locator('[data-panel="journey"]');
    await expect(journey.locator("h3")).toHaveText("#7 Aa");
    await expect(journey.locator(".message-id code")).toHaveText([/^[0-9A-F]{32}$/, /^[0-9A-F]{32}$/]);
    await button(journey, "Sequence diagram").click();
    await expect(journey.locator(".heads text")).toHaveText(["shop", "broker-a", "billing-1"]);
  },
);

test("Charts draw a line for each group", oneHost("native"), async ({ page }) => {
  const panel = await openTab(page, "charts");
  for (const name of ["Lag", "Throughput", "End-to-end latency"]) {
    await expect(panel.getByRole("img", { name }).locator(".curve")).toHaveCount(2);
  }
  await expect(panel.getByRole("img", { name: "Lag" }).locator(".curve").first()).toHaveAttribute("d", /V118.*$/);
});
