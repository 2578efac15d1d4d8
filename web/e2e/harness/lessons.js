import { expect } from "../fixtures.js";
import { button } from "./operate.js";

export const bar = (page) => page.locator(".lesson-bar");
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const expectPhase = (page, phase) => expect(bar(page)).toHaveAttribute("data-phase", phase);
export const expectStep = (page, step) => expect(bar(page)).toHaveAttribute("data-step", step);

/** Finishes the step on show with the lesson's own buttons, in either language. */
export async function showMe(page) {
  const control = (name) => bar(page).locator(`[data-control="${name}"]`).first();
  if ((await bar(page).getAttribute("data-phase")) === "guessing") await control("guess").click();
  await expect(bar(page)).not.toHaveAttribute("data-phase", "guessing");
  // One button says Show me and then Skip ahead, and goes when the step is done, as may happen at any moment.
  await bar(page).evaluate(
    (element) =>
      new Promise((resolve) => {
        let pressed;
        function press() {
          const next = element.querySelector('[data-control="show-me"], [data-control="skip"]');
          if (element.dataset.phase !== "doing") return resolve(observer.disconnect());
          if (pressed !== next.dataset.control) next.click();
          pressed = next.dataset.control;
        }
        const observer = new MutationObserver(press);
        observer.observe(element, { subtree: true, childList: true, attributes: true });
        press();
      }),
  );
  await expectPhase(page, "finished");
}

/** A learner with a mouse, or with a finger on a phone, where whatever they press must be in view already. */
export function learner(page, touch) {
  const press = (target) => (touch ? target.tap() : target.click());

  async function sees(...targets) {
    await expect(async () => {
      for (const target of targets) {
        await expect(target).toBeInViewport({ ratio: 0.9, timeout: 100 });
        expect(await target.evaluate(isOnTop), `${target} is covered`).toBe(true);
      }
    }).toPass({ intervals: [100], timeout: 15_000 });
  }

  /** Checks that a control is within reach, together with its goal and the place of its effect. */
  async function reaches(control, goal, effect) {
    await sees(bar(page).locator(`.current[data-goal="${goal}"]`), control, effect);
    const { width, height } = await control.boundingBox();
    if (touch) expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }

  return {
    press,
    sees,
    reaches,
    async guesses(answer) {
      await sees(button(bar(page), answer));
      await press(button(bar(page), answer));
      await expectPhase(page, "doing");
    },
    async uses(control, goal, effect) {
      await reaches(control, goal, effect);
      await press(control);
    },
    async finishes(verdict, ...results) {
      await expect(bar(page)).toHaveAttribute("data-phase", "finished", { timeout: 40_000 });
      await sees(bar(page).locator(".verdict", { hasText: verdict }), button(page, "Next"), ...results);
      await press(button(page, "Next"));
      await expect(bar(page)).not.toHaveAttribute("data-phase", "finished");
    },
  };
}

function isOnTop(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}
