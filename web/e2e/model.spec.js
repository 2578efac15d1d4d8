// Each part of the messaging model, operated from the screen, seen on the stage and narrated.
import { expect, test } from "./fixtures.js";
import { oneHost } from "./harness/one-host.js";
import {
  add,
  addRule,
  breakNode,
  button,
  card,
  close,
  field,
  fill,
  inspect,
  part,
  send,
  set,
  stepUntilNarrated,
  tally,
} from "./harness/operate.js";
import { watchTexts } from "./harness/sightings.js";

const SHOP = `
topics: [{name: orders, queues: 2}]
producers: [{name: shop}]
groups: [{name: billing, subscribe: orders, handler: {takes: 20ms}}]
`;

const cells = (page, state = "") => page.locator(`.queue .cell${state}`);
const faults = (page) => page.locator('[data-region="faults"]');

async function play(page, pace = "60") {
  await fill(page, { Pace: pace });
  await button(page, "Play").click();
}

async function pause(page) {
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
}

test.beforeEach(async ({ page, openSandbox }) => {
  await openSandbox(SHOP);
  await pause(page);
});

test(
  "Order: a key keeps to one queue, a failure blocks it, and a resize closes a queue",
  oneHost("native"),
  async ({ page }) => {
    await set(page, "billing", { listener: "orderly" });
    const drawer = await inspect(page, "billing", "Handler");
    await addRule(drawer, "KEYS = 'order-1' AND TAGS = 'pay'", "fail");
    await close(page);
    await button(page, "Orders…").click();
    await fill(page, { orders: "2", "by key": true });
    await button(page, "Send orders").click();
    await stepUntilNarrated(page, /the queue that its sharding key hashes to/);
    await stepUntilNarrated(page, /To keep order, billing-1 retries/);
    await play(page, "10");
    await expect(tally(page, "billing", "done")).toHaveText("4");
    await expect(part(page, "billing-1")).toContainText("blocked by #");
    for (const queue of [0, 1]) {
      await expect(page.locator(".queue").nth(queue).locator("small")).toHaveText(["create", "pay", "complete"]);
    }
    await set(page, "orders", { readQueueNums: "3" });
    await expect(page.locator(".queue").nth(2)).toContainText("read-only");
  },
);

test(
  "Fan-out: each group gets its own copy, broadcast drops a failure, and a reset reads again",
  oneHost("native"),
  async ({ page }) => {
    await add(page, "Group", { name: "cache", messageModel: "BROADCASTING" });
    await button(card(page, "cache"), "+ Member").click();
    await field(card(page, "cache"), "every message").selectOption("fail");
    await play(page);
    for (const member of ["cache-1", "cache-2"]) await expect(part(page, member)).toContainText(/q0\s*q1/);
    await pause(page);
    await button(page, "Send").click();
    await stepUntilNarrated(page, /broadcast has no retries/);
    await play(page);
    await expect(card(page, "cache")).toContainText("2 dropped");
    await expect(tally(page, "billing", "done")).toHaveText("1");
    await button(await inspect(page, "billing", "Offsets"), "Reset to first").click();
    await expect(card(page, "billing")).toContainText("1 duplicate");
  },
);

test("Filters: tags, then SQL92, whose error points at the place", oneHost("wasm"), async ({ page }) => {
  let form = (await inspect(page, "billing", "Subscriptions")).getByRole("form", { name: "orders" });
  await fill(form, { expression: "create || refund" });
  await button(form, "Apply").click();
  await button(page, "Send").click();
  await stepUntilNarrated(page, /its tag pay is not in create \|\| refund/);
  await expect(cells(page, ".filtered")).toHaveCount(1);

  await set(page, "broker-a", { enablePropertyFilter: "true" });
  form = (await inspect(page, "billing", "Subscriptions")).getByRole("form", { name: "orders" });
  await fill(form, { "filter by": "SQL92", expression: "amount > 100 && region = 'eu'" });
  await button(form, "Apply").click();
  await expect(form.getByRole("alert")).toContainText(/column 14.*write AND instead of &&/);
  await expect(form.locator("mark")).toHaveText("&");
  await expect(field(form, "expression")).toHaveValue("amount > 100 && region = 'eu'");
  await fill(form, { expression: "amount > 100 AND region = 'eu'" });
  await button(form, "Apply").click();
  await expect(form.getByRole("alert")).toHaveCount(0);
  await send(page, { count: "2", properties: "amount={n}00, region=eu" });
  await stepUntilNarrated(page, /is false for it/);
  await play(page);
  await expect(tally(page, "billing", "done")).toHaveText("1");
  await expect(card(page, "billing")).toContainText("2 filtered out");
});

