import { InvalidArgumentError, Option } from "commander";
import { LOCKS, type Preset } from "../../sim/names";
import { suggest } from "../../sim/scenario/suggest";
import { t } from "../words";
import { list } from "../words/phrase";

export interface RealOptions {
  readonly real?: boolean;
  readonly redisUrl?: string;
}

export const DEFAULT_PORT = 7379;
const HIGHEST_PORT = 65_535;

export function parsePreset(name: string): Preset {
  const preset = LOCKS.find((known) => known === name);
  if (preset) return preset;
  const suggestion = suggest(name, LOCKS);
  throw new InvalidArgumentError(
    suggestion
      ? t("cli.error.misspeltPreset", { name: JSON.stringify(name), suggestion })
      : t("cli.error.unknownPreset", { name: JSON.stringify(name), presets: list(LOCKS, "or") }),
  );
}

export function parseSeed(text: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError(t("cli.error.wholeNumber"));
}

/** Otherwise `--svg --json` would write a file called `--json`. */
export function parseOutput(name: string): string {
  if (/^[^-]/.test(name)) return name;
  throw new InvalidArgumentError(t("cli.error.fileName"));
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(t("cli.error.port"));
}

export const programOption = (): Option =>
  new Option("--program <file>", t("cli.help.ownProgram")).argParser(parseOutput);
