/** How long a worker may say nothing. One step of the largest burst takes some seconds on a slow phone. */
export const SILENT_SECONDS = 20;

/**
 * Notices a worker that has stopped answering. One that loops, or that the browser has ended for its memory,
 * fires no event. Beats are counted and the clock is not read, so a computer that slept is not taken for a hang.
 * An answer to a ping shows that the worker has finished its work, so the beats then stop and an idle page runs nothing.
 */
export class Watchdog {
  #worker;
  #onSilence;
  #timer = 0;
  #silentBeats = 0;

  /**
   * @param {Worker} worker
   * @param {() => void} onSilence
   */
  constructor(worker, onSilence) {
    this.#worker = worker;
    this.#onSilence = onSilence;
  }

  /** Call it when the worker is given work, or says that it has begun some. */
  start() {
    this.#timer ||= setInterval(() => {
      this.#silentBeats++;
      if (this.#silentBeats > SILENT_SECONDS) this.#onSilence();
      else this.#worker.postMessage({ ping: true });
    }, 1000);
  }

  /** Call it on every message from the worker. */
  reset() {
    this.#silentBeats = 0;
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }
}
