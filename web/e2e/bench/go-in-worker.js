#!/usr/bin/env node
// Runs a Go test binary in a Web Worker in Chromium, where visitors run the engine. Use it as `go test -exec`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "../harness/chromium.js";

const [binary, ...flags] = process.argv.slice(2);
const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();

async function inWorker({ data: argv }) {
  const go = Object.assign(new Go(), { argv, exit: (code) => postMessage(code) });
  const { instance } = await WebAssembly.instantiateStreaming(fetch("/test.wasm"), go.importObject);
  go.run(instance);
}

const files = {
  "/": { contentType: "text/html", body: "" },
  "/test.wasm": { contentType: "application/wasm", path: binary },
  "/worker.js": {
    contentType: "text/javascript",
    body: `${readFileSync(`${goRoot}/lib/wasm/wasm_exec.js`)}\nonmessage = ${inWorker};`,
  },
};

const browser = await chromium.launch({ executablePath: findChromium() });
const context = await browser.newContext();
await context.route("**/*", (route) =>
  route.fulfill(files[new URL(route.request().url()).pathname] ?? { status: 204 }),
);
context.on("console", (message) => console.log(message.text()));
const page = await context.newPage();
await page.goto("http://127.0.0.1/"); // answered by the route: no socket is opened
process.exitCode = await page.evaluate(
  (argv) =>
    new Promise((resolve, reject) => {
      const worker = Object.assign(new Worker("/worker.js"), { onerror: reject });
      worker.onmessage = ({ data: exitCode }) => resolve(exitCode);
      worker.postMessage(argv);
    }),
  ["test", ...flags],
);
await browser.close();
