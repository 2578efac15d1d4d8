import { guide } from "./guide.js";
import { load, merge } from "./progress.js";
import { pointAtObjects } from "./refs.js";

/** @typedef {import("../connection/connect.js").Connection} Connection */

/**
 * Brings the lesson bar to life, if the page has one. Mount it after the stage, which patches first.
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
export function mountLesson(root, connection) {
  const bar = /** @type {HTMLElement | null} */ (root.querySelector("[data-lesson]"));
  if (!bar) return;
  keepPlace(bar, connection);
  mountLessonBar(root, bar, connection);
}

/**
 * Is mountLesson for an embed, which leaves the page's address and storage alone.
 * @param {HTMLElement} root
 * @param {HTMLElement} bar
 * @param {Connection} connection
 */
export function mountLessonBar(root, bar, connection) {
  const frameOf = () => `${bar.dataset.entry} ${bar.dataset.phase === "guessing"}`;
  let shown = frameOf();
  connection.onFrame(() => {
    if (root.dataset.hides !== bar.dataset.lessonHides) root.dataset.hides = bar.dataset.lessonHides;
    if (shown === frameOf()) return;
    shown = frameOf();
    for (const form of root.querySelectorAll('form[data-part="send"]')) /** @type {HTMLFormElement} */ (form).reset();
  });
  pointAtObjects(root, bar);
  connection.onFrame(guide(root, bar));
}

/**
 * Keeps the steps that are done in the browser, and the one on show in the address, where a reload
 * and the other language find it.
 * @param {HTMLElement} bar
 * @param {Connection} connection
 */
function keepPlace(bar, { send, onFrame }) {
  const lesson = String(bar.dataset.lesson);
  const steps = String(bar.dataset.steps).split(" ");
  let [saved, addressed] = ["", ""];
  let connections = 0;
  let asked = 0;

  function resume() {
    const done = load().get(lesson) ?? [];
    const named = [...steps, "code"].find((step) => location.hash === `#${step}`);
    const at = named ?? steps.find((step) => !done.includes(step)) ?? steps[0];
    asked = send({ control: "resume", value: JSON.stringify({ done, at }) });
  }

  resume();
  addEventListener("hashchange", resume);
  onFrame(({ whole, applied }) => {
    // A server that has restarted has a new room.
    if (whole && connections++ > 0) resume();
    const { step = "", done = "" } = bar.dataset;
    if (applied < asked) return;
    if (step !== addressed) history.replaceState(history.state, "", `#${step}`);
    if (done !== saved) merge(new Map([[lesson, done.split(" ").filter(Boolean)]]));
    [saved, addressed] = [done, step];
  });
}
