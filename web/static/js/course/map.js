import { save } from "../save.js";
import { canSave, format, load, MAX_FILE_BYTES, merge, parse } from "./progress.js";

/**
 * Shows the learner's progress on the course map, and exports and imports it. The words are in the page.
 * @param {HTMLElement} site
 */
export function mountMap(site) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (site.querySelector(selector));
  const picker = /** @type {HTMLInputElement} */ (part(".progress input"));
  const show = () => showProgress(part("#course"), site.querySelector("[data-continue]"));

  /** @param {string} name */
  function say(name) {
    for (const message of site.querySelectorAll(".progress [data-note]")) {
      message.toggleAttribute("hidden", message.getAttribute("data-note") !== name);
    }
  }

  part("[data-export]").onclick = () => save("mqlab-progress.json", format(load()));
  part("[data-import]").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) say(await importFile(file));
    picker.value = "";
    show();
  };
  // The Back button may bring this page out of a cache, and another tab may finish a step.
  for (const type of ["pageshow", "storage"]) addEventListener(type, show);
  show();
  if (!canSave()) say("not-saved");
}

/**
 * @param {File} file
 * @returns {Promise<string>} the name of the message that says how it went
 */
async function importFile(file) {
  if (file.size > MAX_FILE_BYTES) return "too-large";
  const progress = parse(await file.text().catch(() => ""));
  if (typeof progress === "string") return progress;
  return merge(progress) ? "imported" : "not-saved";
}

/**
 * @param {HTMLElement} course
 * @param {HTMLAnchorElement | null} start
 */
function showProgress(course, start) {
  const { textSteps = "", textLessons = "", textDone = "" } = course.dataset;
  /** @type {(pattern: string, done: number, all: number) => string} */
  const count = (pattern, done, all) => (done ? pattern.replace("#", `${done}`).replace("#", `${all}`) : "");
  /** @type {(within: Element, selector: string, textContent: string) => void} */
  const write = (within, selector, textContent) => Object.assign(within.querySelector(selector) ?? {}, { textContent });
  const progress = load();
  const cards = [.../** @type {NodeListOf<HTMLElement>} */ (course.querySelectorAll("[data-lesson]"))];
  for (const card of cards) {
    const steps = String(card.dataset.steps).split(" ");
    const done = steps.filter((step) => progress.get(String(card.dataset.lesson))?.includes(step)).length;
    card.classList.toggle("done", done === steps.length);
    card.classList.toggle("begun", done > 0);
    write(card, "[data-state]", done === steps.length ? textDone : count(textSteps, done, steps.length));
  }
  write(course, "[data-total]", count(textLessons, course.querySelectorAll(".done").length, cards.length));

  const next = (course.querySelector(".begun:not(.done)") ?? course.querySelector("li:not(.done)"))?.querySelector("a");
  if (start && next && course.querySelector(".begun")) {
    Object.assign(start, {
      href: next.href,
      textContent: String(start.dataset.continue).replace("#", () => String(next.textContent)),
    });
  }
}
