/** @typedef {import("../connection/connect.js").Action} Action */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement} Field */

/**
 * Sends what the views declare with stage.Command and stage.Control.
 * @param {HTMLElement} root
 * @param {(action: Action) => void} deliver
 */
export function listenForActions(root, deliver) {
  /** Counts up the fields of the form that was sent last, or takes that back if it was refused. */
  let countUps = /** @type {(() => void)[]} */ ([]);
  /** Enter in a field both changes it and submits its form, which must send once. */
  let justSent = /** @type {HTMLFormElement | undefined} */ (undefined);
  /** The field typed in since the last action. A run that the user did not begin leaves it alone. */
  let draft = /** @type {EventTarget | null} */ (null);
  root.addEventListener("input", ({ target }) => {
    draft = target;
  });
  const refusal = /** @type {Element} */ (root.querySelector('[data-region="refusal"]'));
  const settle = () => {
    for (const count of countUps) count();
  };
  new MutationObserver(settle).observe(refusal, { childList: true });
  /** @param {Action} action */
  const send = (action) => {
    [countUps, draft] = [[], null];
    deliver(action);
  };

  root.addEventListener("click", ({ target }) => {
    const source = /** @type {Element} */ (target).closest(
      "button[data-command], button[data-control], [data-message]",
    );
    if (!(source instanceof HTMLElement)) return;
    const { command, control, message } = source.dataset;
    if (command) send({ command: JSON.parse(command) });
    else if (control) send({ control, value: source.getAttribute("value") ?? "" });
    else send({ control: "select", value: message });
    closeMenu(source);
  });

  root.addEventListener("change", ({ target }) => {
    const field = /** @type {Field} */ (target);
    if (field.dataset.control) send({ control: field.dataset.control, value: field.value });
    else if (field.form?.hasAttribute("data-auto")) {
      justSent = undefined;
      field.form.requestSubmit();
      justSent = field.form;
      setTimeout(() => {
        justSent = undefined;
      });
    }
  });

  root.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { command, control, fields, auto } = form.dataset;
    event.preventDefault();
    if (auto !== undefined && form === justSent && !event.submitter) return;
    const values = gather(form, event.submitter, JSON.parse(command ?? fields ?? "{}"));
    send(control ? { control, value: JSON.stringify(values) } : { command: values });
    countUps = countedIn(form).map((field) => counter(field, refusal));
    settle();
    if (auto === undefined) closeMenu(form);
  });

  return {
    restartCounts() {
      for (const field of countedIn(root)) if (field !== draft) field.value = field.defaultValue;
    },
  };
}

/** @param {Element} scope */
function countedIn(scope) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (scope.querySelectorAll("input[data-count-up]"))];
}

/** @param {Element} source */
function closeMenu(source) {
  /** @type {HTMLElement | null} */ (source.closest(":popover-open"))?.hidePopover();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @param {Record<string, any>} values the fields that the view fixed
 */
function gather(form, submitter, values) {
  for (const field of /** @type {NodeListOf<Field>} */ (form.querySelectorAll("[name]:enabled"))) {
    if (field instanceof HTMLButtonElement && field !== submitter) continue;
    const value = typedValue(field);
    if (value === undefined) continue;
    const path = field.name.split(".");
    let holder = values;
    for (const name of path.slice(0, -1)) {
      if (!Object.hasOwn(holder, name)) holder[name] = Object.create(null);
      holder = holder[name];
    }
    holder[path[path.length - 1]] = value;
  }
  return values;
}

/**
 * Returns undefined for a field that is left out.
 * @param {Field} field
 */
function typedValue(field) {
  const { checked } = /** @type {HTMLInputElement} */ (field);
  if (field.type === "checkbox") return checked;
  if (field.value === "" || (field.type === "radio" && !checked)) return undefined;
  if (field.type === "number" || field.type === "range") return Number(field.value);
  return field.hasAttribute("data-json") ? JSON.parse(field.value) : field.value;
}

/**
 * @param {HTMLInputElement} field
 * @param {Element} refusal
 */
function counter(field, refusal) {
  const sent = field.value;
  const next = sent.replace(/\d{1,9}$/, (digits) => String(Number(digits) + 1).padStart(digits.length, "0"));
  return () => {
    if (field.value === sent || field.value === next) field.value = refusal.firstElementChild ? sent : next;
  };
}
