import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { basename } from "node:path";
import { LIMITS } from "../../sim/scenario/limits";
import type { Scenario, ScenarioFile } from "../../sim/scenario/schema";
import { suggest } from "../../sim/scenario/suggest";
import { readSource } from "../files/read";
import { finishReading } from "../view/results/reading";
import { t } from "../words";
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

/** The scenario, and the file as it was written, which tells a stated default from a missing field. */
export function loadFile(name: string): { scenario: Scenario; file: ScenarioFile } {
  const read = readSource(readBytes(name));
  const reading = finishReading(read);
  if (read.ok && reading.ok) return read;
  throw new Refusal((reading.ok ? [] : reading.problems).map((problem) => ({ file: name, ...problem })));
}

export const loadScenario = (name: string): Scenario => loadFile(name).scenario;
