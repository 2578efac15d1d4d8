/**
 * Returns a function that gives every text which has matched a selector under a root since now.
 * It is for what shows only briefly, and could come and go between two looks of a test.
 */
export async function watchTexts(root, selector) {
  const seen = await root.evaluateHandle((element, wanted) => {
    const texts = new Set();
    new MutationObserver(() => {
      for (const found of element.querySelectorAll(wanted)) if (found.textContent) texts.add(found.textContent);
    }).observe(element, { subtree: true, childList: true, characterData: true });
    return texts;
  }, selector);
  return () => seen.evaluate((texts) => [...texts]);
}
