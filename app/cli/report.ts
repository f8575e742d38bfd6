import { idleFaults } from "../../sim/checks/mishaps";
import type { Verdict } from "../../sim/checks/verdict";
import { CLIENT_RESULTS, VIOLATION_KINDS } from "../../sim/names";
import { type Caveat, caveatsOf } from "../../sim/playback/caveats";
import type { Run } from "../../sim/run";
import type { Scenario } from "../../sim/scenario/schema";
import { headlineOf, type Judged } from "../view/headline";
import { isUndecided, unmetIn } from "../view/results/expectations";
import { t } from "../words";
import { describeCaveat } from "../words/caveats";
import { describeFault } from "../words/faults";
import { notesOnVerdict } from "../words/notes";
import { plain } from "../words/phrase";
import { lockNotes, presetName } from "../words/presets";
import { duration } from "../words/time";
import { shownTitle } from "../words/titles";
import { describeViolation, resultName, violationName } from "../words/verdict";
import { EXIT } from "./exit";
import { programLines } from "./program-parts";
import { type Line, print, type Style, section, styled } from "./terminal";

/** Longer lists are cut short or counted. `--json` has them whole. */
const MOST_ROWS = 12;

export function firstRows<Item>(items: readonly Item[], row: (item: Item, index: number) => Line): Line[] {
  const rows = items.slice(0, MOST_ROWS).map(row);
  const count = items.length - rows.length;
  return count > 0 ? [...rows, [styled("dim", t("cli.run.more", { count }))]] : rows;
}

function tally<Kind>(kinds: readonly Kind[], found: readonly Kind[], name: (kind: Kind) => string): Line[] {
  return kinds.flatMap((kind) => {
    const count = found.filter((other) => other === kind).length;
    return count > 0 ? [[name(kind), String(count)]] : [];
  });
}

function violationLines({ violations }: Verdict): Line[] {
  const rows = firstRows(violations, (violation) => [
    duration(violation.atMs),
    styled("red", violationName(violation.kind)),
    plain(describeViolation(violation)),
  ]);
  const kinds = violations.length > MOST_ROWS ? violations.map(({ kind }) => kind) : [];
  return [
    ...section(t("cli.run.violations"), rows),
    ...section(t("cli.run.inAll"), tally(VIOLATION_KINDS, kinds, violationName)),
  ];
}

const buyerRows = ({ clients }: Verdict): Line[] =>
  clients.size > MOST_ROWS
    ? tally(CLIENT_RESULTS, [...clients.values()], resultName)
    : [...clients].map(([id, result]) => [id, resultName(result)]);

export function styleOf(run: Judged): Style {
  const { tone } = headlineOf(run);
  return tone === "tone-bad" ? "red" : tone === "tone-good" ? "green" : "yellow";
}

export const caveatLines = (caveats: readonly Caveat[]): Line[] =>
  section(
    t("page.outcome.caveats"),
    [...new Set(caveats)].map((caveat) => [describeCaveat(caveat)]),
  );

/** The lock and the seed, and then the notes on that lock. */
export const lockLines = (
  { lock: { preset }, seed, program }: Scenario,
  notes: readonly string[],
): Line[] => [
  [t("cli.run.setting", { lock: presetName(preset), preset, seed: String(seed) })],
  ...(preset === "program" ? programLines(program) : []),
  ...notes.map((note) => [styled("yellow", note)]),
];

export function runLines(run: Run): Line[] {
  const { scenario, verdict, ignored } = run;
  const { title, shop, faults } = scenario;
  const { sold, left, oversold, effects } = verdict;
  const unfired = idleFaults(verdict);
  const faultRows = firstRows(faults, (fault, index) => [
    plain(describeFault(fault, verdict.clients)),
    ...(unfired.includes(index) ? [styled("yellow", t("cli.run.unfired"))] : []),
  ]);
  return [
    ...(title ? [[styled("bold", shownTitle(title))]] : []),
    ...lockLines(scenario, lockNotes(scenario, ignored)),
    [],
    [styled(styleOf(run), headlineOf(run).headline)],
    ...notesOnVerdict(verdict).map((note) => [styled("yellow", plain(note))]),
    [t("cli.run.stock", { stock: shop.stock, sold, left, oversold, effects })],
    ...section(t("cli.run.faults"), faultRows),
    ...violationLines(verdict),
    ...section(t("cli.run.buyers"), buyerRows(verdict)),
    ...caveatLines(caveatsOf(run)),
    ...(unmetIn(run)?.length === 0 ? [[], [t("cli.run.met", { preset: scenario.lock.preset })]] : []),
  ];
}

/** Says on stderr which expectations were not met, and sets the exit status to match. */
export function reportUnmet(runs: readonly Pick<Run, "scenario" | "verdict">[]): void {
  const lines = runs.flatMap((run) =>
    (unmetIn(run) ?? []).map((mismatch) => [
      styled("red", t("cli.unmet", { preset: run.scenario.lock.preset, mismatch })),
    ]),
  );
  print(lines, process.stderr);
  if (runs.some(isUndecided)) process.exitCode = EXIT.badInput;
  else process.exitCode = lines.length > 0 ? EXIT.unmet : EXIT.ran;
}
