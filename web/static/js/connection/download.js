const STALL_MS = 30_000;

/**
 * Fetches a file's bytes. It fails if nothing arrives for a while, and stops reading once it is past `most` bytes.
 * @param {string} url
 * @param {{onBytes?: (loaded: number) => void, most?: number}} [options]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(url, { onBytes, most = Number.POSITIVE_INFINITY } = {}) {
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
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * The file is gzipped at build time, since a plain file host may neither compress WASM nor know its type.
 * @param {string} url
 * @param {(loaded: number) => void} onBytes
 */
export async function downloadWasm(url, onBytes) {
  const packed = new Blob([await download(url, { onBytes })]).stream();
  return WebAssembly.compile(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}
