// A page that runs the engine also loads this as a script of its own. It imports nothing, so the worker starts while
// the other modules are on their way. The WASM waits for them, since on a slow link it would hold up the first picture.
let spare = document.querySelector("[data-connection][data-wasm]") ? spawn() : undefined;

/** Returns a worker that has been told nothing yet. */
export function takeWorker() {
  const taken = spare ?? spawn();
  spare = undefined;
  return taken;
}

function spawn() {
  const worker = new Worker(workerURL(), { type: "module" });
  /** @type {Promise<string>} */
  const broken = new Promise((resolve) => {
    worker.onerror = (event) => resolve(event.message ?? "the worker's script did not load");
  });
  return { worker, broken };
}

/** A worker's script must be of the page's origin, as a blob is. Its imports need not. */
function workerURL() {
  const url = new URL("./worker.js", import.meta.url);
  if (url.origin === location.origin) return url;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" }));
}
