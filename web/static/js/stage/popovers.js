const GAP = 6;

/**
 * Puts each popover beside the button that opens it, and inside the window.
 * @param {HTMLElement} root
 */
export function placePopovers(root) {
  root.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[popovertarget]");
    const popover = /** @type {HTMLButtonElement | null} */ (button)?.popoverTargetElement;
    if (!button || !(popover instanceof HTMLElement)) return;
    // It has a size once the click has opened it, which is before the next paint.
    requestAnimationFrame(() => {
      const { left, top, bottom } = button.getBoundingClientRect();
      const { clientWidth, clientHeight } = document.documentElement;
      const { offsetWidth: width, offsetHeight: height } = popover;
      const y = bottom + height + 2 * GAP > clientHeight ? top - height - GAP : bottom + GAP;
      popover.style.setProperty("left", `${Math.max(GAP, Math.min(left, clientWidth - width - GAP))}px`);
      popover.style.setProperty("top", `${Math.max(GAP, y)}px`);
    });
  });
}
