import type { Preset } from "../../sim/names";
import type { Scenario } from "../../sim/scenario/schema";
import { checked, runsToCheck } from "../view/results/expectations";
import { problemOfThrown } from "../view/results/facts";
import { t } from "../words";
import { EXIT, type Reason, Refusal } from "./exit";
import { type Loaded, type LoadOptions, loadFile, refuseOnUsersRedis } from "./load";
import type { RealOptions } from "./options";
import { simulateInView } from "./progress";
import { type Line, padded, print, printJson, type Style, styled, table } from "./terminal";

export interface CheckOptions extends RealOptions, LoadOptions {
  readonly json?: boolean;
}

export interface CheckResult {
  readonly unmet: readonly string[];
  readonly undecided?: true;
  readonly notes?: readonly string[];
  /** It has no `expect`, and was only held against the simulation. */
  readonly onlyCompared?: true;
  /** Why a run has no verdict. One that is `refused` was never tried, and fails nothing. */
  readonly obstacle?: Reason & { readonly refused: boolean };
}

/** What runs the scenarios: the simulation, or real Redis. */
export interface Checker {
  /** Whether a run is worth making even if the file expects nothing of it. */
  readonly compares: boolean;
  /** `task` says how far the whole check is. */
  check(scenario: Scenario, task: () => string, loaded: Loaded): Promise<CheckResult>;
  summary(): Line[];
}

interface Check extends CheckResult {
  readonly lock: Preset;
  /** Whether it is of the run with the file's fix applied. */
  readonly fix: boolean;
}

/** One file as `--json` shows it. */
interface CheckedFile {
  readonly file: string;
  readonly errors: readonly Reason[];
  readonly checks: readonly Check[];
}

const SIMULATION: Checker = {
  compares: false,
  check: async (scenario, task) => checked(await simulateInView(scenario, task)),
  summary: () => [],
};

/** A script or a program that is stopped leaves its own run without a verdict, and no other. */
function resultOfStop(error: unknown): CheckResult {
  const stop = problemOfThrown(error);
  if (stop === undefined) throw error;
  return { unmet: [], obstacle: { ...stop, refused: false } };
}

const MARK_COLUMNS = 6;

const STATUS_STYLES = {
  pass: "green",
  fail: "red",
  invalid: "red",
  empty: "yellow",
  refusedMark: "yellow",
  noVerdictMark: "red",
} satisfies Record<string, Style>;

async function runsIn(file: string, options: CheckOptions, { compares }: Checker) {
  const loaded = await loadFile(file, options);
  const runs = runsToCheck(loaded.scenario, compares);
  // Other locks' expectations would pass without the program ever being run.
  if (options.program !== undefined && !runs.some(({ lock }) => lock === "program"))
    throw new Refusal([{ file, message: t("cli.check.noProgramExpect") }]);
  for (const { scenario } of runs) refuseOnUsersRedis(scenario, options.redisUrl);
  return { loaded, runs };
}

async function checkFile(
  file: string,
  options: CheckOptions,
  checker: Checker,
  task: () => string,
): Promise<CheckedFile> {
  let wanted: Awaited<ReturnType<typeof runsIn>>;
  try {
    wanted = await runsIn(file, options, checker);
  } catch (error) {
    if (error instanceof Refusal) return { file, errors: error.reasons, checks: [] };
    const stop = problemOfThrown(error);
    if (stop === undefined) throw error;
    return { file, errors: [stop], checks: [] };
  }
  const checks = wanted.runs.map(async ({ lock, fix, scenario }) => ({
    lock,
    fix,
    ...(await checker.check(scenario, task, wanted.loaded).catch(resultOfStop)),
  }));
  return { file, errors: [], checks: await Promise.all(checks) };
}

const isExpected = ({ onlyCompared }: Check): boolean => !onlyCompared;

const lacksVerdict = ({ obstacle, undecided }: Check): boolean => undecided ?? obstacle?.refused === false;

function findings({ errors, checks }: CheckedFile): [status: keyof typeof STATUS_STYLES, details: Line[]] {
  if (errors.length > 0) return ["invalid", errors.map(({ message }) => [message])];
  if (checks.length === 0) return ["empty", [[t("cli.check.noExpect")]]];
  const details = checks.flatMap(({ lock, fix, unmet, notes = [], obstacle }) =>
    (obstacle ? [obstacle.message] : [...unmet, ...notes.map((note) => styled("dim", note))]).map((text) => [
      fix ? t("cli.check.withFix", { lock }) : lock,
      text,
    ]),
  );
  if (checks.some(({ unmet, undecided }) => unmet.length > 0 && !undecided)) return ["fail", details];
  if (checks.some(lacksVerdict)) return ["noVerdictMark", details];
  return [checks.every(({ obstacle }) => obstacle) ? "refusedMark" : "pass", details];
}

function fileLines(file: CheckedFile): Line[] {
  const [status, details] = findings(file);
  const mark = styled(STATUS_STYLES[status], t(`cli.check.${status}`));
  return [[...padded([mark], MARK_COLUMNS), file.file], ...table(details, " ".repeat(MARK_COLUMNS))];
}

export async function checkCommand(
  paths: readonly string[],
  options: CheckOptions,
  checker: Checker = SIMULATION,
): Promise<void> {
  const { json } = options;
  const files: CheckedFile[] = [];
  const task = (): string => t("cli.progress.files", { done: files.length, count: paths.length });
  // Real runs go on side by side, and the files are reported in their order all the same.
  let reported = Promise.resolve();
  for (const path of paths) {
    reported = Promise.all([checkFile(path, options, checker, task), reported]).then(([file]) => {
      files.push(file);
      if (!json) print(fileLines(file));
    });
    // A failure is awaited below. Until then it must not pass for an unhandled one.
    reported.catch(() => {});
    // A simulated file is reported before the next one holds up this thread.
    if (checker === SIMULATION) await reported;
  }
  await reported;

  const tried = files.flatMap((file) => file.checks);
  const checks = tried.filter(({ obstacle }) => obstacle === undefined);
  const passed = checks.filter(({ unmet }) => unmet.length === 0);
  const met = passed.filter(isExpected).length;
  const count = checks.filter(isExpected).length;
  const unread = files.filter(({ errors }) => errors.length > 0).length;
  const incomplete = unread > 0 || checks.length === 0 || tried.some(lacksVerdict);
  const status = incomplete ? EXIT.badInput : passed.length < checks.length ? EXIT.unmet : EXIT.ran;
  const summary = [
    ...(count > 0 ? [[t("cli.check.total", { met, count })]] : []),
    ...checker.summary(),
    ...(unread > 0 ? [[t("cli.check.unread", { count: unread })]] : []),
    ...(tried.length === 0 && unread === 0 ? [[t("cli.check.nothing")]] : []),
  ];
  if (json) printJson({ ok: status === EXIT.ran, files });
  if (status !== EXIT.ran) print(json ? summary : [[], ...summary], process.stderr);
  else if (!json) print([[], ...summary]);
  process.exitCode = status;
}
