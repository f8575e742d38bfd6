import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { plainSaleOf, withProgramRead } from "../../app/files/program";
import { timeForReal } from "../../app/processes/timed";
import { FAULT_KINDS } from "../../sim/faults";
import { programAgreementOf } from "../../sim/real/program-agreement";
import { Simulator } from "../../sim/run";
import { loadProgram } from "../../sim/sandbox/load";
import { SHIPPED_VERSIONS } from "../../sim/sandbox/versions";
import { type Scenario, type ScenarioFile, scenarioSchema } from "../../sim/scenario/schema";
import { explore } from "../../sim/search/break/explore";
import { SEARCH_DEFAULTS } from "../../sim/search/break/request";
import { bestOf, elapsedMs } from "./best-of";
import { inShell, type Shell } from "./shell";
import { printTable, times, whole } from "./table";

const FOLDER = resolve("e2e/bench/locks");
/** Each takes its lock for 10 to 30 s, as a service does. */
const LIBRARIES = ["redlock", "redis-semaphore", "node-redis"];

const SCHEDULES: Record<string, Partial<ScenarioFile>> = {
  "No fault": {},
  "A pause past the TTL": {
    clients: [{ id: "A" }, { id: "B", startMs: 10_300 }],
    faults: [{ type: "pause", target: "A", durationMs: 11_000, when: { client: "A", reaches: "writing" } }],
  },
};

const fileOf = (library: string): string => join(FOLDER, `${library}.mjs`);

async function loaded(library: string, fields?: Partial<ScenarioFile>): Promise<Scenario> {
  const written = scenarioSchema.parse({ ...plainSaleOf(fileOf(library)), ...fields });
  const { scenario } = await withProgramRead(written, FOLDER);
  await loadProgram(scenario);
  return scenario;
}

async function againstRealProcesses(): Promise<void> {
  const repeats = 100;
  const rows: string[][] = [];
  for (const [name, fields] of Object.entries(SCHEDULES)) {
    const scenario = await loaded("redlock", fields);
    // Each has a seed of its own, since the sandbox remembers what it has been through.
    let { seed } = scenario;
    const runAll = (): unknown =>
      Array.from({ length: repeats }, () => new Simulator({ ...scenario, seed: ++seed }).outline());
    const oursMs = bestOf(5, () => elapsedMs(runAll)) / repeats;
    const rival = await timeForReal(scenario, fileOf("redlock"));
    if (programAgreementOf(rival).differences.length > 0) throw new Error(`${name}: the verdicts differ.`);
    rows.push([
      name,
      whole(1000 / oursMs),
      oursMs.toFixed(2),
      whole(rival.wallMs),
      `${whole(rival.wallMs / oursMs)}×`,
    ]);
  }
  printTable(
    "Two requests under redlock, against real processes and Redis (goal: 300 a second, and 1,000×)",
    ["Schedule", "A second", "Lockstep, ms", "Real, ms", "Ratio"],
    rows,
  );
}

async function searches(): Promise<void> {
  const rows: string[][] = [];
  for (const library of LIBRARIES) {
    const sale = await loaded(library);
    // With no goal to stop at, it tries every single fault.
    const request = { ...SEARCH_DEFAULTS, scenario: sale, goals: [], kinds: FAULT_KINDS, maxFaults: 1 };
    const startMs = performance.now();
    const { schedules, stopped } = explore({
      request,
      sale,
      prefix: [],
      size: 1,
      maxSchedules: Infinity,
    }).tally;
    const ms = performance.now() - startMs;
    if (stopped > 0) throw new Error(`${library} was stopped in ${stopped} schedules.`);
    rows.push([library, whole(schedules), whole(ms), whole((1000 * schedules) / ms)]);
  }
  printTable(
    "Every single fault on two requests, at TTLs of 10 to 30 s, on one core",
    ["Library", "Schedules", "ms", "A second"],
    rows,
  );
}

/** The lock is busy about half of the time. */
const CROWD = { clients: { count: 200, services: 4, overMs: 10_000 }, shop: { stock: 200, workMs: 20 } };

/** Lockstep has a few releases bundled ahead of time. In `own` are others, which each command must bundle. */
function install({ folder }: Shell): void {
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  for (const to of [folder, join(folder, "own")]) cpSync(FOLDER, to, { recursive: true });
  for (const [name, version] of SHIPPED_VERSIONS) {
    const copy = join(folder, "own/node_modules", name);
    cpSync(join("node_modules", name), copy, { recursive: true });
    const manifest = JSON.parse(readFileSync(join(copy, "package.json"), "utf8"));
    writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, version: `${version}-own` }));
  }
}

function wholeCommands(shell: Shell): void {
  const rows = LIBRARIES.map((library) => {
    const crowd = { ...plainSaleOf(`${library}.mjs`), ...CROWD };
    writeFileSync(join(shell.folder, "crowd.json"), JSON.stringify(crowd));
    const figures = [
      shell.lockstep(`run ${library}.mjs`, /copies of packages.*sold 1,/s),
      shell.lockstep(`run own/${library}.mjs`, /-own.*sold 1,/s),
      shell.lockstep("run crowd.json", /Stock 200, sold \d{3},/),
      shell.peakMegabytes("run crowd.json"),
    ];
    return [library, ...figures.map(whole)];
  });
  printTable(
    "lockstep run, in ms (goals: 1.5 s for two requests; 2 s and 300 MB for 200 on four services)",
    ["Library", "Two requests", "Two, bundling the library", "200 requests", "200 requests, MB"],
    rows,
  );
}

function memory(shell: Shell): void {
  const schedules = 5000;
  const command = "break redlock.mjs --goal wrong-release --workers 1 --max-schedules";
  const short = shell.peakMegabytes(`${command} ${schedules}`);
  const long = shell.peakMegabytes(`${command} ${4 * schedules}`);
  printTable(
    "Peak memory of a search of redlock on one thread (goal: flat)",
    ["Schedules", "MB", "MB at four times that", "Ratio"],
    [[whole(schedules), whole(short), whole(long), times(long / short)]],
  );
}

export async function benchPrograms(): Promise<void> {
  await againstRealProcesses();
  await searches();
  inShell(2, (shell) => {
    install(shell);
    wholeCommands(shell);
    memory(shell);
  });
}
