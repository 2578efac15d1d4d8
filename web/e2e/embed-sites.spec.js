// Real builds of two site generators, set up as the manual says.
import { execFile } from "node:child_process";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "./fixtures.js";
import { caption, FIGURE, fromManual, live, test } from "./harness/embeds.js";
import { hostFiles } from "./harness/files.js";
import { bar } from "./harness/lessons.js";
import { button } from "./harness/operate.js";

const run = promisify(execFile);
const NODE_MODULES = fileURLToPath(new URL("sites/node_modules", import.meta.url));
const PYTHONPATH = fileURLToPath(new URL("../../bin/mkdocs", import.meta.url));

const fenced = (scenario) => `\`\`\`mqlab\n${scenario}\`\`\``;
const PAGES = {
  "index.md": `# Fenced\n\n[To the tags](tags.md)\n\n${fenced(FIGURE)}\n\n\`\`\`yaml\nplain: block\n\`\`\`\n`,
  "tags.md": `# Tags\n\n[To the fence](index.md)\n\n<mq-lab src="/scene.yaml"></mq-lab>\n\n<mq-lab lesson="retry"></mq-lab>\n`,
};

async function writeAll(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}

const BUILDERS = {
  async VitePress(folder) {
    await writeAll(folder, { ...PAGES, ".vitepress/config.mjs": fromManual("isCustomElement") });
    await symlink(NODE_MODULES, join(folder, "node_modules"));
    await run("node", [join(NODE_MODULES, "vitepress/bin/vitepress.js"), "build", "--outDir", "site"], { cwd: folder });
  },
  async MkDocs(folder, url) {
    const theme = "{name: material, font: false, features: [navigation.instant], palette: {scheme: slate}}";
    await writeAll(join(folder, "docs"), PAGES);
    await writeAll(folder, {
      "mkdocs.yml": `site_name: Docs\nsite_url: ${url}\ntheme: ${theme}\n${fromManual("custom_fences")}`,
    });
    await run("python3", ["-m", "mkdocs", "build", "--strict"], { cwd: folder, env: { ...process.env, PYTHONPATH } });
  },
};

for (const [name, build] of Object.entries(BUILDERS)) {
  test(
    `${name} shows fences and tags, across its own navigation`,
    { tag: "@wasm" },
    async ({ page, exported }, info) => {
      test.slow();
      const site = info.outputPath("site");
      const host = await hostFiles(site, { under: "/" });
      try {
        await build(info.outputPath(), host.url);
        await symlink(exported.folder, join(site, "mqlab"));
        await writeAll(site, { "scene.yaml": FIGURE.replace("It is done.", "From a file."), "favicon.ico": "none" });
        await page.emulateMedia({ colorScheme: "dark" });
        await page.goto(host.url);
        const labs = page.locator("mq-lab");
        await expect(button(labs, "Replay")).toBeVisible();
        await expect(caption(labs)).toHaveCSS("background-color", "rgb(27, 32, 42)");
        await expect(page.locator("pre:visible")).toHaveText("plain: block");
        const ourWorkers = () => page.workers().filter((worker) => worker.url().includes("/mqlab/"));
        const [worker] = ourWorkers();

        await page.getByRole("link", { name: "To the tags" }).click();
        await expect(caption(labs.first())).toHaveText("From a file.");
        await expect(bar(labs.last())).toHaveAttribute("data-lesson", "retry");
        await live(labs.last());
        await page.getByRole("link", { name: "To the fence" }).click();
        await expect(caption(labs)).toHaveText("It is done.");
        expect(ourWorkers(), "no page was loaded anew").toEqual([worker]);
      } finally {
        host.stop();
      }
    },
  );
}
