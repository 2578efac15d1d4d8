import { connect } from "./connection/connect.js";

/** @param {HTMLElement} root */
function mount(root) {
  const { send, onFrame } = connect(root);
  root.querySelector("[data-send]")?.addEventListener("click", () => send({ command: { op: "send" } }));
  onFrame(({ regions }) => {
    for (const [name, html] of regions) {
      const region = root.querySelector(`[data-region="${name}"]`);
      if (region) region.innerHTML = html;
    }
  });
}

for (const root of document.querySelectorAll("[data-mqlab]")) {
  mount(/** @type {HTMLElement} */ (root));
}
