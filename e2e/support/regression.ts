import { readScenario } from "lockstep";
import { unmetInPage } from "lockstep/playwright";
import type { Lab } from "./lab";

/** Lists every way in which the page disagrees with a scenario, which `open` brings there as a user would. */
export async function failuresOf(lab: Lab, text: string, open: () => Promise<void>) {
  const reading = readScenario(text);
  if (!reading.ok) return reading.problems.map(({ message }) => message);
  await open();
  return unmetInPage(lab.page, reading.scenario);
}
