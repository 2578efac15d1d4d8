import { mountCode } from "./code/panel.js";
import { connect } from "./connection/connect.js";
import { mountSnippets } from "./embed/snippets.js";
import { mountPresenting } from "./presenting/presenting.js";
import { mountShell } from "./shell/shell.js";
import { mount } from "./stage/mount.js";
import { mountScrubber } from "./travel/scrubber.js";
import { mountShare } from "./travel/share.js";
import { mountWorkshop } from "./workshop/workshop.js";

const PARTS = [mount, mountScrubber, mountShare, mountShell, mountWorkshop, mountCode, mountSnippets, mountPresenting];

const roots = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-mqlab]"));
export const screens = [...roots].map((root) => {
  const connection = connect(root);
  for (const mountPart of PARTS) mountPart(root, connection);
  return { root, connection };
});
