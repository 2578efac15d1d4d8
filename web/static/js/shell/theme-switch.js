const KEY = "mqlab-theme"; // as in ../theme.js

/**
 * Switching back to the system's theme forgets the choice, so that the page follows the system again.
 * @param {HTMLElement} root
 */
export function mountThemeSwitch(root) {
  const button = /** @type {HTMLElement} */ (root.querySelector("[data-theme-switch]"));
  const page = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (systemIsDark.matches ? "dark" : "light");
  const isDark = () => (page.dataset.theme ?? system()) === "dark";
  const show = () => button.setAttribute("aria-pressed", String(isDark()));

  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    if (theme === system()) delete page.dataset.theme;
    else page.dataset.theme = theme;
    show();
    try {
      if (theme === system()) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme);
    } catch {
      // Where storage is blocked, the choice lasts as long as the page.
    }
  });
  systemIsDark.addEventListener("change", show);
  show();
}
