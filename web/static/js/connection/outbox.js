const PAINT_MS = 20;
const LONGEST_REST_MS = 100;

/** Keeps each action until a frame says that the room has applied it. */
export class Outbox {
  #lastId = 0;
  #maxBytes;
  /** @type {Map<number, string>} */
  #waiting = new Map();
  /** @type {((message: string) => void) | undefined} */
  #carry;

  /** @param {number} maxBytes */
  constructor(maxBytes) {
    this.#maxBytes = maxBytes;
  }

  /**
   * @param {object} action
   * @returns {number} its id, or 0 if it is too large; the host would hang up on it at every reconnect
   */
  add(action) {
    const id = ++this.#lastId;
    const message = JSON.stringify({ id, ...action });
    if (!this.fits(message)) return 0;
    this.#waiting.set(id, message);
    this.#carry?.(message);
    return id;
  }

  /** @param {number} id */
  waits(id) {
    return this.#waiting.has(id);
  }

  /** @param {string} message */
  fits(message) {
    return new Blob([message]).size <= this.#maxBytes;
  }

  /**
   * Call it as a frame arrives. It waits for the next paint, so a hidden page gets no more frames. If that was
   * late it waits longer, so a busy page gets fewer, and has time left for input and flights.
   * @param {number} frame
   */
  acknowledge(frame) {
    const send = () => this.#carry?.(JSON.stringify({ ack: frame }));
    const due = performance.now() + PAINT_MS;
    requestAnimationFrame(() => {
      const late = performance.now() - due;
      if (late > 0) setTimeout(send, Math.min(4 * late, LONGEST_REST_MS));
      else send();
    });
  }

  /**
   * Sends all that waits, in order. The room skips what it has already applied.
   * @param {(message: string) => void} carry
   */
  open(carry) {
    this.#carry = carry;
    for (const message of this.#waiting.values()) carry(message);
  }

  close() {
    this.#carry = undefined;
  }

  /** @param {number} lastId it and every id before it will not be sent again */
  settle(lastId) {
    for (const id of this.#waiting.keys()) {
      if (id <= lastId) this.#waiting.delete(id);
    }
  }
}
