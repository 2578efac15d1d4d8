import { fetchFor } from "./source.js";

/** @type {Map<string, Promise<CSSStyleSheet>>} shared by the page's embeds */
const sheets = new Map();

/**
 * Fetches style sheets to adopt, for which a page's policy needs no style-src.
 * @param {import("./open.js").Host} host
 * @param {URL[]} urls
 */
export function loadSheets(host, urls) {
  return Promise.all(
    urls.map((url) => {
      const sheet =
        sheets.get(url.href) ??
        fetchFor(host, url).then((bytes) => new CSSStyleSheet().replace(new TextDecoder().decode(bytes)));
      sheets.set(url.href, sheet);
      sheet.catch(() => sheets.delete(url.href));
      return sheet;
    }),
  );
}
