// Installs Chromium if there is none: Debian's if we may, and otherwise Playwright's own.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findChromium } from "./chromium.js";

if (!findChromium()) {
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  const command =
    isDebian && process.getuid() === 0
      ? "apt-get update -q && apt-get install -qy --no-install-recommends chromium-headless-shell fonts-liberation fonts-noto-cjk"
      : "npx playwright install --no-shell chromium";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
