import { pack } from "../share/link.js";

/** Where the manual has a site put the export. */
const USUAL_PLACE = "/mqlab/";

/** @param {string} text */
const attribute = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

/**
 * The two ways to embed a work, from its start.
 * @param {import("../connection/autosave.js").Work} work
 * @param {string} site
 * @returns {Promise<Record<string, string>>}
 */
async function snippetsOf(work, site) {
  const { lang } = document.documentElement;
  const link = await pack({ ...work, position: { now: 0, applied: 0 }, paused: true });
  const height = work.commands.length === 0 && /^view\s*:|"view"\s*:/m.test(work.scenario) ? 420 : 680;
  // These would end the script element, or change where it ends.
  const inline = work.commands.length === 0 && !/<\/script|<!--/i.test(work.scenario);
  const lab = inline
    ? `<mq-lab lang="${lang}"><script type="text/yaml">\n${work.scenario.trimEnd()}\n</script></mq-lab>`
    : `<mq-lab lang="${lang}" height="${height}" src="${link}"></mq-lab>`;
  const page = attribute(`${site}embed/?lang=${lang}${link}`);
  return {
    tag: `<script type="module" src="${attribute(site)}mqlab.js"></script>\n${lab}`,
    iframe: `<iframe src="${page}" title="mqlab" width="100%" height="${height}" frameborder="0" loading="lazy"></iframe>`,
  };
}

/**
 * Runs the sandbox's Embed menu. Its words are in web/stage/embed.templ.
 * @param {HTMLElement} root
 * @param {import("../connection/connect.js").Connection} connection
 */
export function mountSnippets(root, { autosave, onFrame }) {
  const menu = root.querySelector("[data-embedding]");
  const popover = menu?.closest("[popover]");
  if (!autosave || !menu || !popover) return;
  const exported = root.querySelector("[data-wasm]") !== null;
  const site = exported ? new URL("../../../", import.meta.url).href : USUAL_PLACE;
  const fields = [...menu.querySelectorAll("textarea")];
  /** @type {(name: string, shown: boolean) => void} */
  const say = (name, shown) =>
    void menu.querySelector(`[data-embed-note="${name}"]`)?.toggleAttribute("hidden", !shown);

  async function fill() {
    if (fields[0].value || !autosave?.work || !popover?.matches(":popover-open")) return;
    const snippets = await snippetsOf(autosave.work, site);
    for (const field of fields) field.value = snippets[String(field.dataset.snippet)];
  }

  popover.addEventListener("beforetoggle", () => {
    for (const field of fields) field.value = "";
    for (const name of ["copied", "selected"]) say(name, false);
    say("export", !exported);
  });
  popover.addEventListener("toggle", fill);
  onFrame(fill);
  menu.querySelectorAll("button").forEach((button, i) => {
    fields[i].onfocus = () => fields[i].select();
    button.onclick = async () => {
      if (!fields[i].value) return;
      try {
        await navigator.clipboard.writeText(fields[i].value);
        say("copied", true);
      } catch {
        fields[i].focus();
        say("selected", true);
      }
    };
  });
}
