import axe from "axe-core";

/** Call it before the page loads. */
export const addAxe = (page) => page.addInitScript(axe.source);

/** Lists what axe finds serious or critical on the page. */
export async function seriousFaults(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.any[0]?.message}`));
}
