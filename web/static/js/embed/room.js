import { decodeFrame } from "../connection/frame.js";
import { Outbox } from "../connection/outbox.js";
import { downloadWords, wordsURL } from "../connection/words.js";
import { engine } from "../connection/worker-engine.js";
import { openWorker } from "../connection/worker-link.js";
import { explain } from "./source.js";

/** @typedef {import("../connection/frame.js").Frame} Frame */

/** As MaxMessageBytes in web/internal/frame. */
const MAX_MESSAGE_BYTES = 1 << 20;

/** @param {URL} site */
const filesOf = (site) => ({ wasm: `${site}wasm/mqlab.bin`, wasmExec: `${site}wasm/wasm_exec.js` });

/**
 * Loads the WASM and the words of the embed's language, and returns those words.
 * @param {import("./open.js").Host} host
 */
export async function loadEngine(host) {
  const files = filesOf(host.site);
  const url = wordsURL(files.wasm, host.lang);
  const [words] = await Promise.all([
    downloadWords(url).catch(explain(host, url)),
    engine.load(files, () => {}).catch(explain(host, files.wasm)),
  ]);
  return words;
}

/**
 * Opens an embed's room in the shared worker. It keeps nothing in the page's storage. Only the first frame tells
 * whether the room is a figure, so frames wait until `begin` says that there is a screen for them.
 * @param {import("./open.js").Host} host
 * @param {import("../connection/worker-link.js").Embedded} embedded
 */
export function openRoom({ site, signal, fail }, embedded) {
  const outbox = new Outbox(MAX_MESSAGE_BYTES);
  /** @type {((frame: Frame) => void)[]} */
  const listeners = [];
  /** @type {Frame | undefined} */
  let waiting;
  let begun = false;

  /** @param {Frame} frame */
  function deliver(frame) {
    outbox.settle(frame.applied);
    outbox.acknowledge(frame.number);
    for (const listener of listeners) listener(frame);
  }

  let arrived = (/** @type {Frame} */ _frame) => {};
  /** @type {Promise<Frame>} */
  const firstFrame = new Promise((resolve) => {
    arrived = resolve;
  });
  const worker = openWorker(
    {
      settings: filesOf(site),
      outbox,
      hello: () => "{}",
      autosaves: false,
      receive(bytes) {
        waiting = decodeFrame(bytes);
        if (begun) deliver(waiting);
        else arrived(waiting);
      },
      banner: {
        progress() {},
        show() {},
        notify() {},
        fail: (cause) => fail(new Error(cause)),
      },
    },
    embedded,
  );
  signal.addEventListener("abort", worker.close);
  worker.sleep(true);

  return {
    firstFrame,
    sleep: worker.sleep,
    autosave: undefined,
    send: (/** @type {import("../connection/connect.js").Action} */ action) => outbox.add(action),
    waits: (/** @type {number} */ id) => outbox.waits(id),
    onFrame(/** @type {(frame: Frame) => void} */ listener) {
      listeners.push(listener);
    },
    begin() {
      begun = true;
      if (waiting) deliver(waiting);
    },
  };
}
