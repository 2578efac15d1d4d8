/**
 * Makes an element's children match some HTML, keeping every element that it can, and with it
 * focus, typed text, selection, scroll position, an open popover and a half-made click.
 * @param {Element} region
 * @param {string} html rendered and escaped by templ
 */
export function patch(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(region, template.content);
}

/**
 * Siblings match by their key or, without one, in order among those of their kind.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("data-region") ?? node.getAttribute("id");
  return `${node.nodeName} ${key ?? node.getAttribute("name") ?? ""}`;
}

/**
 * @param {Node} parent
 * @param {Node} wanted
 */
function patchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    const id = identity(child);
    if (!spare.get(id)?.push(child)) spare.set(id, [child]);
  }
  const pairs = [...wanted.childNodes].map((fresh) => ({ fresh, old: spare.get(identity(fresh))?.shift() }));
  for (const unused of [...spare.values()].flat()) unused.remove();

  let next = parent.firstChild;
  for (const { fresh, old } of pairs) {
    // Moving an element takes its focus and its click, so texts and cursors make way for it instead.
    while (old instanceof Element && next && next !== old && makesWay(next)) {
      const loose = next;
      next = loose.nextSibling;
      loose.remove();
    }
    if (old && old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old) patchNode(old, fresh);
  }
}

/** @param {Node} node */
function makesWay(node) {
  return !(node instanceof Element) || node.hasAttribute("data-slide");
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function patchNode(node, wanted) {
  if (!(node instanceof Element && wanted instanceof Element)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.hasAttribute("data-region")) return; // it is patched on its own
  if (node.isEqualNode(wanted) && !node.querySelector("[data-live]") && !node.hasAttribute("data-live")) return;
  const showValue = liveValue(node, wanted);
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "style" && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (!node.matches("[data-countdown], [data-clock]")) patchChildren(node, wanted);
  showValue?.();
}

/**
 * Returns how to make a live field show the room's value, unless somebody is using it.
 * @param {Element} field
 * @param {Element} wanted
 */
function liveValue(field, wanted) {
  if (!field.hasAttribute("data-live") || field.matches(":focus")) return;
  const { value, checked } = /** @type {HTMLInputElement} */ (wanted);
  return () => Object.assign(field, field instanceof HTMLInputElement ? { value, checked } : { value });
}
