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

  /** @param {string} message */
  fits(message) {
    return new Blob([message]).size <= this.#maxBytes;
  }

  /** @param {number} frame */
  acknowledge(frame) {
    this.#carry?.(JSON.stringify({ ack: frame }));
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
