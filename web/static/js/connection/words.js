import { download } from "./download.js";

/** @typedef {{lang: string, texts: Record<string, string>}} Words as server/embed.go writes them */

/** @type {Map<string, Promise<Words>>} by URL */
const downloads = new Map();

/**
 * The WASM holds no words. Each language's are a file beside it.
 * @param {string} wasm its URL
 * @param {string} lang
 */
export function wordsURL(wasm, lang) {
  return new URL(`words-${lang}.json`, new URL(wasm, document.baseURI)).href;
}

/**
 * Downloads a language's words once for all the rooms of a page. After a failure, the next call tries again.
 * @param {string} url
 */
export function downloadWords(url) {
  const words = downloads.get(url) ?? download(url).then((bytes) => parse(url, bytes));
  downloads.set(url, words);
  words.catch(() => downloads.delete(url));
  return words;
}

/**
 * Some hosts answer for a missing file with their home page, and call that a success.
 * @param {string} url
 * @param {Uint8Array} bytes
 * @returns {Promise<Words>}
 */
async function parse(url, bytes) {
  const file = await new Response(/** @type {Uint8Array<ArrayBuffer>} */ (bytes)).json().catch(() => undefined);
  if (!file?.lang || !file.texts) throw new Error(`${url}: not a file of mqlab's words`);
  return file;
}
