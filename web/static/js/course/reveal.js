/**
 * Brings an element into view, as scrollIntoView does with "nearest", but leaves alone a page that embeds the screen:
 * the way up ends at the shadow root.
 * @param {Element | null | undefined} element
 * @param {ScrollBehavior} [behavior]
 */
export function reveal(element, behavior) {
  if (!element) return;
  if (element.getRootNode() === document) return element.scrollIntoView({ block: "nearest", behavior });
  for (let box = element.parentElement; box; box = box.parentElement) {
    const { overflowY, scrollPaddingTop } = getComputedStyle(box);
    if (overflowY === "visible" || overflowY === "clip") continue;
    const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
    const [above, below] = [
      inner.top - outer.top - (Number.parseFloat(scrollPaddingTop) || 0),
      inner.bottom - outer.bottom,
    ];
    box.scrollBy({ top: above < 0 ? above : Math.max(0, Math.min(above, below)), behavior });
  }
}
