// `lockstep/playwright`. docs/command-line.md describes it, and every export is a promise to its users.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import sirv from "sirv";
import type { ScenarioFile } from "../../../sim/scenario/schema";
import { fileOf } from "../../../sim/scenario/write";
import type { LoadOptions } from "../../view/results/types";
import { language, setLanguage } from "../../words/i18n";
import { loadScenario } from "..";
import { failuresIn } from "./failures";
import { LabPage } from "./lab-page";

/** The build puts the page in dist/web and this code in dist/api. */
const WEB_ROOT = join(import.meta.dirname, "../web");
const LOOPBACK = "127.0.0.1";

/**
 * For a Lab that already has this scenario open, in English: every way in which what it shows differs from the
 * scenario's `expect` and its fix's. A scenario that expects nothing is a failure too.
 */
export async function unmetInPage(page: Page, scenario: ScenarioFile): Promise<string[]> {
  const loaded = await loadScenario(scenario);
  const chosen = language();
  await setLanguage("en");
  return failuresIn(new LabPage(page), loaded).finally(() => setLanguage(chosen));
}

/**
 * Serves Lockstep's page to this computer, opens the scenario in it, steps to the end under each lock of its
 * `expect`, and reads the verdict from the screen. Rejects unless all is as expected. It takes what `loadScenario` does.
 */
export async function expectInPage(
  page: Page,
  source: string | ScenarioFile,
  options: LoadOptions = {},
): Promise<void> {
  const scenario = await loadScenario(source, options);
  if (options.program !== undefined && scenario.expect?.program === undefined)
    throw new Error('The scenario has no "expect" for "program", so the program would not be checked.');
  const server = createServer(sirv(WEB_ROOT));
  await once(server.listen(0, LOOPBACK), "listening");
  try {
    await page.goto(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?lang=en#/lab`);
    const lab = new LabPage(page);
    await lab.settled();
    await lab.open(fileOf(scenario));
    const failures = await unmetInPage(page, scenario);
    if (failures.length > 0) throw new Error(["The scenario does not hold:", ...failures].join("\n  "));
  } finally {
    server.close().closeAllConnections();
  }
}
