/**
 * @typedef {{scenario: string, commands: object[], position: object, reach: number, paused: boolean}} Work
 * @typedef {{version: number, base: string, speed: number, work: Work, undos: object[]}} Saved
 * @typedef {Pick<Work, "position" | "reach" | "paused"> & {changed: boolean, speed: number, whole?: Saved, added?: object[]}} Update
 */

const VERSION = 1;
/** A moving clock is saved this often, and when the page is left. */
const SAVE_EVERY_MS = 1000;

/**
 * Holds a copy of the room's work, which frames keep up to date, and saves it. web/room/autosave.go is the other side.
 * localStorage has the work changed last. Where each tab has a room of its own, sessionStorage has the tab's.
 */
export class Autosave extends EventTarget {
  /** @type {Saved | undefined} */
  #saved;
  #base;
  #ownRoom;
  #timer = 0;
  #failing = false;
  #differs = false;

  /**
   * Dispatches "other-tab", "same-again" and "not-saved".
   * @param {string} base names the site's scenario
   * @param {boolean} ownRoom false if the browser's tabs share one room
   */
  constructor(base, ownRoom) {
    super();
    this.#base = base;
    this.#ownRoom = ownRoom;
    const flush = () => this.#timer && this.#save(false);
    addEventListener("pagehide", flush);
    document.addEventListener("visibilitychange", flush);
    addEventListener("storage", ({ key }) => key === this.#key && this.#compare());
  }

  get #key() {
    return `mqlab:work:${this.#base}`;
  }

  /** The room's work as of the last frame. */
  get work() {
    return this.#saved?.work;
  }

  /** The work changed last in any tab. */
  get latest() {
    return /** @type {Saved | undefined} */ (this.#read("localStorage"))?.work;
  }

  /** What a new room should take up, unchecked. */
  toRestore() {
    if (this.#saved && (this.#ownRoom || this.#failing)) return this.#saved;
    return (this.#ownRoom ? this.#read("sessionStorage") : undefined) ?? this.#read("localStorage") ?? this.#saved;
  }

  /** @param {Update} update */
  take({ changed, speed, whole, added = [], ...place }) {
    if (whole) [this.#saved, this.#base] = [{ ...whole, version: VERSION }, whole.base];
    if (!this.#saved) return;
    this.#saved.speed = speed;
    Object.assign(this.#saved.work, place).commands.push(...added);
    if (whole || added.length > 0) this.#save(changed);
    else this.#timer ||= setTimeout(() => this.#save(false), SAVE_EVERY_MS);
  }

  /** @param {boolean} changed only a change by the user replaces other work; a moving clock does not */
  #save(changed) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const text = JSON.stringify(this.#saved);
    try {
      if (this.#ownRoom) sessionStorage.setItem(this.#key, text);
      if (changed || !this.#otherWorkIsSaved()) localStorage.setItem(this.#key, text);
      if (changed) this.#failing = false;
    } catch {
      if (changed && !this.#failing) this.dispatchEvent(new Event("not-saved"));
      this.#failing ||= changed;
    }
    this.#compare();
  }

  #otherWorkIsSaved() {
    const stored = /** @type {Partial<Saved> | undefined} */ (this.#read("localStorage"));
    /** @type {(saved?: Partial<Saved>) => string} */
    const content = (saved) => JSON.stringify([saved?.version, saved?.work?.scenario, saved?.work?.commands]);
    return stored !== undefined && content(stored) !== content(this.#saved);
  }

  #compare() {
    const comparable = this.#ownRoom && this.#saved && !this.#failing && this.latest;
    const differs = Boolean(comparable) && this.#otherWorkIsSaved();
    if (differs !== this.#differs) this.dispatchEvent(new Event(differs ? "other-tab" : "same-again"));
    this.#differs = differs;
  }

  /**
   * @param {"localStorage" | "sessionStorage"} name
   * @returns {unknown} undefined if nothing is there, or storage is off; the text itself if it is not JSON
   */
  #read(name) {
    let text;
    try {
      text = globalThis[name].getItem(this.#key) ?? undefined;
      return text && JSON.parse(text);
    } catch {
      return text;
    }
  }
}
