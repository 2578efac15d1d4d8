import { test as base, connected, expect } from "./fixtures.js";
import { addAxe, seriousFaults } from "./harness/axe.js";
import { button, refusal } from "./harness/operate.js";
import { built, serve, start } from "./harness/programs.js";

// Room live is one for all visitors, so each test has a server of its own. The shop is server/goclient/shop.
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  lab: async ({}, use) => {
    const server = await serve();
    const { url, nameServer } = server;
    const programs = [server];
    const startShop = async () => {
      const shop = await start(built("shop"), [nameServer], /^ready$/);
      programs.unshift(shop);
      return shop;
    };
    await use({ url, nameServer, startShop });
    for (const program of programs) await program.stop();
  },
});

const tally = (page, name) => page.locator(`[data-object="group:billing"] [data-tally="${name}"] b`);
const got = (shop) => shop.lines.filter((line) => line.startsWith("got "));

test("a newcomer connects a program, sends to it and drops its reply", { tag: "@native" }, async ({ page, lab }) => {
  await page.emulateMedia({ reducedMotion: "reduce" }); // or axe reads colours halfway through a transition
  await addAxe(page);
  await page.goto(`${lab.url}sandbox/`);
  await page.getByRole("link", { name: "Live" }).click();
  await connected(page);
  const welcome = page.getByRole("region", { name: "How to connect" });
  await expect(welcome).toContainText(`setNamesrvAddr("${lab.nameServer}")`);
  await button(welcome, "Spring").click();
  await expect(welcome).toContainText(`rocketmq.name-server=${lab.nameServer}`);
  await expect(button(page, "Scenario")).toBeHidden();
  expect(await seriousFaults(page)).toEqual([]);

  const shop = await lab.startShop();
  await expect(welcome).toBeHidden();
  const member = page.getByRole("region", { name: "billing@1" });
  await expect(member.locator(".held")).toHaveCount(5); // four of orders, and the retry queue
  await expect(button(member, "inferred")).toBeVisible();
  await button(page, "Send it a message").click();
  await expect.poll(() => got(shop)).toEqual(["got hello-1 0"]);
  await expect(page.locator(".journey-steps .inferred").last()).toContainText("billing@1 moved past it (inferred)");
  await expect(tally(page, "done")).toHaveText("1");

  shop.say("send <b>order-1</b>");
  const producer = page.getByRole("article", { name: "shop@1" });
  await expect(producer).toContainText("<b>order-1</b>");
  await button(producer, "Drop its next reply").click();
  await expect(page.locator('[data-region="faults"]')).toContainText("shop@1");
  shop.say("send order-2");
  await expect.poll(() => got(shop).filter((line) => line === "got order-2 0")).toHaveLength(2);
  await button(page, "Why?").click();
  await expect(page.locator('[data-panel="why"] [data-finding^="twice"]')).toContainText("reply");
  expect(await seriousFaults(page)).toEqual([]);

  await shop.stop();
  await expect(member).toContainText("disconnected");
  await button(member, "Remove billing@1").click();
  await expect(member).toBeHidden();
  await button(page, "Reset").click();
  await button(page, "Delete everything").click();
  await expect(welcome).toBeVisible();
  await expect(page.locator('[data-object="topic:orders"]')).toHaveCount(0);
});

test("five hours of retries are skipped, looked back on and mended", { tag: "@native" }, async ({ page, lab }) => {
  await page.goto(`${lab.url}live/`);
  await connected(page);
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
  const shop = await lab.startShop();
  shop.say("send poison");
  await expect(tally(page, "retrying")).toHaveText("1");
  await page.getByRole("button", { name: "Next timer" }).click();
  await expect.poll(() => got(shop)).toEqual(["got poison 0", "got poison 1"]);
  await button(page, "Skip to the dead letter").click();
  await expect(tally(page, "dead")).toHaveText("1");
  expect(got(shop)).toEqual(Array.from({ length: 17 }, (_, times) => `got poison ${times}`));
  await expect(page.locator("[data-clock]")).toHaveText(/^04:4[56]:/);

  const other = await page.context().newPage();
  await other.goto(`${lab.url}zh/live/`);
  await connected(other);
  await page.bringToFront();
  await page.locator("[data-scrubber]").press("PageDown");
  await expect(page.locator(".live-state")).toContainText("This is the past");
  await expect(tally(page, "dead")).toHaveText("0");
  await expect(page.locator(".journey-steps")).not.toContainText("retry 16 failed");
  await button(page, "Send it a message").click();
  await expect(refusal(page)).toContainText(/Not done.*go back to now first/);
  await expect(tally(other, "dead")).toHaveText("1");
  await expect(other.locator(".live-state")).toContainText("已连接 2 个真实客户端");

  await button(page, "Back to now").click();
  await expect(page.locator(".journey-steps")).toContainText("retry 16 failed");
  await button(page, "Resend").click();
  await expect.poll(() => got(shop)).toHaveLength(18);
});

base("a restart with --data is told truly", { tag: "@native" }, async ({ page, allowError }, testInfo) => {
  allowError(/WebSocket connection to .* failed/);
  const args = ["--data", testInfo.outputPath("data")];
  let server = await serve(args);
  const shop = await start(built("shop"), [server.nameServer], /^ready$/);
  try {
    await page.goto(`${server.url}live/`);
    await connected(page);
    shop.say("send order-1");
    shop.say("send poison");
    await button(page, "Skip to the dead letter").click();
    await expect(tally(page, "dead")).toHaveText("1");
    await expect(tally(page, "done")).toHaveText("1");
    await expect(page.getByText("billing 16")).toBeVisible(); // the offset has passed the last retry
    await shop.stop();
    await server.stop("SIGKILL");
    server = await serve(args, new URL(server.url).port);

    await expect(page.locator('[data-notice="started-over"]')).toBeVisible();
    await expect(page.locator('[data-notice="started-over"]')).toContainText("with --data it kept its messages");
    await expect(page.getByText("What its handler does")).toBeHidden();
    for (const [path, tab, words] of [
      ["live/", "Why?", "from before the restart"],
      ["zh/live/", "为什么？", "重启前的消息"],
    ]) {
      await page.goto(server.url + path);
      await connected(page);
      await expect(page.locator('[data-object="topic:orders"]').getByTitle(words)).toHaveCount(2);
      await expect(page.locator(".legend:visible")).toContainText(words);
      await button(page, tab).click();
      const why = page.locator('[data-panel="why"]');
      for (const [key, finding] of [
        ["order-1", "note.restored"],
        ["poison", "unhandled.dead.restored"],
      ]) {
        await why.locator("input").fill(key);
        await why.locator("input").press("Enter");
        await expect(why.locator(`[data-finding="${finding}"] .answer`)).toContainText(words);
      }
    }
  } finally {
    await shop.stop();
    await server.stop();
  }
});
