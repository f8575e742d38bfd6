import { findProgram } from "./find-program.mjs";
import { run, stop } from "./process.mjs";
import { findConfigured, installDebianPackages } from "./programs.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** @returns {string | undefined} Undefined leaves Playwright to use the Chromium that it installed. */
export function findChromium() {
  // The specs take a quarter less time on the headless shell.
  return findConfigured("LOCKSTEP_CHROMIUM", ["chromium-headless-shell", ...NAMES]);
}

/** @returns {string | undefined} */
export function findWholeChromium() {
  return findConfigured("LOCKSTEP_CHROMIUM", NAMES);
}

/**
 * The navigation specs need the whole browser, and the rest can do with it.
 * @returns {Promise<void>}
 */
export async function ensureChromium() {
  if (findWholeChromium()) return;
  const { chromium } = await import("@playwright/test");
  if (findProgram([chromium.executablePath()])) return;
  // Without the font, the specs would lay Chinese out in empty boxes.
  if (installDebianPackages("chromium", "chromium-headless-shell", "fonts-noto-cjk") && findWholeChromium())
    return;
  if (run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"])) return;

  const command = findProgram(["apt-get"])
    ? "sudo apt-get install chromium"
    : "npx playwright install chromium";
  stop(`The tests need Chromium. Set LOCKSTEP_CHROMIUM to its path, or run:\n\n  ${command}\n`);
}
