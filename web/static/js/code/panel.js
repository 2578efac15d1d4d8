import { save } from "../save.js";

/**
 * Fills the Code tab, and runs the buttons that copy or save the `pre` of the `data-snippet` that they are in.
 * @param {HTMLElement} root
 * @param {import("../connection/connect.js").Connection} connection
 */
export function mountCode(root, { onFrame }) {
  /** @type {typeof import("./write.js") | undefined} once loaded, a changed program is rewritten before it is painted */
  let writer;
  onFrame(async () => {
    const sheet = /** @type {HTMLElement | null} */ (root.querySelector("[data-program]:empty"));
    if (!sheet) return;
    writer ??= await import("./write.js");
    sheet.textContent = writer.write(sheet.dataset.key ?? "", JSON.parse(sheet.dataset.program ?? ""));
  });
  root.addEventListener("click", async ({ target }) => {
    const button = /** @type {Element} */ (target).closest("[data-copy-snippet], [data-save-snippet]");
    const snippet = button?.closest("[data-snippet]")?.querySelector("pre");
    if (!(button instanceof HTMLElement) || !snippet?.textContent) return;
    if (button.dataset.saveSnippet) return save(button.dataset.saveSnippet, snippet.textContent);
    // The selection shows what was taken, and is there to copy by hand where the page may not write the clipboard.
    getSelection()?.selectAllChildren(snippet);
    await navigator.clipboard?.writeText(snippet.textContent).catch(() => {});
  });
}
