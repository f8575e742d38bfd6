import type { Program } from "../scenario/schema";
import type { Sandbox } from "./vm";

/** Each holds tens of megabytes. An editor goes back and forth between a few, and a comparison has one. */
const MOST_KEPT = 3;

/**
 * Opening a sandbox takes promises, and a run has none. So whoever starts runs opens it first, and leaves it here.
 * The one that was loaded last comes last.
 */
let loaded: readonly { readonly program: Program; readonly sandbox: Sandbox }[] = [];

/** A bundle is made whole, so its code and its map decide all that a run can tell of it. */
export const isSameProgram = (one: Program | undefined, other: Program | undefined): boolean =>
  one?.source === other?.source &&
  one?.name === other?.name &&
  one?.file === other?.file &&
  one?.bundle?.code === other?.bundle?.code &&
  one?.bundle?.map === other?.bundle?.map;

export function keepLoaded(program: Program, sandbox: Sandbox): void {
  const others = loaded.filter((entry) => !isSameProgram(entry.program, program));
  loaded = [...others, { program, sandbox }].slice(-MOST_KEPT);
}

export const findLoaded = (program: Program | undefined): Sandbox | undefined =>
  loaded.findLast((entry) => isSameProgram(entry.program, program))?.sandbox;

export function sandboxOf(program: Program | undefined): Sandbox {
  const sandbox = findLoaded(program);
  if (sandbox === undefined) throw new Error("The program has not been loaded.");
  return sandbox;
}
