import { connected, expect } from "./fixtures.js";
import { startHost } from "./harness/hosts.js";
import { test } from "./harness/link.js";
import { expectKeys, QUIET_SCENE, sendKey } from "./harness/messages.js";

// Cookies ignore the port, so this tab shares the room of the page behind the link, but not its faults.
async function openTab(context, link) {
  const tab = await context.newPage();
  await tab.goto(`${link.target}sandbox/`);
  await connected(tab);
  return tab;
}

// A visitor is known by a cookie, and their work is saved in storage, which an open page would fill again.
async function forgetVisitor(page, context) {
  await context.clearCookies();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {};
    localStorage.clear();
  });
}

test.describe("the WebSocket", { tag: "@native" }, () => {
  test.beforeEach(async ({ page, link, allowError }) => {
    allowError(/WebSocket connection to .* failed/);
    await page.goto(link.sandbox);
    await connected(page);
    await sendKey(page, "first");
    await expectKeys(page, ["first"]);
  });

  test("shows a cut, keeps a click, reconnects and resumes", async ({ page, link }) => {
    link.cut();
    await expect(page.getByText("Connection lost")).toBeVisible();
    await sendKey(page, "second");
    link.mend();
    await expect(page.getByText("Connection lost")).toBeHidden();
    await expectKeys(page, ["first", "second"]);
    await expect(page.locator("[data-notice]:visible")).toHaveCount(0);
  });

  test("applies a command once when it is cut off before its acknowledgement", async ({ page, link, context }) => {
    const witness = await openTab(context, link);
    link.allow(0);
    await sendKey(page, "second");
    await expectKeys(witness, ["first", "second"]);
    link.cut();
    link.mend();
    await sendKey(page, "third");
    await expectKeys(page, ["first", "second", "third"]);
  });

  test("notices a link that dies silently", async ({ page, link }) => {
    link.allow(0);
    await expect(page.getByText("Connection lost")).toBeVisible({ timeout: 30_000 });
    link.mend();
    await connected(page);
  });

  test("keeps the room across a reload, and takes the new page's commands as new", async ({ page }) => {
    await page.reload();
    await sendKey(page, "second");
    await expectKeys(page, ["first", "second"]);
  });

  test("gives another visitor a room of their own", async ({ page, link, context }) => {
    await forgetVisitor(page, context);
    const stranger = await openTab(context, link);
    await sendKey(stranger, "other");
    await expectKeys(stranger, ["other"]);
    await expectKeys(page, ["first"]);
  });

  test("leaves a half-typed key alone when the room starts over elsewhere", async ({ page, context, link }) => {
    const key = page.getByRole("textbox", { name: "key", exact: true });
    await key.fill("half typed");
    await (await openTab(context, link)).getByRole("button", { name: "Restart" }).click();
    await expectKeys(page, []);
    await expect(key).toHaveValue("half typed");
  });

  test("gives a restarted server the room that it has lost", async ({ page, link }) => {
    const restarted = await startHost("native", QUIET_SCENE);
    try {
      link.cut();
      link.target = new URL(restarted.url);
      link.mend();
      await sendKey(page, "second");
      await expectKeys(page, ["first", "second"]);
    } finally {
      await restarted.stop();
    }
  });

  test("does not repeat a command that crashed the room", async ({ page, context }) => {
    await forgetVisitor(page, context);
    await page.routeWebSocket(/socket/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => (message.includes("poison") ? socket.close({ code: 1011 }) : server.send(message)));
    });
    await page.reload();
    await sendKey(page, "poison");
    await expect(page.getByText("hit a bug, so the scene has started over")).toBeVisible();
    await sendKey(page, "second");
    await expectKeys(page, ["second"]);
  });
});