test("Sending: oneway, a batch, a body too large, and an outbox", oneHost("wasm"), async ({ page }) => {
  await send(page, { mode: "oneway" });
  await stepUntilNarrated(page, /one-way: it asks for no reply/);
  await send(page, { mode: "sync", "batch size": "3", queue: "1" });
  await play(page);
  await expect(tally(page, "billing", "done")).toHaveText("4");
  await expect(page.locator(".queue").nth(1).locator('[data-message="2"], [data-message="4"]')).toHaveCount(2);
  await pause(page);
  await send(page, { "batch size": "", queue: "", "body size": "5MiB" });
  await stepUntilNarrated(page, /shop refused .* itself/);

  await set(page, "shop", { outbox: "database" });
  await breakNode(page, "broker-a", "Busy");
  await send(page, { "body size": "" });
  await play(page);
  await expect(card(page, "shop")).toContainText(/SYSTEM_BUSY.*outbox: 1/);
  await button(faults(page), "Heal the overload").click();
  await button(card(page, "shop"), "Resend").click();
  await expect(tally(page, "billing", "done")).toHaveText("5");
});

test(
  "Brokers: a slow disk times a flush out, power loss takes the record, and a slave is read",
  oneHost("native"),
  async ({ page }) => {
    await set(page, "broker-a", { flushDiskType: "SYNC_FLUSH", syncFlushTimeout: "1s" });
    await breakNode(page, "broker-a", "Slow disk");
    await button(page, "Send").click();
    await stepUntilNarrated(page, /FLUSH_DISK_TIMEOUT/);
    await expect(cells(page, ".unflushed")).toHaveCount(1);
    await breakNode(page, "broker-a", "Power loss");
    await stepUntilNarrated(page, /is lost: broker-a had not flushed it/);
    await button(page, "Start broker-a").click();
    await expect(cells(page)).toHaveCount(0);

    await add(page, "Broker", { "with a slave": true });
    await set(page, "broker-b", { slaveReadEnable: "true" });
    await play(page);
    await expect(part(page, "billing-1")).toContainText("b/q0");
    await breakNode(page, "broker-b", "Kill");
    await expect(part(page, "billing-1")).toContainText("from the slave");
  },
);

test("Time: a timer message waits, and the sweep frees a hung call", oneHost("native"), async ({ page }) => {
  await set(page, "billing", { consumeTimeout: "1m" });
  await field(page, "every message").selectOption("hang");
  await send(page, { "timer delay": "90s" });
  await stepUntilNarrated(page, /timer wheel. It reaches orders in 1 min 30 s/);
  await expect(page.locator(".lane")).toContainText("timer wheel");
  await stepUntilNarrated(page, /hung on/);
  await expect(part(page, "billing-1")).toContainText("hanging");
  await field(page, "every message").selectOption("dead-letter");
  await stepUntilNarrated(page, /past consumeTimeout/);
  await play(page, "600");
  await expect(tally(page, "billing", "dead")).toHaveText("1");
});

