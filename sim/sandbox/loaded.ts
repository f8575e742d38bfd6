import type { Program } from "../scenario/schema";
import type { Sandbox } from "./vm";

/** Opening a sandbox takes promises, and a run has none. So whoever starts runs opens it first, and leaves it here. */
const loaded = new Map<string | undefined, Sandbox>();

const keyOf = (program: Program | undefined): string | undefined => program?.source;

export function keepLoaded(program: Program, sandbox: Sandbox): void {
  loaded.set(keyOf(program), sandbox);
}

export function sandboxOf(program: Program | undefined): Sandbox {
  const sandbox = loaded.get(keyOf(program));
  if (sandbox === undefined) throw new Error("The program has not been loaded.");
  return sandbox;
}
