import type { Program } from "../scenario/schema";
import { compileSource } from "./compile";
import type { Executable } from "./executable";
import { openSandbox } from "./open";
import { remembering } from "./remembering";
import { programStop } from "./stop";
import type { Sandbox } from "./vm";

function executableOf({ file = "", name, source, bundle }: Program): Executable {
  if (source !== undefined) return compileSource(source, name);
  if (bundle !== undefined) return bundle;
  throw programStop({ why: "on-disk", file });
}

/** All that is heavy about programs is behind this module, which only a program loads. */
export const openProgram = async (program: Program, vmCount: number): Promise<Sandbox> =>
  remembering(await openSandbox(executableOf(program), vmCount));
