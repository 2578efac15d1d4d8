import { expect, test } from "./fixtures.js";
import { oneHost } from "./harness/one-host.js";
import {
  add,
  addRule,
  button,
  card,
  close,
  field,
  fill,
  inspect,
  inspector,
  part,
  refusal,
  send,
  set,
  tally,
} from "./harness/operate.js";

test("a scene is built from nothing, used, and taken apart", oneHost("wasm"), async ({ page, openSandbox }) => {
  await openSandbox("{}");
  await fill(page, { Pace: "60" });
  await add(page, "Broker", { "with a slave": true });
  await expect(card(page, "broker-b")).toContainText("broker-b-s");
  await add(page, "Topic", { name: "refunds", "queues on each broker": "2" });
  await expect(page.locator(".queue")).toHaveCount(4);
  await add(page, "Producer", { name: "shop" });
  await add(page, "Group", { name: "audit" });
  await button(page, "+ Member").click();
  await expect(part(page, "audit-2")).toContainText(/b\/q0\s*b\/q1/);
  await send(page, { count: "4" });
  await expect(tally(page, "audit", "done")).toHaveText("4");

  const drawer = await inspect(page, "refunds");
  await fill(drawer, { "Change it on": "broker-b" });
  await expect(drawer.locator("form.setting").first()).toHaveAttribute("data-fields", /broker-b/);
  await field(drawer, "queues").fill("3");
  await page.keyboard.press("Enter");
  await expect(card(page, "broker-b")).toContainText("3 queues");
  await expect(card(page, "broker-a")).toContainText("2 queues");

  for (const name of ["audit-2", "audit", "broker-b", "refunds", "producer-1"]) {
    await button(await inspect(page, name), `Remove ${name}`).click();
    await expect(inspector(page)).toHaveCount(0);
    await expect(button(page, `Settings of ${name}`)).toHaveCount(0);
  }
  await expect(page.getByRole("article")).toHaveCount(2);
});

test(
  "a setting shows its default and help, and a refusal keeps what was typed",
  oneHost("wasm"),
  async ({ page, openSandbox }) => {
    await openSandbox();
    const drawer = await inspect(page, "shop");
    await expect(drawer).toBeFocused();
    const timeout = field(drawer, "sendMsgTimeout");
    await expect(timeout).toHaveAccessibleDescription(/The time for a whole send.*Default: 3s$/);
    await expect(field(drawer, "outbox")).toHaveAccessibleDescription(/mqlab's own/);
    await timeout.fill("soon");
    await fill(drawer, { retryTimesWhenSendFailed: "5" });
    await page.keyboard.press("Enter");
    await expect(page.locator(".narration")).toContainText("retryTimesWhenSendFailed: 5");
    await expect(drawer.getByRole("alert")).toContainText(/sendMsgTimeout must be a duration.*"soon"/);
    await expect(timeout).toHaveValue("soon");
    await timeout.fill("5000");
    await timeout.blur();
    await expect(timeout).toHaveValue("5s");
    await expect(drawer.getByRole("alert")).toHaveCount(0);
    await timeout.fill("");
    await timeout.blur();
    await expect(timeout).toHaveValue("3s");
    await close(page);
    await expect(button(page, "Settings of shop")).toBeFocused();

    await send(page, { key: "order-41", properties: "amount 120" });
    await expect(refusal(page)).toContainText("name=value");
    await expect(field(page, "key")).toHaveValue("order-41");
    await add(page, "Producer", { name: "billing-1" });
    await expect(refusal(page)).toContainText("already the name of a member");
    await button(page, "+ Producer").click();
    await expect(field(page, "name")).toHaveValue("billing-1");
  },
);

test(
  "rules are added, edited, moved and removed, for a group or for one member",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    await openSandbox();
    const rules = card(page, "billing").locator(".handler .field > span");
    await button(page, "Edit the handler of billing").click();
    const drawer = inspector(page);
    await addRule(drawer, "KEYS = 'order-6'", "fail");
    await part(drawer, "Rule 2").getByText("Its own cost").click();
    await fill(part(drawer, "Rule 2"), { delayLevelWhenNextConsume: "-1" });
    await button(part(drawer, "Rule 2"), "Up").click();
    await expect(rules).toHaveText(["KEYS = 'order-6'", "TAGS = 'pay'", "otherwise"]);
    await expect(part(drawer, "Rule 1").locator("summary")).toContainText("delayLevelWhenNextConsume -1");
    await button(part(drawer, "Rule 2"), "Remove").click();
    await expect(rules).toHaveText(["KEYS = 'order-6'", "otherwise"]);
    await fill(page, { Pace: "10" });
    await button(page, "Send").click();
    await expect(tally(page, "billing", "dead")).toHaveText("1");
    await expect(page.locator('.log [data-message="6"]')).toHaveCount(2); // the original and the dead letter

    await set(page, "billing-2", { takes: "5s" }, "Handler");
    await expect(part(page, "billing-2")).toContainText("its own handler");
    await expect(part(page, "billing-1")).not.toContainText("its own handler");
    const form = (await inspect(page, "billing-2", "Subscriptions")).getByRole("form", { name: "orders" });
    await fill(form, { expression: "refund" });
    await button(form, "Apply").click();
    await expect(part(page, "billing-2")).toContainText("orders: refund");
    await expect(card(page, "billing").locator(".facts").first()).toContainText("orders: *");
  },
);

test("on a phone the inspector is a sheet along the bottom", oneHost("native"), async ({ page, openSandbox }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openSandbox();
  const drawer = await inspect(page, "shop");
  const box = await drawer.boundingBox();
  expect(box.width).toBeGreaterThan(350);
  expect(box.y).toBeGreaterThan(60);
  expect(await drawer.locator(".drawer-body").evaluate((sheet) => sheet.scrollWidth - sheet.clientWidth)).toBe(0);
  await button(drawer, "Remove shop").click();
  await expect(drawer).toHaveCount(0);
});

test(
  "with the menus closed, only one control is a key and only one is Send",
  oneHost("native"),
  async ({ page, openSandbox }) => {
    await openSandbox();
    await expect(page.getByLabel("key")).toHaveCount(1);
    await expect(page.getByRole("button", { name: "Send" })).toHaveCount(1);
  },
);
