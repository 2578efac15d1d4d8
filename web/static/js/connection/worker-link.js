import { download } from "./download.js";

/** @typedef {import("./worker.js").Step} Step */

/** @param {Step} step */
const isMessage = (step) => step.message !== undefined;

/**
 * Runs the room in a Web Worker. The page keeps the journal of the room's steps, so that it can
 * bring a new worker to the same place when one crashes.
 * @param {import("./connect.js").Link} link
 */
export function openWorker({ settings, banner, outbox, receive, hello }) {
  /** @type {Step[]} */
  const journal = [];
  let crashed = false;

  async function load() {
    banner.progress(0);
    banner.show("loading");
    try {
      start(await download(settings, (fraction) => banner.progress(fraction)));
    } catch (error) {
      banner.fail(/** @type {Error} */ (error).message, load);
    }
  }

  /** @param {import("./download.js").Program} program */
  function start(program) {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    let started = false;

    /** @param {string} cause */
    function replace(cause) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      outbox.close();
      if (started && dropLastAction()) {
        banner.notify("recovered");
        start(program);
      } else {
        banner.fail(cause, load);
      }
    }

    worker.onerror = (event) => replace(event.message ?? "the worker's script did not load");
    worker.onmessage = (/** @type {MessageEvent<import("./worker.js").Report>} */ { data }) => {
      if ("started" in data) started = true;
      else if ("step" in data) journal.push(data.step);
      else if ("frame" in data) receive(data.frame);
      else replace(data.crash);
    };
    worker.postMessage({ ...program, lang: document.documentElement.lang, journal });
    if (!journal.some(isMessage)) worker.postMessage(hello(crashed));
    outbox.open((message) => worker.postMessage(message));
  }

  // A step is journalled before it runs, so the last action is the offender, or the likeliest one
  // if the crash came later. With no action to blame, a retry starts the scene over,
  // with the saved work behind Undo.
  function dropLastAction() {
    const last = journal.findLastIndex(isMessage);
    const [offender] = journal.splice(Math.max(last, 0));
    const { id } = JSON.parse(offender?.message ?? "{}");
    crashed = id === undefined;
    if (!crashed) outbox.settle(id);
    return !crashed;
  }

  load();
}
