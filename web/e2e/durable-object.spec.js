import { expect, test } from "@playwright/test";
import { presenterLink, startRoomHost } from "./harness/hosts.js";

test("a crash ends one room's run and not the room, and an unused room expires", async ({ request }) => {
  const host = await startRoomHost("workerd", [], { faulty: true });
  const openRoom = async () => {
    const [link, token] = (await presenterLink(host.url)).split("#presenter=");
    return async (data, headers = { Authorization: `Bearer ${token}` }) =>
      (await request.post(link.replace(/rooms\/\w+\//, "api/$&commands"), { data, headers })).status();
  };
  try {
    const [unlucky, other] = [await openRoom(), await openRoom()];
    const [add, send] = [
      { op: "add", topic: "new" },
      { op: "send", topic: "orders" },
    ];
    expect([await unlucky(add), await other(add)]).toEqual([200, 200]);
    expect(await unlucky({ ...send, key: "venom" })).toBe(500);
    expect([await unlucky(add), await other(add)]).toEqual([200, 422]);

    await expect.poll(() => other(send, { "A-Week-Passes": "" })).toBe(404);
    expect(await unlucky(send, {})).toBe(403);
  } finally {
    await host.stop();
  }
});

test("a send that an object has no memory for is refused, and its room goes on", async ({ request }) => {
  const host = await startRoomHost("workerd", []);
  try {
    const [link, token] = (await presenterLink(host.url)).split("#presenter=");
    const headers = { Authorization: `Bearer ${token}` };
    const give = (data) => request.post(link.replace(/rooms\/\w+\//, "api/$&commands"), { data, headers });
    const send = { op: "send", topic: "orders", mode: "oneway", body: `{n}${"x".repeat(100_000)}` };
    const refused = await give({ ...send, count: 2000 });
    expect([refused.status(), (await refused.json()).error.code]).toEqual([503, "no-memory"]);
    expect((await give({ ...send, count: 100 })).status()).toBe(200);
  } finally {
    await host.stop();
  }
});
