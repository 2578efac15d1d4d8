import { announceNarration } from "./announcer.js";
import { mountDock } from "./dock.js";
import { keepFocus, listenForArrows } from "./focus.js";
import { listenForShortcuts } from "./shortcuts.js";
import { mountThemeSwitch } from "./theme-switch.js";

/**
 * Brings to life what surrounds the stage, and the keyboard. Mount it after the stage, which patches first.
 * @param {HTMLElement} root
 * @param {ReturnType<typeof import("../connection/connect.js").connect>} connection
 */
export function mountShell(root, { onFrame }) {
  mountThemeSwitch(root);
  mountDock(root);
  listenForShortcuts(root);
  listenForArrows(root);
  onFrame(keepFocus(root));
  onFrame(announceNarration(root));

  // A share link lives in the fragment, which the server never sees.
  const otherLanguage = /** @type {HTMLAnchorElement} */ (root.querySelector("[data-other-language]"));
  for (const type of ["click", "pointerdown"]) {
    otherLanguage.addEventListener(type, () =>
      Object.assign(otherLanguage, { search: location.search, hash: location.hash }),
    );
  }
  // A root that is the whole page takes shortcuts from the start.
  if (root.parentElement === document.body && document.activeElement === document.body) root.focus();
}
