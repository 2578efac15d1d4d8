// The forms of a link's fragment. docs/sharing.md describes them.

const VERSION = 1;
/** Bounds a fragment, and what it inflates to. */
const MAX_BYTES = 1 << 20;

/**
 * @param {object} work
 * @returns {Promise<string>} the fragment, with its "#"
 */
export async function pack(work) {
  const packed = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} fragment */
export function isLink(fragment) {
  return /^#(v\d+|scenario)=/.test(fragment);
}

/**
 * @param {string} fragment one for which isLink holds
 * @returns {Promise<import("../connection/connect.js").Action>} what opens the link, or says why it cannot be
 */
export async function unpack(fragment) {
  const split = fragment.indexOf("=");
  const [form, data] = [fragment.slice(1, split), fragment.slice(split + 1)];
  if (Number(form.slice(1)) > VERSION) return { control: "bad-link", value: "too-new" };
  try {
    if (data.length > MAX_BYTES) throw new RangeError();
    const value =
      form === "scenario" ? JSON.stringify({ version: 1, scenario: decodeURIComponent(data) }) : await inflate(data);
    return { control: "open-link", value };
  } catch (error) {
    return { control: "bad-link", value: error instanceof RangeError ? "too-large" : "damaged" };
  }
}

/** @param {string} base64 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) {
      await reader.cancel();
      throw new RangeError();
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
