const STALL_MS = 30_000;

/**
 * @typedef {object} Program
 * @property {WebAssembly.Module} module
 * @property {string} wasmExec the URL of Go's support script
 * @property {Uint8Array | null} scenario null for the default scene
 * @property {boolean} isLesson scenario is a lesson's bundle
 */

/**
 * Fetches and compiles what the worker runs. It fails if nothing arrives for a while.
 * @param {DOMStringMap} settings
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Program>}
 */
export async function download(settings, onProgress) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
  let watchdog = watch();
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(watchdog);
      watchdog = watch();
      loaded += chunk.length;
      onProgress(loaded / Number(settings.wasmBytes));
      output.enqueue(chunk);
    },
  });
  try {
    const source = settings.bundle || settings.scenario;
    const scenario = source ? await (await get(source, stalled.signal)).arrayBuffer() : null;
    // The file is gzipped at build time, since a plain file host may neither compress WASM nor know its type.
    const packed = await get(String(settings.wasm), stalled.signal);
    const wasm = packed.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return {
      module: await WebAssembly.compile(await new Response(wasm).arrayBuffer()),
      wasmExec: new URL(String(settings.wasmExec), document.baseURI).href,
      scenario: scenario && new Uint8Array(scenario),
      isLesson: Boolean(settings.bundle),
    };
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function get(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  return response;
}
