/** With EXHAUSTIVE=1 the suite also runs what it otherwise leaves out to save time. */
export const EXHAUSTIVE = Boolean(process.env.EXHAUSTIVE);

/**
 * The details of a test that would pass or fail alike in either host, and so runs only in the one named.
 * A test that can run in only one host has a plain tag instead.
 * @param {"native" | "wasm"} host
 */
export const oneHost = (host) => (EXHAUSTIVE ? {} : { tag: `@${host}` });
