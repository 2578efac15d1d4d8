import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { hostFiles } from "./files.js";
import { startRoomHost } from "./rooms.js";

const MQLAB = fileURLToPath(new URL("../../../bin/mqlab", import.meta.url));

/** Starts the "native", "wasm" or "workerd" host on a scenario's text, or on the default scene. Returns {url, stop}. */
export async function startHost(kind, scenario) {
  if (kind === "workerd") return startRoomHost(kind, scenario === undefined ? [] : [scenario]);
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

export const mqlab = (...args) => promisify(execFile)(MQLAB, args);

async function exportAndHost(file, site) {
  await mqlab("export", site, ...(file ? ["--scenario", file] : []));
  return hostFiles(site);
}
