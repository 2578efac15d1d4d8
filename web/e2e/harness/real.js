import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** Starts a program of bin/. Returns {lines, say, stop}; lines fills as the program prints. */
export function run(name, ...args) {
  const program = spawn(fileURLToPath(new URL(`../../../bin/${name}`, import.meta.url)), args, {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(program, "exit");
  const lines = [];
  createInterface(program.stdout).on("line", (line) => lines.push(line));
  return { lines, say: (line) => program.stdin.write(`${line}\n`), stop: () => program.kill() && exited };
}
