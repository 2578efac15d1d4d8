import { FIELDS } from "./shortcuts.js";

/**
 * Makes each [data-rove] one tab stop, inside which the arrow keys move between the buttons.
 * @param {HTMLElement} root
 */
export function listenForArrows(root) {
  root.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const list = from.closest("[data-rove]");
    if (!list || event.altKey || event.ctrlKey || event.metaKey || from.closest(`${FIELDS}, [popover]`)) return;
    if (!/^(Arrow|Home$|End$)/.test(event.key)) return;
    const buttons = [...list.querySelectorAll("button")].filter(
      (b) => b.hasAttribute("tabindex") && b.checkVisibility(),
    );
    event.preventDefault();
    neighbour(buttons, from, event.key)?.focus();
  });
}

/**
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement} from
 * @param {string} key
 */
function neighbour(buttons, from, key) {
  const at = buttons.indexOf(from);
  if (at < 0) return key === "End" ? buttons.at(-1) : buttons[0];
  if (key === "ArrowLeft") return buttons[at - 1];
  if (key === "ArrowRight") return buttons[at + 1];
  if (key === "Home" || key === "End") {
    return buttons.filter((button) => button.parentElement === from.parentElement).at(key === "Home" ? 0 : -1);
  }
  const origin = from.getBoundingClientRect();
  const ahead = buttons
    .map((button) => {
      // By their middles, which stay put while a record that has just landed swells.
      const { left, top, height } = button.getBoundingClientRect();
      const down = top + height / 2 - (origin.top + origin.height / 2);
      return { button, across: Math.abs(left - origin.left), along: key === "ArrowUp" ? -down : down };
    })
    .filter(({ along }) => along > origin.height / 2);
  return ahead.sort((a, b) => Math.round(a.along - b.along) || a.across - b.across)[0]?.button;
}

/**
 * When a frame removes the focused element, such as a record that left its queue's window,
 * focus goes to what held it, so that the keyboard keeps its place.
 * @param {HTMLElement} root
 * @returns {() => void} to call after each frame
 */
export function keepFocus(root) {
  /** @type {HTMLElement[]} */
  let path = [];
  root.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  return () => {
    if (!path[0] || path[0].isConnected) return;
    const holder = path.find((element) => element.isConnected && element.hasAttribute("tabindex"));
    path = [];
    if (document.activeElement === document.body) holder?.focus({ preventScroll: true });
  };
}
