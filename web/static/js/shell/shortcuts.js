export const FIELDS = "input, select, textarea, [contenteditable]";

/**
 * Obeys the keys that web/stage/shell.templ lists. Each presses a button, so a hidden part has no shortcut.
 * @param {HTMLElement} root
 */
export function listenForShortcuts(root) {
  /** @param {string} selector */
  const shown = (selector) =>
    [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))].filter((e) => e.checkVisibility());

  /** @param {number} by */
  function turnTab(by) {
    const tabs = shown('.tabs [data-control="tab"]');
    const open = tabs.findIndex((tab) => tab.ariaPressed === "true");
    const next = tabs.at((open + by) % tabs.length);
    next?.click();
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @type {Record<string, () => void>} */
  const special = {
    "[": () => turnTab(-1),
    "]": () => turnTab(1),
    S: () => shown('[data-part="producers"] form button[data-port]')[0]?.click(),
    Q: () => shown('[data-part="brokers"] [data-rove]')[0]?.focus(),
  };

  root.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || target.closest(FIELDS)) return;
    if (event.key === " " && target.closest("button, a, summary")) return;
    const key = event.key === " " ? "Space" : event.key.toUpperCase();
    const [button] = shown(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
    if (!button && !special[key]) return;
    event.preventDefault();
    if (button) button.click();
    else special[key]();
  });
}
