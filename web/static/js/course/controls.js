export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * A button's text, or that of the option which a select shows.
 * @param {Element} control
 */
export function labelOf(control) {
  const worded = control instanceof HTMLSelectElement ? control.selectedOptions[0] : control;
  return worded?.textContent?.trim() ?? "";
}

/**
 * Finds the controls on show that a goal quotes, in its order. Among several with one label,
 * it prefers that of an object which the goal names.
 * @param {HTMLElement} root
 * @param {Element | null} goal
 * @returns {{label: string, control: Element}[]}
 */
export function controlsOf(root, goal) {
  const all = [...root.querySelectorAll(".middle :is(button:not(.term), option:not(:checked)), .step-actions button")];
  const isNamed = (/** @type {Element} */ control) => {
    const name = control.closest("[data-object]")?.getAttribute("data-object")?.split(":")[1];
    return name && goal?.textContent?.includes(name);
  };
  return [...(goal?.querySelectorAll("kbd") ?? [])].map(labelOf).flatMap((label) => {
    const alike = all
      .filter((element) => labelOf(element) === label)
      .map((element) => element.closest(".field") ?? element)
      .filter((element) => element.checkVisibility());
    const control = alike.find(isNamed) ?? alike[0];
    return control ? [{ label, control }] : [];
  });
}

const PULSE = "lesson-pulse";

/**
 * Draws the eye to an element, and away from the one before.
 * @param {HTMLElement} root
 * @param {Element | null | undefined} element
 */
export function pulse(root, element) {
  for (const old of root.getAnimations({ subtree: true })) if (old.id === PULSE) old.cancel();
  if (!element || prefersReducedMotion()) return;
  const boxShadow = ["0 0 0 0 color-mix(in srgb, var(--brand) 60%, transparent)", "0 0 0 7px transparent"];
  element.animate({ boxShadow }, { id: PULSE, duration: 1200, iterations: 3, easing: "ease-out" });
}
