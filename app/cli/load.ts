import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Preset } from "../../sim/names";
import { LIMITS } from "../../sim/scenario/limits";
import { validateScenario } from "../../sim/scenario/read";
import type { Scenario, ScenarioFile } from "../../sim/scenario/schema";
import { suggest } from "../../sim/scenario/suggest";
import { canGuard } from "../../sim/scenario/workload";
import { isProgramFile, plainSaleOf, withProgramRead } from "../files/program";
import { readSource } from "../files/read";
import { problemOf } from "../view/results/facts";
import { finishReading } from "../view/results/reading";
import { t } from "../words";
import { speakOf } from "../words/workloads";
import { codeOf, messageOf, Refusal } from "./exit";
import { libraryFile, libraryNames } from "./library";

/** Where a scenario that is named on the command line is. A file of that name comes before the library's. */
export function pathOf(name: string): string {
  const isFile = existsSync(name) && !statSync(name).isDirectory();
  return !isFile && libraryNames().includes(name) ? libraryFile(name) : name;
}

function describeAbsence(file: string): string {
  const suggestion = suggest(basename(file, ".json"), libraryNames());
  if (suggestion) return t("cli.error.misspeltScenario", { suggestion });
  return t(/^[\w-]+$/.test(file) ? "cli.error.noScenario" : "cli.error.noFile");
}

function describeReadError(file: string, error: unknown): string {
  switch (codeOf(error)) {
    case "ENOENT":
      return describeAbsence(file);
    case "EISDIR":
      return t("cli.error.folder");
    default:
      return t("cli.error.unreadable", { reason: messageOf(error) });
  }
}

/** A pipe or a device has no size, and may have no end. A stream would slow the start of every command. */
function readAtMost(path: string, mostBytes: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(mostBytes);
    for (let length = 0; ; ) {
      const count = readSync(descriptor, bytes, { offset: length });
      length += count;
      if (count === 0 || length === mostBytes) return bytes.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Of a file past the limit, no more is read than it takes to know that. */
function readBytes(file: string): Uint8Array {
  try {
    return readAtMost(pathOf(file), LIMITS.fileBytes + 1);
  } catch (error) {
    throw new Refusal([{ file, message: describeReadError(file, error) }]);
  }
}

export interface LoadOptions {
  /** A path from the working folder. It takes the place of the scenario's program, and of its lock. */
  readonly program?: string;
}

export interface Loaded {
  /** Its program needs no disk. */
  readonly scenario: Scenario;
  /** As it was written, which tells a stated default from a missing field. */
  readonly file: ScenarioFile;
  /** The absolute path of the program's entry, if that was read from the disk. */
  readonly programPath?: string;
  /** Whether the command line itself named the program, which a scenario may have brought from anywhere. */
  readonly isProgramNamed: boolean;
}

/** Its program, if it has one, is not yet read. */
export function readNamed(name: string): Pick<Loaded, "scenario" | "file"> {
  const read = isProgramFile(name) ? validateScenario(plainSaleOf(name)) : readSource(readBytes(name));
  const reading = finishReading(read);
  if (read.ok && reading.ok) return read;
  throw new Refusal((reading.ok ? [] : reading.problems).map((problem) => ({ file: name, ...problem })));
}

export function refuseIfAbsent(file: string): void {
  if (!existsSync(file)) throw new Refusal([{ file, message: t("cli.error.noFile") }]);
}

/** `name` is a scenario or a program. From here on, the command speaks in the words of its workload. */
export async function loadFile(name: string, { program: option }: LoadOptions = {}): Promise<Loaded> {
  const { scenario: written, file } = readNamed(name);
  if (option !== undefined && isProgramFile(name))
    throw new Refusal([{ message: t("cli.error.twoPrograms") }]);
  speakOf(written);
  const named = isProgramFile(name) ? name : option;
  if (named !== undefined) refuseIfAbsent(named);
  const read = await withProgramRead(written, dirname(pathOf(name)), named);
  return { ...read, file, isProgramNamed: named !== undefined };
}

export const loadScenario = async (name: string, options?: LoadOptions): Promise<Scenario> =>
  (await loadFile(name, options)).scenario;

/** A program's keys are its own choice, so nothing could keep them apart from those of a server that is in use. */
export function refuseOnUsersRedis({ lock }: Scenario, redisUrl: string | undefined): void {
  if (lock.preset === "program" && redisUrl !== undefined)
    throw new Refusal([{ message: t("cli.error.programOnRedisUrl"), code: "program-on-redis-url" }]);
}

/** An option may name a lock that the scenario's own file could not. */
export function refuseUnlessGuarded(scenario: Scenario, locks: readonly (Preset | undefined)[]): void {
  const name = locks.find((lock) => lock !== undefined && !canGuard(lock, scenario));
  if (name === undefined) return;
  const workload = scenario.workload.type;
  throw new Refusal([problemOf({ code: "other-workload", name, workload, path: ["lock", "preset"] })]);
}
