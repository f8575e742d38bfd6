import type { Preset, ViolationKind } from "../../../sim/names";
import { type Run, simulate } from "../../../sim/run";
import { outcomeOf, type SearchOutcome } from "../../../sim/search/break/outcome";
import {
  SEARCH_SETTINGS,
  type SearchSettings,
  searchFlaws,
  searchRequest,
} from "../../../sim/search/break/settings";
import { explain } from "../../../sim/story/why/explain";
import { searchOn } from "../../pool/analyses";
import { regressionText } from "../../view/reports/regression";
import { variantOf } from "../../view/results/expectations";
import { searchFacts } from "../../view/results/search-facts";
import { t } from "../../words";
import { describeCause } from "../../words/causes";
import { designNotes } from "../../words/design";
import { plain } from "../../words/phrase";
import { describeBounds, describeFinding, describeProgress, searchHeadline } from "../../words/search";
import { EXIT } from "../exit";
import { loadScenario } from "../load";
import { showProgress } from "../progress";
import { lockLines, runLines } from "../report";
import { refuseToOverwrite, reportUnsaved, save } from "../save";
import { type Line, print, printJson, section, styled } from "../terminal";
import { refuseFlaws, type WorkOptions, withPool } from "./work";

export interface BreakOptions extends Partial<SearchSettings>, WorkOptions {
  readonly lock?: Preset;
  readonly out?: string;
  readonly failOnFinding?: boolean;
}

/** A build passes only on a search that tried what it was asked to, and could tell. */
function failBuildOn(outcome: SearchOutcome): void {
  if (outcome === "none-found") return;
  print([[t(`analyse.failsBuild.${outcome}`)]], process.stderr);
  process.exitCode = outcome === "found" ? EXIT.unmet : EXIT.badInput;
}

function storyLines(run: Run, kind: ViolationKind): Line[] {
  const violation = run.verdict.violations.find((found) => found.kind === kind);
  const causes = violation ? explain(run, violation).map((cause) => plain(describeCause(cause))) : [];
  return [
    ...runLines(run),
    ...section(
      t("analyse.because"),
      causes.map((words, at) => [`${at + 1}.`, words]),
    ),
  ];
}

export async function breakCommand(file: string, options: BreakOptions): Promise<void> {
  const { lock, out, failOnFinding, json, workers, ...chosen } = options;
  const settings = { ...SEARCH_SETTINGS, ...chosen };
  refuseFlaws(searchFlaws(settings), options);
  refuseToOverwrite(file, out, "--out");
  const request = searchRequest(variantOf(loadScenario(file), { lock }), settings);
  const result = await withPool(options, (pool) =>
    searchOn(pool, request, (progress) =>
      showProgress(() => describeProgress(progress, settings.maxSchedules)),
    ),
  );

  const { found } = result;
  const run = found && simulate(found.scenario);
  const text = run && regressionText(run.scenario, run.verdict);
  const unsaved = text && out !== undefined ? save(out, text) : undefined;

  if (json) {
    printJson({ ...searchFacts(request.scenario, settings, result), errors: unsaved });
  } else if (found && run) {
    const saved = out === undefined ? t("analyse.howToSave") : t("analyse.written", { file: out });
    print([
      [styled("bold", searchHeadline(request, result))],
      ...describeFinding(request, result).map((words) => [words]),
      [],
      ...storyLines(run, found.kind),
      ...(unsaved ? [] : [[], [saved]]),
    ]);
  } else {
    print([
      [styled("bold", searchHeadline(request, result))],
      ...lockLines(request.scenario, designNotes(request.scenario)),
      ...section(
        t("search.bounds.title"),
        describeBounds(request, result).map((words) => [words]),
      ),
      ...(out === undefined ? [] : [[], [t("analyse.notWritten", { file: out })]]),
    ]);
  }
  if (failOnFinding) failBuildOn(outcomeOf(result));
  reportUnsaved(unsaved);
}
