import { mountCode } from "./code/panel.js";
import { connect } from "./connection/connect.js";
import { mountLesson } from "./course/lesson.js";
import { mountSnippets } from "./embed/snippets.js";
import { mountPresenting } from "./presenting/presenting.js";
import { mountShell } from "./shell/shell.js";
import { mount } from "./stage/mount.js";
import { mountScrubber } from "./travel/scrubber.js";
import { mountShare } from "./travel/share.js";
import { mountWorkshop } from "./workshop/workshop.js";

for (const root of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-mqlab]"))) {
  const connection = connect(root);
  for (const mountPart of [mount, mountScrubber, mountShare, mountShell, mountWorkshop, mountCode, mountLesson])
    mountPart(root, connection);
  mountSnippets(root, connection);
  mountPresenting(root, connection);
}
