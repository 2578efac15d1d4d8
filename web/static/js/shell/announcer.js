/** About as long as a screen reader takes over a sentence. */
const PAUSE = 4000;

/**
 * Copies the narration into the live region, skipping to the latest sentence rather than queueing them.
 * @param {HTMLElement} root
 * @returns {() => void} to call after each frame
 */
export function announceNarration(root) {
  const live = /** @type {HTMLElement} */ (root.querySelector("[data-announcer]"));
  const sentence = () => root.querySelector('[data-region="narration"] p > span')?.textContent ?? "";
  let said = sentence();
  let speaking = false;

  return function announce() {
    if (speaking || sentence() === said) return;
    said = sentence();
    live.textContent = said;
    speaking = true;
    setTimeout(() => {
      speaking = false;
      announce();
    }, PAUSE);
  };
}
