/** After the learner scrolls or touches the stage, it is theirs for this long. */
const HANDS_OFF_MS = 2500;

/**
 * Keeps what matters in sight: the news in the bar, the control that the current goal quotes, and the message
 * that moves. On a phone the bar shows either its prose or its goal; data-reading on the root says which.
 * @param {HTMLElement} root
 * @param {HTMLElement} bar
 * @returns {(frame: import("../connection/frame.js").Frame) => void} to call after each frame
 */
export function guide(root, bar) {
  const scroller = /** @type {HTMLElement} */ (root.querySelector(".scroller"));
  const read = (/** @type {boolean} */ reading) => root.toggleAttribute("data-reading", reading);
  const currentGoal = () => (bar.dataset.phase === "doing" ? bar.querySelector(".goals .current") : null);
  let [step, goal, news] = ["", "", ""];
  let scrolledAt = Number.NEGATIVE_INFINITY;

  function showControl() {
    const control = controlOf(root, currentGoal());
    control?.scrollIntoView({ block: "nearest" });
    pulse(control);
  }

  function update() {
    const { step: stepNow = "", phase, entry } = bar.dataset;
    const goalNow = `${entry} ${currentGoal()?.getAttribute("data-goal")}`;
    const latest = [...bar.querySelectorAll("[data-news]")].at(-1);
    const newsNow = `${stepNow} ${phase} ${latest?.className}`;
    if (stepNow !== step) {
      read(phase === "doing" && !bar.querySelector(".predict"));
      scroller.scrollTop = 0;
    } else if (newsNow !== news) {
      read(false);
      latest?.scrollIntoView({ block: "nearest" });
    }
    if (goalNow !== goal) showControl();
    [step, goal, news] = [stepNow, goalNow, newsNow];
  }

  bar.addEventListener("click", ({ target }) => {
    const source = /** @type {Element} */ (target);
    if (source.closest("[data-read]")) read(!root.hasAttribute("data-reading"));
    else if (source.closest('[data-control="action"], [data-control="show-me"]')) read(false);
    if (source.closest("[data-read], .goals kbd")) showControl();
  });
  scroller.addEventListener("click", () => read(false));
  for (const type of ["wheel", "touchmove"]) {
    scroller.addEventListener(type, () => (scrolledAt = performance.now()), { passive: true });
  }
  askForGuessFirst(root, bar);
  update();

  return ({ stage }) => {
    update();
    const busy = performance.now() - scrolledAt < HANDS_OFF_MS || root.querySelector(".menu:popover-open");
    if (!busy && !currentGoalNeedsControl(root, currentGoal())) follow(scroller, stage.motions?.at(-1));
  };
}

/**
 * The stage does not move away from a control that has yet to be pressed, unless that stays in place anyway.
 * @param {HTMLElement} root
 * @param {Element | null} goal
 */
function currentGoalNeedsControl(root, goal) {
  const card = controlOf(root, goal)?.closest(".column");
  return card && getComputedStyle(card).position !== "sticky";
}

/**
 * @param {HTMLElement} scroller
 * @param {import("../stage/flights.js").Motion | undefined} motion
 */
function follow(scroller, motion) {
  const place = motion && scroller.querySelector(`[data-anchor="${CSS.escape(motion.to.split("#")[0])}"]`);
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  place?.scrollIntoView({ block: "nearest", behavior });
}

/**
 * Finds the first control that a goal quotes. Among several with that label, it prefers one on an object that the goal names.
 * @param {HTMLElement} root
 * @param {Element | null} goal
 */
function controlOf(root, goal) {
  const label = goal?.querySelector("kbd")?.textContent;
  if (!goal || !label) return undefined;
  const controls = [...root.querySelectorAll(".middle button:not(.term), .middle option, .step-actions button")]
    .filter((element) => element.textContent?.trim() === label)
    .map((element) => element.closest(".field") ?? element)
    .filter((element) => element.checkVisibility());
  const named = (/** @type {Element} */ control) => {
    const name = control.closest("[data-object]")?.getAttribute("data-object")?.split(":")[1];
    return name && goal.textContent?.includes(name);
  };
  return controls.find(named) ?? controls[0];
}

/** @param {Element | null | undefined} element */
function pulse(element) {
  if (!element || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const boxShadow = ["0 0 0 0 color-mix(in srgb, var(--brand) 60%, transparent)", "0 0 0 12px transparent"];
  element.animate({ boxShadow }, { duration: 1200, iterations: 3, easing: "ease-out" });
}

/**
 * The room refuses a command before the guess, and says why. This also shows where to give it.
 * @param {HTMLElement} root
 * @param {HTMLElement} bar
 */
function askForGuessFirst(root, bar) {
  root.addEventListener("click", ({ target }) => {
    if (bar.dataset.phase !== "guessing" || !(/** @type {Element} */ (target).closest("[data-command]"))) return;
    bar.querySelector(".choices")?.scrollIntoView({ block: "nearest" });
    pulse(bar.querySelector(".predict"));
  });
}
