import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { connected, expect, test, visit } from "./fixtures.js";
import { addAxe, seriousFaults } from "./harness/axe.js";
import { bar, expectPhase, expectStep, link, showMe } from "./harness/lessons.js";
import { oneHost } from "./harness/one-host.js";
import { button, tally } from "./harness/operate.js";

// Every later version must import this file. Never change it.
const VERSION_1 = fileURLToPath(new URL("samples/progress-v1.json", import.meta.url));

const state = (page, id) => page.locator(`[data-lesson="${id}"] [data-state]`);
const stored = (page) => page.evaluate(() => localStorage.getItem("mqlab-progress"));
const file = (text) => ({ name: "progress.json", mimeType: "application/json", buffer: Buffer.from(text) });

async function importFile(page, files, message) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import progress").click()]);
  await chooser.setFiles(files);
  await expect(page.locator(".progress [data-note]:visible")).toContainText(message);
}

test("the home page's scene plays by itself, and every page leads to the others", async ({ page, siteFor }) => {
  const site = await siteFor();
  await visit(page, site);
  await expect(tally(page, "billing", "retrying")).toHaveText("1");
  await link(page, "Glossary").click();
  await expect(page.locator("#dead-letter")).toContainText("%DLQ%");
  await link(page, "中文").click();
  await expect(page.locator("#dead-letter")).toContainText("死信");
  await link(page, "沙盒").click();
  await connected(page);
  await expect(tally(page, "billing", "retrying")).toHaveText("0");
  await link(page, "课程").click();
  await page.locator('[data-lesson="retry"] a').click();
  await expect(page).toHaveURL(`${site}zh/lessons/retry/#first-retry`);
  await link(page, "术语表").click();
  await expect(page).toHaveURL(`${site}zh/glossary/`);
});

test("progress survives a reload and a change of language", async ({ page, siteFor }) => {
  await visit(page, `${await siteFor()}lessons/retry/`);
  await expect(bar(page).getByRole("button", { name: /^Step 2/ })).toBeDisabled();
  await showMe(page);
  await button(page, "Next").click();
  await expectStep(page, "behind");
  await page.reload();
  await connected(page);
  await expectStep(page, "behind");
  await bar(page)
    .getByRole("button", { name: /^Step 1/ })
    .click();
  await expectStep(page, "first-retry");
  await link(page, "中文").click();
  await expect(bar(page)).toHaveAttribute("data-done", "first-retry");
  await expect(bar(page)).toContainText("第 1 步");
  await link(page, "课程").click();
  await expect(state(page, "retry")).toHaveText("1 / 4 步");
  await page.getByRole("link", { name: /^继续/ }).click();
  await expectStep(page, "behind");
});

test("progress is imported by merging, and exported", oneHost("native"), async ({ page, siteFor }) => {
  await visit(page, `${await siteFor()}lessons/retry/`);
  await showMe(page);
  await link(page, "Lessons").click();
  await importFile(page, VERSION_1, "Imported");
  await expect(state(page, "first-message")).toHaveText("✓ done");
  await expect(state(page, "retry")).toHaveText("2 of 4 steps");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export progress").click()]);
  const exported = readFileSync(await download.path(), "utf8");
  const sample = JSON.parse(readFileSync(VERSION_1, "utf8"));
  expect(JSON.parse(exported)).toEqual({ ...sample, lessons: { ...sample.lessons, retry: ["first-retry", "behind"] } });
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(state(page, "retry")).toHaveText("");
  await importFile(page, file(`\uFEFF${exported.replaceAll("\n", "\r\n")}`), "Imported");
  await expect(state(page, "retry")).toHaveText("2 of 4 steps");
});

test("a file that cannot be read is explained, and changes nothing", { tag: "@native" }, async ({ page, siteFor }) => {
  await visit(page, await siteFor());
  const head = '{"format":"mqlab-progress","version":';
  for (const [text, message] of [
    [`${head}1,"lessons":{"retry":["mend"`, "damaged"],
    [`${head}1,"lessons":{"retry":["mend"],"tags":7}}`, "damaged"],
    [`${head}1,"lessons":[["mend"]]}`, "damaged"],
    ['{"version":1,"lessons":{"retry":["mend"]}}', "damaged"],
    [`${head}2,"lessons":{"retry":["mend"]}}`, "newer mqlab"],
    [" ".repeat(2 ** 20 + 1), "over 1 MiB"],
  ]) {
    await importFile(page, VERSION_1, "Imported");
    const before = await stored(page);
    await importFile(page, file(text), message);
    expect(await stored(page)).toBe(before);
  }

  const newer = `${head}2}`;
  await page.evaluate((text) => localStorage.setItem("mqlab-progress", text), newer);
  await importFile(page, VERSION_1, "cannot be saved");
  expect(await stored(page)).toBe(newer);
});

test("axe finds nothing serious on the home page, a lesson or the glossary", async ({ page, siteFor }, { project }) => {
  test.slow();
  const check = async (what) => expect.soft(await seriousFaults(page), what).toEqual([]);
  const native = project.name === "native";
  const site = `${await siteFor()}${native ? "" : "zh/"}`;
  await page.emulateMedia({ colorScheme: native ? "light" : "dark", reducedMotion: "reduce" });
  await addAxe(page);
  await visit(page, site);
  await check("home");
  await page.goto(`${site}glossary/`);
  await check("the glossary");
  await visit(page, `${site}lessons/retry/#mend`);
  await expectStep(page, "mend");
  await check("a prediction");
  await showMe(page);
  await check("an explanation");
  await bar(page).locator('[data-control="next"]').click();
  await expectPhase(page, "closing");
  await check("the code");
});
