import { PRESETS } from "../../../sim/names";
import { outcomeOf } from "../../../sim/search/break/outcome";
import {
  type Cell,
  ignoredSettings,
  MATRIX_DEFAULTS,
  type MatrixSettings,
  matrixFlaws,
  THREATS,
  type ThreatName,
  tollOf,
} from "../../../sim/search/matrix";
import { CELL_COUNT, matrixOn } from "../../pool/analyses";
import { csvOf } from "../../view/reports/csv";
import { matrixMarkdown, matrixTable } from "../../view/reports/matrix";
import { regressionFile } from "../../view/results/search-facts";
import { t } from "../../words";
import { describeCell, describeSettings, describeThreat, ignoredBy, threatName } from "../../words/matrix";
import { list, plain } from "../../words/phrase";
import { showProgress } from "../progress";
import { type Line, print, printJson, section, styled, table, write } from "../terminal";
import { refuseFlaws, type WorkOptions, withPool } from "./work";

export interface MatrixOptions extends Partial<MatrixSettings>, WorkOptions {
  readonly markdown?: boolean;
  readonly csv?: boolean;
}

/** All the threats side by side would wrap in most terminals. */
const THREATS_IN_A_TABLE = 5;

function tableOf(threats: readonly ThreatName[], cells: readonly Cell[]): Line[] {
  const rows = PRESETS.map((preset) => [
    preset,
    ...cells
      .filter(({ lock, threat }) => lock === preset && threats.includes(threat))
      // The list of threats below names a second kind of fault, for which a column has no room.
      .map((cell) => styled(cell.found ? "red" : "dim", describeCell(cell, { faults: tollOf(cell).faults }))),
  ]);
  return [
    [],
    ...table([[t("matrix.lock"), ...threats.map(threatName)].map((name) => styled("bold", name)), ...rows]),
  ];
}

function report(settings: MatrixSettings, cells: readonly Cell[]): Line[] {
  const ignoring = PRESETS.map((lock) => [lock, plain(list(ignoredBy(lock, settings)))]);
  return [
    [describeSettings(settings)],
    ...tableOf(THREATS.slice(0, THREATS_IN_A_TABLE), cells),
    ...tableOf(THREATS.slice(THREATS_IN_A_TABLE), cells),
    [],
    [t("matrix.meaning")],
    ...section(
      t("matrix.threats"),
      THREATS.map((threat) => [threatName(threat), describeThreat(threat, settings)]),
    ),
    ...section(
      t("cli.notes"),
      ignoring.filter(([, words]) => words !== ""),
    ),
  ];
}

function jsonOf(cell: Cell, settings: MatrixSettings): object {
  const { lock, threat, found, schedules, inconclusive, outOfBudget } = cell;
  return {
    lock,
    threat,
    finding: found?.kind ?? null,
    faults: found && tollOf(cell).faults,
    outcome: outcomeOf(cell),
    schedules,
    inconclusive,
    outOfBudget,
    ignored: ignoredSettings(lock, settings),
    scenario: found && regressionFile(found.scenario),
  };
}

export async function matrixCommand(options: MatrixOptions): Promise<void> {
  const { json, markdown, csv, workers, ...chosen } = options;
  const settings = { ...MATRIX_DEFAULTS, ...chosen };
  refuseFlaws(matrixFlaws(settings), options);
  const cells = await withPool(options, (pool) =>
    matrixOn(pool, settings, ({ length: done }) =>
      showProgress(() => t("matrix.progress", { done, total: CELL_COUNT })),
    ),
  );
  if (json) printJson({ ...settings, cells: cells.map((cell) => jsonOf(cell, settings)) });
  else if (markdown) write(matrixMarkdown(settings, cells));
  else if (csv) write(csvOf(matrixTable(settings, cells)));
  else print(report(settings, cells));
}