test("Transactions: a half message stays hidden until a check commits it", oneHost("wasm"), async ({ page }) => {
  await send(page, { transaction: "unknown", "checks answer": "unknown, commit" });
  await stepUntilNarrated(page, /stays hidden until broker-a checks back/);
  await expect(page.locator(".lane")).toContainText("half messages");
  await expect(cells(page)).toHaveCount(0);
  await stepUntilNarrated(page, /still does not know/);
  await stepUntilNarrated(page, /answered broker-a: commit/);
  await send(page, { transaction: "rollback" });
  await stepUntilNarrated(page, /rolled .* back/);
  await play(page);
  await expect(tally(page, "billing", "done")).toHaveText("1");
  await expect(cells(page)).toHaveCount(1);
});

test("Faults: a dropped request, a slow link, a partition, and their cure", oneHost("native"), async ({ page }) => {
  await button(page, "Network").click();
  await button(page, "Drop").click();
  await expect(faults(page)).toContainText("will lose the next 1 send request");
  await button(page, "Send").click();
  await stepUntilNarrated(page, /never reached broker-a/);
  await expect(faults(page)).toHaveText("");

  await fill(page.getByRole("form", { name: "Slow or lossy link" }), { node: "shop", latency: "1s", "loss %": "20" });
  await button(page, "Set link").click();
  await fill(page.getByRole("form", { name: "Partition" }), { node: "billing-1", peer: "broker-a" });
  await button(page, "Cut off").click();
  await expect(page.locator(".narration")).toContainText("billing-1 was cut off from broker-a");
  await expect(faults(page).locator(".fault")).toContainText(["1 s of latency", "loses 20%", "cut off"]);
  await expect(part(page, "billing-1")).toContainText("cut off from broker-a");
  await expect(part(page, "billing-1")).toHaveCSS("outline-style", "dotted");
  await button(faults(page), "Heal shop").first().click();
  await expect(faults(page).locator(".fault")).toHaveCount(1);
  await button(page, "Send").click();
  await play(page);
  await expect(tally(page, "billing", "waiting")).toHaveText("1");
  await breakNode(page, "billing-1", "Heal");
  await expect(tally(page, "billing", "done")).toHaveText("1");
  await breakNode(page, "billing-1", "Drain");
  await expect(part(page, "billing-1")).toContainText("stopped");
});

test("Duplicates: a lost reply charges twice, until a guard stops it", oneHost("native"), async ({ page }) => {
  await set(page, "shop", { sendMsgMaxTimeoutPerRequest: "1s" });
  await set(page, "billing", { effect: "charged" }, "Handler");
  await breakNode(page, "shop", "Drop the next reply");
  await button(page, "Send").click();
  await stepUntilNarrated(page, /again, 2 times in all/);
  await expect(card(page, "billing")).toContainText("1 duplicate");

  await set(page, "billing", { guard: "atomic-insert" }, "Handler");
  await expect(card(page, "billing")).toContainText("guard atomic-insert");
  await breakNode(page, "shop", "Drop the next reply");
  await button(page, "Send").click();
  await stepUntilNarrated(page, /the unique index on its business key stopped it/);
  await expect(cells(page)).toHaveCount(4);
});

test("Backlog: steady traffic outruns one thread, and more threads catch up", oneHost("native"), async ({ page }) => {
  await set(page, "billing", { consumeThreadMin: "1", pullThresholdForQueue: "2" });
  await set(page, "billing", { takes: "30s" }, "Handler");
  await button(page, "Traffic…").click();
  await fill(page.getByRole("form", { name: "Steady traffic" }), { every: "500ms" });
  await button(page, "Start traffic").click();
  await stepUntilNarrated(page, /more than pullThresholdForQueue/);
  const lags = await watchTexts(card(page, "billing"), '[data-tally="waiting"] b');
  await play(page, "10");
  await expect.poll(lags).toContainEqual(expect.stringMatching(/^[2-9]\d$/));
  await expect(part(page, "billing-1")).toContainText(/flow control.*1 of 1 threads busy/);
  await button(page, "Stop traffic").click();
  await expect(button(page, "Stop traffic")).toHaveCount(0);
  await set(page, "billing", { consumeThreadMin: "64" });
  await fill(page, { Pace: "600" });
  await expect(tally(page, "billing", "waiting")).toHaveText("0");
});
