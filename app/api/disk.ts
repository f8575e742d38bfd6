// All that the API does with files. It is loaded only when a path is given, so the rest needs nothing of Node.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Scenario } from "../../sim/scenario/schema";
import { isProgramFile, plainSaleOf, withProgramRead } from "../files/program";
import { readSource } from "../files/read";
import { accepted, scenarioOf } from "./input";

function writtenAt(path: string): Scenario {
  return isProgramFile(path) ? accepted(plainSaleOf(path)) : scenarioOf(readSource(readFileSync(path)));
}

/** Paths that are not in a file start from the working folder. */
export async function readFromDisk(
  source: string | Scenario,
  program: string | undefined,
): Promise<Scenario> {
  const written = typeof source === "string" ? writtenAt(source) : source;
  const folder = typeof source === "string" && !isProgramFile(source) ? dirname(source) : ".";
  return (await withProgramRead(written, folder, program)).scenario;
}
