import { downloadWasm } from "./download.js";

/** @typedef {import("./worker.js").Order} Order */
/** @typedef {import("./worker.js").Report} Report */

/**
 * The page's side of one room in the worker.
 * @typedef {object} Tenant
 * @property {(report: Report) => void} take
 * @property {(cause: string, toBlame: boolean) => void} evict the worker has crashed, and the room is gone
 */

/** The page's one copy of the WASM and one worker, which all its rooms share. */
class Engine {
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {{module: WebAssembly.Module, wasmExec: string} | undefined} */
  #program;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Tenant>} */
  #tenants = new Map();
  #lastRoom = 0;

  /**
   * Downloads once. After a failure, the next call tries again.
   * @param {DOMStringMap} settings
   * @param {(loaded: number) => void} onBytes
   */
  load({ wasm, wasmExec }, onBytes) {
    this.#loading ??= downloadWasm(String(wasm), onBytes).then(
      (module) => {
        this.#program = { module, wasmExec: new URL(String(wasmExec), document.baseURI).href };
      },
      (error) => {
        this.#loading = undefined;
        throw error;
      },
    );
    return this.#loading;
  }

  /**
   * Opens a room, once load has succeeded.
   * @param {import("./worker.js").Opening} open
   * @param {Tenant} tenant
   * @returns {(order: Order) => void}
   */
  admit(open, tenant) {
    this.#worker ??= this.#start();
    const [worker, room] = [this.#worker, ++this.#lastRoom];
    this.#tenants.set(room, tenant);
    worker.postMessage({ room, open });
    return (order) => {
      worker.postMessage({ room, ...order });
      if ("close" in order) this.#tenants.delete(room);
    };
  }

  #start() {
    const worker = new Worker(workerURL(), { type: "module" });
    /** @type {(cause: string, culprit?: number) => void} */
    const replace = (cause, culprit) => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      const evicted = this.#tenants;
      [this.#worker, this.#tenants] = [undefined, new Map()];
      for (const [room, tenant] of evicted) tenant.evict(cause, room === (culprit ?? room));
    };
    worker.onerror = (event) => replace(event.message ?? "the worker's script did not load");
    worker.onmessage = ({ data }) => {
      if ("crash" in data) replace(data.crash, data.room);
      else this.#tenants.get(data.room)?.take(data);
    };
    worker.postMessage(this.#program);
    return worker;
  }
}

/** A worker's script must be of the page's origin, as a blob is. Its imports need not. */
function workerURL() {
  const url = new URL("./worker.js", import.meta.url);
  if (url.origin === location.origin) return url;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" }));
}

export const engine = new Engine();
