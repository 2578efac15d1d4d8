import { expect } from "@playwright/test";

/** No group reads it and no script writes it, so its messages are those that the test sent. */
export const QUIET_SCENE = "topics: [{name: orders, queues: 4}]";

export async function sendKey(page, key) {
  await page.getByRole("textbox", { name: "key", exact: true }).fill(key);
  await page.getByRole("button", { name: "Send", exact: true }).click();
}

/** Waits for the last key, which a repeat of an earlier one would have come before, then counts the messages. */
export async function expectKeys(page, keys) {
  await expect(page.getByText(keys.at(-1)).first()).toBeVisible();
  const distinct = (cells) => new Set(cells.map((cell) => cell.dataset.message)).size;
  await expect.poll(() => page.locator("[data-message]").evaluateAll(distinct)).toBe(keys.length);
}
