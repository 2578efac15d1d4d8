const STALL_MS = 30_000;

/** @typedef {{onBytes?: (loaded: number) => void, most?: number}} Options */

/**
 * Hands a file to `read` as it arrives. It fails if nothing arrives for a while, and ends once it is past `most` bytes.
 * @template T
 * @param {string} url
 * @param {Options} options
 * @param {(bytes: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<T>} read
 */
async function stream(url, { onBytes, most = Number.POSITIVE_INFINITY }, read) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
  let watchdog = watch();
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(watchdog);
      watchdog = watch();
      loaded += chunk.length;
      onBytes?.(loaded);
      output.enqueue(chunk);
      if (loaded > most) output.terminate();
    },
  });
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
    return await read((response.body ?? new Blob().stream()).pipeThrough(counter));
  } catch (error) {
    // A failed fetch is a TypeError, whose message does not name the file.
    throw stalled.signal.reason ?? (error instanceof TypeError ? new TypeError(`${url}: ${error.message}`) : error);
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * Fetches a file's bytes.
 * @param {string} url
 * @param {Options} [options]
 */
export function download(url, options = {}) {
  return stream(url, options, async (bytes) => new Uint8Array(await new Response(bytes).arrayBuffer()));
}

/**
 * The file is gzipped at build time, since a plain file host may neither compress WASM nor know its type.
 * @param {string} url
 * @param {(loaded: number) => void} onBytes
 */
export function downloadWasm(url, onBytes) {
  return stream(url, { onBytes }, (packed) => {
    const bytes = packed.pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
  });
}
