import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// The headless shell draws pages alike, and opens one in a third of the CPU time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The path in $CHROMIUM, or else the system's browser, or else Playwright's own if it is installed. */
export function findChromium() {
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name)));
  return process.env.CHROMIUM || [...onPath, MAC_CHROME, chromium.executablePath()].find(existsSync);
}
