import { expect } from "@playwright/test";

/** No group reads it and no script writes it, so its messages are those that the test sent. */
export const QUIET_SCENE = "topics: [{name: orders, queues: 4}]";

export async function sendKey(page, key) {
  await page.getByRole("textbox", { name: "key", exact: true }).fill(key);
  await page.getByRole("button", { name: "Send", exact: true }).click();
}

/** Waits until the stored messages are these and no others. A repeat would shift the ordinals after it. */
export async function expectKeys(page, keys) {
  for (const [index, key] of keys.entries()) {
    await expect(page.locator(`[data-message="${index + 1}"][title*="${key}"]`).first()).toBeVisible();
  }
  await expect(page.locator(`[data-message="${keys.length + 1}"]`)).toHaveCount(0);
}
