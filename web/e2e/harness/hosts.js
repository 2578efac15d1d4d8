import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const MQLAB = fileURLToPath(new URL("../../../bin/mqlab", import.meta.url));
const SUB_PATH = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Starts the "native" or "wasm" host on a scenario's text, or on the default scene. Returns {url, stop}. */
export async function startHost(kind, scenario) {
  const dir = await mkdtemp(join(tmpdir(), "mqlab-e2e-"));
  const file = scenario === undefined ? undefined : join(dir, "scenario.yaml");
  if (file) await writeFile(file, scenario);
  const host = await (kind === "native" ? serve(file) : exportAndHost(file, join(dir, "site")));
  return {
    url: host.url,
    async stop() {
      await host.stop();
      await rm(dir, { recursive: true, force: true });
    },
  };
}

async function serve(file) {
  const args = ["serve", ...(file ? [file] : []), "--http", "127.0.0.1:0", "--namesrv", ":0", "--no-open"];
  const server = spawn(MQLAB, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  for await (const line of createInterface(server.stdout)) {
    return { url: line.match(/http:\S+/)[0], stop: () => server.kill() && exited };
  }
  throw new Error(`mqlab serve exited with ${(await exited)[0]}`);
}

// As plain as a file host gets: no compression, no caching, no type for WASM.
async function exportAndHost(file, site) {
  await promisify(execFile)(MQLAB, ["export", site, ...(file ? ["--scenario", file] : [])]);
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const body = path.startsWith(SUB_PATH) && (await readFile(join(site, path.slice(SUB_PATH.length))).catch(() => {}));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    stop: () => server.close().closeAllConnections(),
  };
}
