/**
 * @typedef {object} Edit
 * @property {string} text
 * @property {string} base names the live text in which the edit began; web/sandbox/editor.go reads it
 */

const KEY = "mqlab.draft";

/** Scenario text that is typed and not yet applied. It outlives a reload. */
export class Draft {
  /** @type {Edit | undefined} */
  edit;
  /** @type {Edit | undefined} the last edit that was discarded, or that a file took the place of */
  aside;

  constructor() {
    try {
      ({ edit: this.edit, aside: this.aside } = JSON.parse(localStorage.getItem(KEY) ?? "{}"));
    } catch {
      // Storage is turned off, or holds something else.
    }
  }

  /** @param {Edit | undefined} edit */
  set(edit) {
    this.edit = edit;
    removeEventListener("beforeunload", askBeforeLeaving);
    try {
      localStorage.setItem(KEY, JSON.stringify(this));
    } catch {
      if (edit) addEventListener("beforeunload", askBeforeLeaving);
    }
  }

  /** @param {Edit | undefined} edit takes the place of the present one, which is set aside */
  replace(edit) {
    this.aside = this.edit ?? this.aside;
    this.set(edit);
  }

  swap() {
    const { aside } = this;
    this.aside = this.edit;
    this.set(aside);
  }
}

/** @param {Event} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}
