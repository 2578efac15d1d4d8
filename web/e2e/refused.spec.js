import { deflateSync } from "node:zlib";
import { connected, expect } from "./fixtures.js";
import { inline, test } from "./harness/embeds.js";
import { button, tally } from "./harness/operate.js";

const field = (page) => page.locator(".editor textarea");
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("mqlab:work:ready")).work);

// The first release took these full-width commas.
const WORK = {
  version: 1,
  scenario: "# 我的场景\ntopics: [orders]\ngroups: [{name: billing, subscribe: orders, members: [c1，c2]}]\n",
  commands: [
    { at: 1000, command: { op: "set", group: "billing", subscribe: { orders: "pay，refund" } } },
    { at: 30000, command: { op: "send", key: "mine", tag: "pay" } },
  ],
  position: { now: 60000, applied: 2 },
  reach: 60000,
  paused: true,
};

test("saved work that is now refused opens as text, stays saved, and can be mended", async ({ page, openSandbox }) => {
  await page.addInitScript(
    (saved) => localStorage.getItem("mqlab:work:ready") ?? localStorage.setItem("mqlab:work:ready", saved),
    JSON.stringify({ version: 1, base: "ready", speed: 0, work: WORK, undos: [] }),
  );
  await openSandbox();
  await expect(field(page)).toHaveValue(/^# 我的场景.*c1，c2.*pay，refund.*key: mine/s);
  await expect(page.locator(".mistakes button")).toHaveText([/line 3: .*full-width/, /line 5: .*plain \|\|/]);
  await button(page, "Show the text").click();
  await expect(button(page, "Show the text")).toBeHidden();
  await page.reload();
  await connected(page);
  await expect(field(page)).toHaveValue(/key: mine/);
  expect(await stored(page)).toEqual(WORK);

  await field(page).fill((await field(page).inputValue()).replace("，", ", "));
  await button(page, "Apply").click();
  await expect(page.locator(".mistakes button:visible")).toHaveText([/line 5/]);
  await field(page).fill((await field(page).inputValue()).replace("，", " || "));
  await button(page, "Apply").dblclick();
  await expect(tally(page, "billing", "done")).toHaveText("1");
  await expect(page.locator(".mistakes:visible")).toHaveCount(0);
});

test("an embed with refused text or a refused command leads to its text", { tag: "@wasm" }, async ({
  page,
  openDocs,
}) => {
  const work = { ...WORK, scenario: WORK.scenario.replace("，", ", ") };
  const link = `#v1=${deflateSync(JSON.stringify(work)).toString("base64url")}`;
  const labs = await openDocs(`${inline(WORK.scenario)}<mq-lab lang="zh" src="${link}"></mq-lab>`, {
    css: "mq-lab { height: 200px }",
  });
  await expect(labs.locator(".cover[role=alert] p")).toHaveText([/line 3: .*full-width/, /第 5 行.*全角/]);
  for (const [i, text] of [/c1，c2/, /pay，refund.*key: mine/s].entries()) {
    const opening = page.context().waitForEvent("page");
    await labs.nth(i).getByRole("link").click();
    await expect(field(await opening)).toHaveValue(text);
  }
});
