import { connected, expect, test } from "./fixtures.js";

test("the site's root leads to a connected sandbox", async ({ page, siteFor }) => {
  const site = await siteFor();
  await page.goto(site);
  await expect(page).toHaveURL(`${site}sandbox/`);
  await connected(page);
});
