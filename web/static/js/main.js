import { connect } from "./connection/connect.js";
import { mount } from "./stage/mount.js";

for (const root of document.querySelectorAll("[data-mqlab]")) {
  mount(/** @type {HTMLElement} */ (root), connect(root));
}
