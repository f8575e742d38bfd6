// The package's API. docs/command-line.md describes it, and every export is a promise to its users.

import type { Violation } from "../../sim/checks/verdict";
import { type Run, simulate as runEngine } from "../../sim/run";
import * as reader from "../../sim/scenario/read";
import type { Scenario, ScenarioFile } from "../../sim/scenario/schema";
import { search as searchFor } from "../../sim/search/break/search";
import { SEARCH_SETTINGS, searchFlaws, searchRequest } from "../../sim/search/break/settings";
import { flawsOf, oneOf } from "../../sim/search/settings";
import { readSource } from "../files/read";
import { headlineOf } from "../view/headline";
import { checked, runsToCheck, unmetIn } from "../view/results/expectations";
import { runFacts } from "../view/results/facts";
import { finishReading } from "../view/results/reading";
import { searchFacts } from "../view/results/search-facts";
import type {
  Check,
  Reading,
  RunOptions,
  RunResult,
  SearchOptions,
  SearchResult,
} from "../view/results/types";
import { designNotes } from "../words/design";
import * as i18n from "../words/i18n";
import { notesOn } from "../words/notes";
import { plain } from "../words/phrase";
import { describeBounds, describeFinding, searchHeadline } from "../words/search";
import * as verdictWords from "../words/verdict";
import { accepted, givenOptions, refuseFlaws, rethrow } from "./input";
import { takingTurns } from "./taking-turns";

export { type ClientResult, PRESETS, type Preset, type ViolationKind } from "../../sim/names";
export type {
  Check,
  FaultKind,
  Problem,
  Reading,
  RunOptions,
  RunResult,
  SearchOptions,
  SearchResult,
} from "../view/results/types";
export { InputError } from "./error";
export type { Scenario, ScenarioFile, Violation };

function run(scenario: Scenario): Run {
  try {
    return runEngine(scenario);
  } catch (error) {
    rethrow(error);
  }
}

/** Reads a file's text or bytes as the command line does, comments and all, and fills in the defaults. */
export function readScenario(source: string | Uint8Array): Reading {
  // A caller without types may pass what it has already parsed.
  return source instanceof Uint8Array || typeof source === "string"
    ? finishReading(readSource(source))
    : validateScenario(source);
}

/** Checks any value, and gives a copy of it with the defaults filled in. */
export function validateScenario(value: unknown): Reading {
  return finishReading(reader.validateScenario(value));
}

/**
 * Runs a scenario once. The same input always gives the same result.
 * @throws {InputError}
 */
export function simulate(scenario: ScenarioFile, options: RunOptions = {}): RunResult {
  const done = run(accepted(scenario, givenOptions(options, ["lock", "seed"])));
  return {
    ...runFacts(done),
    headline: headlineOf(done).headline,
    notes: notesOn(done).map(plain),
    unmet: unmetIn(done),
  };
}

/**
 * Runs every `expect` in a scenario, its fix's too. The list is empty if it has none.
 * @throws {InputError}
 */
export function check(scenario: ScenarioFile): Check[] {
  return runsToCheck(accepted(scenario)).map(({ lock, fix, scenario: variant }) => ({
    lock,
    fix,
    ...checked(run(variant)),
  }));
}

/**
 * Looks for the fewest added faults that cause a violation. It works in this thread, and lets timers and I/O run
 * meanwhile. Rejects with an {@link InputError}.
 */
export async function search(scenario: ScenarioFile, options: SearchOptions = {}): Promise<SearchResult> {
  const { lock, ...chosen } = givenOptions(options, ["lock", ...Object.keys(SEARCH_SETTINGS)]);
  // The result has the settings, and the defaults must not be at its owner's mercy.
  const settings = { ...structuredClone(SEARCH_SETTINGS), ...chosen };
  refuseFlaws(searchFlaws(settings));
  const request = searchRequest(accepted(scenario, { lock }), settings);
  const result = await searchFor(request, takingTurns()).catch(rethrow);
  return {
    ...searchFacts(request.scenario, settings, result),
    headline: searchHeadline(request, result),
    notes: [
      ...designNotes(request.scenario),
      ...(result.found ? describeFinding(request, result) : describeBounds(request, result)),
    ],
  };
}

/** One of a result's `violations`, in a sentence. */
export function describeViolation(violation: Violation): string {
  return plain(verdictWords.describeViolation(violation));
}

/** Chooses the language of all words from now on. It is English at first. */
export async function setLanguage(language: "en" | "zh"): Promise<void> {
  refuseFlaws(flawsOf(givenOptions({ language }, ["language"]), { language: oneOf(["en", "zh"]) }));
  await i18n.setLanguage(language);
}
