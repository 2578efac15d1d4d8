/** @typedef {{times: number[], places: number[], marked: number[]}} Scale as web/stage/timeline.go makes it */

/** A pointer this near to an instant means that instant. */
const SNAP_PX = 6;

/** @type {Record<string, ["times" | "marked", 1 | -1]>} */
const KEYS = {
  ArrowLeft: ["times", -1],
  ArrowDown: ["times", -1],
  ArrowRight: ["times", 1],
  ArrowUp: ["times", 1],
  PageDown: ["marked", -1],
  PageUp: ["marked", 1],
};

/**
 * Turns moves of the timeline's slider into seeks, one at a time: a drag skips those that it has outrun.
 * @param {HTMLElement} root
 * @param {import("../connection/connect.js").Connection} connection
 */
export function mountScrubber(root, { send, onFrame }) {
  const slider = /** @type {HTMLInputElement | null} */ (root.querySelector("[data-scrubber]"));
  if (!slider) return;
  /** @type {() => {scale: Scale, now: number}} */
  const shown = () => JSON.parse(String(slider.dataset.scrubber));
  /** @type {{id: number, time: number} | undefined} */
  let asked;
  let wanted = 0;
  let held = false;

  /** @param {number} time */
  function seek(time) {
    wanted = time;
    asked ??= { id: send({ control: "seek", value: String(time) }), time };
  }

  function follow() {
    if (slider && !held && !asked) slider.value = slider.defaultValue;
  }

  slider.addEventListener("input", () => {
    seek(timeAt(shown().scale, slider.valueAsNumber, (100 * SNAP_PX) / slider.clientWidth));
  });
  slider.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [list, direction] = KEYS[event.key];
    const { scale, now } = shown();
    const from = asked ? wanted : now;
    const time = direction > 0 ? scale[list].find((t) => t > from) : scale[list].findLast((t) => t < from);
    if (time !== undefined) seek(time);
  });
  for (const type of ["pointerdown", "pointerup", "pointercancel", "blur"]) {
    slider.addEventListener(type, () => {
      held = type === "pointerdown";
      requestAnimationFrame(follow);
    });
  }
  onFrame(({ applied }) => {
    if (asked && applied >= asked.id) {
      const outrun = wanted !== asked.time;
      asked = undefined;
      if (outrun) seek(wanted);
    }
    follow();
  });
}

/**
 * @param {Scale} scale
 * @param {number} place in percent, as is snap
 * @param {number} snap
 */
function timeAt({ times, places }, place, snap) {
  const next = Math.max(
    1,
    places.findIndex((other) => other >= place),
  );
  const [behind, ahead] = [place - places[next - 1], places[next] - place];
  if (Math.min(behind, ahead) <= snap) return times[behind < ahead ? next - 1 : next];
  return Math.round(times[next - 1] + ((times[next] - times[next - 1]) * behind) / (behind + ahead));
}
