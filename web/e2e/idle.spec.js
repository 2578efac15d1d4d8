import { expect, test } from "./fixtures.js";
import { button } from "./harness/operate.js";
import { watchTimers } from "./harness/timers.js";

// The server's heartbeat, and the timer in socket.js that awaits it, are all that an idle page may handle.
test("an idle scene runs no script, style or layout", async ({ page, openSandbox }, { project }) => {
  const pendingTimers = await watchTimers(page);
  let frames = 0;
  page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => typeof payload !== "string" && frames++);
  });
  await openSandbox();
  await button(page, "Send").click();
  await expect(page.locator('.lane [data-message="6"]')).toBeVisible(); // its retry has a countdown
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const work = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const metric = (wanted) => metrics.find(({ name }) => name === wanted).value;
    return {
      script: metric("ScriptDuration"),
      styles: metric("RecalcStyleCount"),
      layouts: metric("LayoutCount"),
      frames,
    };
  };
  await expect(async () => {
    const before = await work();
    await page.waitForTimeout(2000);
    expect(await work()).toEqual(before);
    expect((await pendingTimers()).filter((timer) => !timer.includes("/connection/socket.js"))).toEqual([]);
  }, "the page comes to rest").toPass({ intervals: [0], timeout: 20_000 });

  // This has one try. With more, it would find the gap between two turns of a timer in the worker or the server.
  const atRest = await work();
  await page.waitForTimeout(4000);
  const heartbeat = project.name === "native" && { script: expect.any(Number) };
  expect(await work()).toEqual({ ...atRest, ...heartbeat });
});
