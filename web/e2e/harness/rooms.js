import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import workerd from "workerd";

const BIN = fileURLToPath(new URL("../../../bin/", import.meta.url));
const MQLAB = join(BIN, "mqlab");
const WORKER = join(BIN, "worker");
const ASSETS = fileURLToPath(new URL("assets-worker.js", import.meta.url));
const FAULTY = fileURLToPath(new URL("faulty-worker.js", import.meta.url));

/**
 * Starts a "native" or "workerd" host of shared rooms on some scenarios' texts, or on the default scene.
 * kill is kill -9, and restart comes back on the same port and storage.
 */
export async function startRoomHost(kind, scenes = [], { faulty = false } = {}) {
  const dir = await mkdtemp(join(tmpdir(), "mqlab-e2e-"));
  const [folder, data] = [join(dir, "scenes"), join(dir, "data")];
  await Promise.all([mkdir(folder), mkdir(data)]);
  for (const [i, text] of scenes.entries()) await writeFile(join(folder, `${i}.yaml`), text);
  const given = scenes.length > 0 ? [folder] : [];
  const launch =
    kind === "native" ? (port) => serve(given, data, port) : await prepareWorkerd(given, data, dir, faulty);
  let running = await launch(0);
  const kill = () => running.child.kill("SIGKILL") && running.exited;
  return {
    url: `http://127.0.0.1:${running.port}/`,
    kill,
    async restart({ loseData = false } = {}) {
      if (loseData) await rm(data, { recursive: true }).then(() => mkdir(data));
      running = await launch(running.port);
    },
    async stop() {
      await kill();
      await rm(dir, { recursive: true, force: true });
    },
  };
}

/** Opens a room as the Present button does, and returns the presenter's link. */
export async function presenterLink(site) {
  const { room, token } = await (await fetch(`${site}api/rooms`, { method: "POST" })).json();
  return `${site}rooms/${room}/#presenter=${token}`;
}

async function start(program, args, portIn) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) return { child, exited, port: portIn(line) };
  throw new Error(`${program} exited with ${(await exited)[0]}`);
}

function serve(scenes, data, port) {
  const args = ["serve", ...scenes, "--data", data, "--http", `127.0.0.1:${port}`, "--namesrv", ":0", "--no-open"];
  return start(MQLAB, args, (line) => new URL(line.match(/http:\S+/)[0]).port);
}

/** Runs the folder that make worker built, as its wrangler.json describes it, with no outbound network. */
async function prepareWorkerd(scenes, data, dir, faulty) {
  const site = scenes.length > 0 ? join(dir, "site") : join(WORKER, "site");
  if (scenes.length > 0) await promisify(execFile)(MQLAB, ["export", site, "--worker", "--scenario", ...scenes]);
  const { main, compatibility_date, assets, durable_objects, migrations } = JSON.parse(
    await readFile(join(WORKER, "wrangler.json")),
  );
  const [rooms] = durable_objects.bindings;
  const embed = (path) => `embed ${JSON.stringify(relative(dir, path))}`;
  const others = (await readdir(WORKER)).filter((name) => /\.(js|wasm)$/.test(name) && name !== main);
  const modules = [main, ...others].map(
    (name) => `(name = "${name}", ${name.endsWith(".js") ? "esModule" : "wasm"} = ${embed(join(WORKER, name))})`,
  );
  if (faulty) modules.unshift(`(name = "faulty.js", esModule = ${embed(FAULTY)})`);
  const config = join(dir, "workerd.capnp");
  await writeFile(
    config,
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", http = (), service = "mqlab")],
      services = [
        (name = "internet", network = (allow = [])),
        (name = "files", disk = (path = ${JSON.stringify(site)})),
        (name = "data", disk = (path = ${JSON.stringify(data)}, writable = true)),
        (name = "assets", worker = (
          compatibilityDate = "${compatibility_date}",
          modules = [(name = "assets.js", esModule = ${embed(ASSETS)})],
          bindings = [(name = "FILES", service = "files")])),
        (name = "mqlab", worker = (
          compatibilityDate = "${compatibility_date}",
          modules = [${modules}],
          bindings = [
            (name = "${assets.binding}", service = "assets"),
            (name = "${rooms.name}", durableObjectNamespace = "${rooms.class_name}")],
          durableObjectNamespaces = [(className = "${migrations[0].new_sqlite_classes[0]}", uniqueKey = "rooms", enableSql = true)],
          durableObjectStorage = (localDisk = "data")))]);`,
  );
  return (port) =>
    start(
      workerd.default,
      ["serve", config, "--socket-addr", `http=127.0.0.1:${port}`, "--control-fd", "1"],
      (line) => JSON.parse(line).port,
    );
}
