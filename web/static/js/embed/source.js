import { download } from "../connection/download.js";
import { isLink, unpack } from "../share/link.js";

/** As limit.ScenarioBytes. The engine refuses more, so there is no need to read it. */
const MOST_BYTES = 256 << 10;

/**
 * @typedef {object} Source
 * @property {Uint8Array} bytes a scenario, or a lesson's bundle
 * @property {string} [work] a share link's document
 * @property {string} [hash] the share link's fragment
 * @property {boolean} [hasCommands] the work has; a figure could not play them
 */

/**
 * Says what to check when a fetch fails, since the browser will not tell why.
 * @param {import("./open.js").Host} host
 * @param {string} url
 */
export function explain({ say }, url) {
  return (/** @type {Error} */ error) =>
    Promise.reject(error instanceof TypeError ? new Error(say("embed.unreachable", { url })) : error);
}

/**
 * @param {import("./open.js").Host} host
 * @param {URL} url
 * @param {number} [most]
 */
export function fetchFor(host, url, most) {
  return download(url.href, { most }).catch(explain(host, url.href));
}

/**
 * The words of an attribute, each of which must be known.
 * @param {import("./open.js").Host} host
 * @param {string} name
 * @param {string[]} known
 * @returns {string[] | undefined}
 */
export function wordsOf({ element, say }, name, known) {
  const values = element.getAttribute(name)?.match(/[^\s,]+/g) ?? undefined;
  const value = values?.find((word) => !known.includes(word));
  if (value) throw new Error(say("embed.bad-value", { name, value, known: known.join(", ") }));
  return values;
}

/**
 * The URL of the page on the site that shows the same as the element.
 * @param {import("./open.js").Host} host
 */
export function pageOf({ element, site, lang }) {
  const lesson = element.getAttribute("lesson");
  const path = lesson ? `lessons/${encodeURIComponent(lesson)}/` : "sandbox/";
  return new URL(lang === "zh" ? `zh/${path}` : path, site);
}

/**
 * @param {import("./open.js").Host} host
 * @returns {Promise<Source>}
 */
export async function readSource(host) {
  const { element, say } = host;
  const [lesson, src] = [element.getAttribute("lesson"), element.getAttribute("src")];
  const inline = element.querySelector('script:is([type$="yaml"], [type$="json"])');
  if ([lesson, src, inline].filter(Boolean).length !== 1) throw new Error(say("embed.no-source"));
  wordsOf(host, "lesson", host.lessons);
  wordsOf(host, "theme", ["light", "dark", "auto"]);
  if (lesson) return { bytes: await fetchFor(host, new URL("lesson.json", pageOf(host))) };
  if (!src) return { bytes: new TextEncoder().encode(dedent(inline?.textContent ?? "")) };
  const url = new URL(src, document.baseURI);
  if (!isLink(url.hash)) return { bytes: await fetchFor(host, url, MOST_BYTES) };
  const { control, value = "" } = /** @type {{control: string, value?: string}} */ (await unpack(url.hash));
  const { scenario, commands } = (control === "open-link" && parseWork(value)) || {};
  if (typeof scenario !== "string") throw new Error(say("embed.bad-link"));
  const bytes = new TextEncoder().encode(scenario);
  return { bytes, work: value, hash: url.hash, hasCommands: Boolean(commands?.length) };
}

/**
 * The host, with failures that lead to the sandbox. An embed has no editor, and there a scenario with mistakes opens in one.
 * @param {import("./open.js").Host} host
 * @param {Source} source
 * @returns {import("./open.js").Host}
 */
export function leadingToSandbox(host, { bytes, hash }) {
  if (host.element.hasAttribute("lesson")) return host;
  const address = () => pageOf(host) + (hash ?? `#scenario=${encodeURIComponent(new TextDecoder().decode(bytes))}`);
  return { ...host, fail: (error) => host.fail(Object.assign(error, { sandbox: address() })) };
}

/** @param {string} work */
function parseWork(work) {
  try {
    return JSON.parse(work);
  } catch {
    return undefined;
  }
}

/**
 * Takes off the page's own indentation, which may be tabs, and the tag's line, so that a mistake's line is the scenario's.
 * @param {string} text
 */
function dedent(text) {
  const lines = text
    .trimEnd()
    .replace(/^[ \t]*\n/, "")
    .split("\n");
  const indent = lines.find((line) => line.trim())?.match(/^[ \t]*/)?.[0] ?? "";
  const shared = lines.every((line) => line.startsWith(indent) || !line.trim());
  return `${lines.map((line) => (shared ? line.slice(indent.length) : line)).join("\n")}\n`;
}
