/**
 * Folds the dock's panel away, and brings it back for a tab or a message.
 * Until somebody chooses, dock.css decides: folded on a small screen, and otherwise open.
 * @param {HTMLElement} root
 */
export function mountDock(root) {
  const button = /** @type {HTMLElement} */ (root.querySelector("[data-dock-switch]"));
  const dock = /** @type {HTMLElement} */ (root.querySelector('[data-region="dock"]'));
  const isOpen = () => Boolean(dock.querySelector("[data-panel]")?.checkVisibility());

  root.addEventListener("click", ({ target }) => {
    const source = /** @type {Element} */ (target);
    if (button.contains(source)) root.dataset.dock = isOpen() ? "folded" : "open";
    else if (source.closest('[data-control="tab"], [data-control="select"], [data-message], .warnings button')) {
      root.dataset.dock = "open";
      // The panel may have taken the place of what was clicked.
      source.closest("button")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  });
  new ResizeObserver(() => button.setAttribute("aria-expanded", String(isOpen()))).observe(dock);
}
