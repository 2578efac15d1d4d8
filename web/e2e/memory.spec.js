import { deflateSync } from "node:zlib";
import { connected, expect, test } from "./fixtures.js";
import { expectKeys, QUIET_SCENE, sendKey } from "./harness/messages.js";

/** A link to a moment of a scenario. */
function linkTo(scenario, now) {
  const work = { version: 1, scenario, commands: [], position: { now, applied: 0 }, reach: now, paused: true };
  return `#v1=${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

test("a short link that would take 3 GB stops at the limit, says so, and can be undone", async ({
  page,
  openSandbox,
}) => {
  await openSandbox(QUIET_SCENE);
  await sendKey(page, "mine");
  await expectKeys(page, ["mine"]);
  const scenario = `
    topics: [t]
    script: [{op: send, count: 30000, every: 1ms, mode: oneway, body: "{n}${"x".repeat(100_000)}"}]`;
  await page.goto(page.url() + linkTo(scenario, 60_000));
  const notice = page.locator('[data-region="halt"]');
  await expect(notice).toContainText("a run holds at most 512 MiB", { timeout: 45_000 });
  await page.getByRole("button", { name: "Undo opening" }).click();
  await connected(page);
  await expect(notice).toBeEmpty();
  await expectKeys(page, ["mine"]);
});

test("a run that halts says so through a reload, until it is restarted", async ({ page, openSandbox }) => {
  await openSandbox(QUIET_SCENE);
  const scenario = `
    topics: [t]
    groups: [{name: g, subscribe: {t: "*", "%DLQ%g": "*"}, handler: {rules: [{then: dead-letter}]}}]
    script: [{at: 1s, op: send}]`;
  await page.goto(page.url() + linkTo(scenario, 3_600_000));
  const notice = page.locator('[data-region="halt"]');
  await expect(notice).toContainText("the run has halted");
  await page.reload();
  await expect(notice).toContainText("the run has halted");
  await page.getByRole("button", { name: "Restart", exact: true }).click();
  await expect(notice).toBeEmpty();
});
