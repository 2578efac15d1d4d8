import { mountPicture } from "../stage/mount.js";
import { loadSheets } from "./styles.js";

/** The places of the regions that web/figuremode sends. */
const PLACES = `
<div class="stage" data-stage><div class="picture" data-region="picture"></div><div class="flight-layer" data-flight-layer aria-hidden="true"></div></div>
<p class="caption" aria-live="polite" data-region="caption"></p>
<div class="controls"><div data-region="controls"></div><span class="clock" data-clock></span></div>
<div data-region="refusal" hidden></div>`;

/**
 * @param {import("./open.js").Host} host
 * @returns {Promise<import("./open.js").Screen>}
 */
export async function buildFigure(host) {
  const root = Object.assign(document.createElement("div"), { className: "mqlab figure", innerHTML: PLACES });
  root.dataset.units = JSON.stringify({ ms: "#ms", s: "#s", min: "#m", h: "#h" }); // as in messageDelayLevel
  const urls = ["theme", "figure"].map((name) => new URL(`static/css/${name}.css`, host.site));
  return {
    root,
    sheets: await loadSheets(host, urls),
    autoplay: "autoplay",
    mount(connection) {
      mountPicture(root, connection);
      let [width, id] = [0, 0];
      function measure() {
        if (root.offsetWidth === width) return;
        width = root.offsetWidth;
        id = connection.send({ control: "width", value: String(width) });
      }
      new ResizeObserver(measure).observe(root);
      measure();
      return id;
    },
  };
}
