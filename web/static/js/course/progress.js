// A learner's progress, as it is stored and exported:
//   {"format": "mqlab-progress", "version": 1, "lessons": {"<lesson id>": ["<id of a step that is done>"]}}
// Every version must go on being read; e2e/samples/progress-v1.json holds this one.

const KEY = "mqlab-progress";
const VERSION = 1;
export const MAX_FILE_BYTES = 1 << 20;

/** @typedef {Map<string, string[]>} Progress the steps that are done, by lesson */

/** @param {unknown} steps */
const isList = (steps) => Array.isArray(steps) && steps.every((step) => typeof step === "string");

/**
 * @param {string} text
 * @returns {Progress | "damaged" | "too-new"}
 */
export function parse(text) {
  try {
    const { format, version, lessons } = JSON.parse(text);
    if (format !== KEY || !Number.isInteger(version) || version < 1) return "damaged";
    if (version > VERSION) return "too-new";
    const sound = Object.getPrototypeOf(lessons) === Object.prototype && Object.values(lessons).every(isList);
    return sound ? new Map(Object.entries(lessons)) : "damaged";
  } catch {
    return "damaged";
  }
}

/** @param {Progress} progress */
export function format(progress) {
  return JSON.stringify({ format: KEY, version: VERSION, lessons: Object.fromEntries(progress) }, null, 2);
}

function stored() {
  try {
    return parse(localStorage.getItem(KEY) ?? "");
  } catch {
    return "blocked";
  }
}

/** @returns {Progress} */
export function load() {
  const progress = stored();
  return progress instanceof Map ? progress : new Map();
}

/** Reports whether progress can be kept. A newer mqlab's is never overwritten. */
export function canSave() {
  const progress = stored();
  return progress !== "too-new" && progress !== "blocked";
}

/**
 * Adds to what is stored now, so that tabs and imports never undo each other.
 * @param {Progress} more
 * @returns {boolean} whether it is saved
 */
export function merge(more) {
  if (!canSave()) return false;
  const progress = load();
  for (const [lesson, steps] of more) progress.set(lesson, [...new Set([...(progress.get(lesson) ?? []), ...steps])]);
  try {
    localStorage.setItem(KEY, format(progress));
    return true;
  } catch {
    return false;
  }
}
