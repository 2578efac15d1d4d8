// The Web Worker that hosts a room. Its first message is a Start, and the others are the page's messages.

/**
 * One move of the room: a tick at `now` (in ms), after an action from the page if there is one.
 * @typedef {{now: number, message?: string}} Step
 */
/** @typedef {import("./download.js").Program & {lang: string, journal: Step[]}} Start */
/** @typedef {{started: true} | {step: Step} | {frame: Uint8Array} | {crash: string}} Report */

/**
 * A room with one viewer, as wasm/main.go exposes it.
 * @typedef {object} Room
 * @property {(now: number, message: string) => void} receive
 * @property {(now: number) => number | null} tick returns when to tick next
 * @property {() => Uint8Array | null} frame
 */

// A longer delay overflows setTimeout, which then fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const UNSEEN_MS = 2000; // as in server/limits.go

/** @param {Report} report */
function tell(report) {
  postMessage(report);
}

/**
 * Go cannot be trusted after an exception has passed through it, so the first one ends this worker.
 * @param {unknown} error
 */
function crash(error) {
  tell({ crash: error instanceof Error ? error.message : String(error) });
  close();
}

/**
 * @param {Start} start
 * @returns {Promise<Room>}
 */
async function openRoom({ module, wasmExec, scenario, lang, isLesson }) {
  await import(wasmExec);
  const scope = /** @type {any} */ (globalThis);
  const go = new scope.Go();
  // A panic ends the program by calling exit, and would otherwise look like an ordinary return.
  go.exit = (/** @type {number} */ code) => {
    throw new Error(`the engine stopped with code ${code}`);
  };
  go.run(await WebAssembly.instantiate(module, go.importObject)).catch(crash);
  const room = scope.mqlabOpenRoom(scenario, lang, isLesson);
  if (typeof room === "string") throw new Error(room);
  return room;
}

/**
 * Replays the journal, then keeps the room ticking.
 * @param {Room} room
 * @param {Step[]} journal
 * @returns {(message: string) => void} takes a message from the page
 */
function host(room, journal) {
  let timer = 0;
  let unseenSince = Number.POSITIVE_INFINITY;
  // A hidden tab paints nothing, so it acknowledges no frame, and the room rests until it does.
  const hidden = () => performance.now() - unseenSince > UNSEEN_MS;

  /** @param {Step} step */
  function run({ now, message }) {
    if (message !== undefined) room.receive(now, message);
    return room.tick(now);
  }

  function sendFrame() {
    const frame = room.frame();
    if (!frame) return;
    unseenSince = performance.now();
    tell({ frame });
  }

  /** @param {string} [message] */
  function advance(message) {
    const step = { now: clock(), message };
    tell({ step });
    const wake = run(step);
    clearTimeout(timer);
    if (wake !== null && !hidden())
      timer = setTimeout(() => attempt(advance), Math.min(Math.ceil(wake - clock()), LONGEST_TIMER_MS));
    sendFrame();
  }

  journal.forEach(run);
  // The clock goes on from the journal's end: the room does not see the time that recovery took.
  const offset = (journal.at(-1)?.now ?? Date.now()) - performance.now();
  const clock = () => offset + performance.now();
  advance();

  return (message) => {
    const wasHidden = hidden();
    unseenSince = Number.POSITIVE_INFINITY;
    if (!("ack" in JSON.parse(message))) return advance(message);
    room.receive(clock(), message);
    if (wasHidden) advance();
    else sendFrame();
  };
}

/** @param {() => void} work */
function attempt(work) {
  try {
    work();
  } catch (error) {
    crash(error);
  }
}

self.onmessage = async (/** @type {MessageEvent<Start>} */ { data: start }) => {
  /** @type {string[]} */
  const early = [];
  self.onmessage = ({ data }) => early.push(data);
  try {
    const room = await openRoom(start);
    tell({ started: true });
    const take = host(room, start.journal);
    self.onmessage = ({ data }) => attempt(() => take(data));
    early.forEach(take);
  } catch (error) {
    crash(error);
  }
};
