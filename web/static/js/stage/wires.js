import { curve } from "./places.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * Draws the wires that the page lists, between columns that stand side by side.
 * @param {import("./places.js").Places} places
 */
export function drawWires(places) {
  /** @type {SVGPathElement[]} */
  const paths = [];
  for (const wire of /** @type {NodeListOf<HTMLElement>} */ (places.stage.querySelectorAll("[data-from][data-to]"))) {
    const from = places.find(wire.dataset.from ?? "");
    const to = places.find(wire.dataset.to ?? "");
    if (!from || !to || from.right >= to.left) continue;
    const line = document.createElementNS(SVG, "path");
    line.setAttribute("d", `M${from.right} ${from.y}${curve(from.right, from.y, to.left, to.y)}`);
    line.setAttribute("class", wire.className);
    const plugs = document.createElementNS(SVG, "path");
    plugs.setAttribute("d", `M${from.right} ${from.y}h0M${to.left} ${to.y}h0`);
    plugs.setAttribute("class", `${wire.className} plugs`);
    paths.push(line, plugs);
  }
  const svg = places.stage.querySelector("[data-wires]");
  // New wires would have all that they cross painted again.
  const same = svg?.childElementCount === paths.length && paths.every((path, i) => path.isEqualNode(svg.children[i]));
  if (!same) svg?.replaceChildren(...paths);
}
