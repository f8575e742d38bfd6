import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { programStop } from "../../sim/sandbox/stop";
import type { Program, ScenarioFile } from "../../sim/scenario/schema";
import { VERSION } from "../../sim/scenario/versions";

export const isProgramFile = (name: string): boolean => /\.[cm]?[jt]s$/.test(name);

/** What a program is run in when it is named alone: the second buyer comes while the first is at work. */
export const plainSaleOf = (file: string): ScenarioFile => ({
  version: VERSION,
  clients: [{ id: "A" }, { id: "B", startMs: 60 }],
  lock: { preset: "program" },
  program: { file },
});

/** Reads and bundles `file`, which is a path from `folder`. Rejects with a `ProgramStop`. */
export async function readProgram(file: string, folder: string): Promise<{ program: Program; path: string }> {
  const path = resolve(folder, file);
  if (!existsSync(path) || !statSync(path).isFile()) throw programStop({ why: "no-file", file });
  const { bundleProgram } = await import("./bundler");
  return { program: await bundleProgram(realpathSync(path)), path };
}
