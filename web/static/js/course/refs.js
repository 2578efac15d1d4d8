/**
 * Outlines the object on the stage that a word of the lesson names, while the word is hovered or focused,
 * or after a tap. The outline is a style, since patching leaves those alone.
 * @param {HTMLElement} root
 * @param {HTMLElement} bar
 */
export function pointAtObjects(root, bar) {
  /** @type {HTMLElement[]} */
  let outlined = [];

  /** @param {EventTarget | null} target */
  function point(target) {
    for (const object of outlined) object.style.removeProperty("outline");
    const ref = target instanceof Element ? target.closest("[data-ref]") : null;
    outlined = ref ? objectsNamed(root, String(ref.getAttribute("data-ref"))) : [];
    if (!ref) return;
    for (const object of outlined) object.style.setProperty("outline", `3px solid ${getComputedStyle(ref).color}`);
  }

  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, ({ target }) => point(target));
  bar.addEventListener("click", ({ target }) => {
    point(target);
    outlined[0]?.scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {HTMLElement} root
 * @param {string} name such as "group:billing"
 */
function objectsNamed(root, name) {
  const selector = name.startsWith("topic:SCHEDULE_TOPIC")
    ? '[data-part="schedule"]'
    : `[data-object="${CSS.escape(name)}"]`;
  return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))].filter((object) =>
    object.checkVisibility(),
  );
}
