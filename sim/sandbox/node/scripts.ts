// Ports, shipped packages and the program are scripts, each evaluated when it is first needed.

import { $await, $awaitEach } from "./context";
import { findScript } from "./host";

export interface Module {
  exports: unknown;
}

const modules = new Map<string, Module>();
let require: (specifier: string) => unknown;

/** Scripts require Node's modules, some of which are made of scripts. */
export function setRequire(given: typeof require): void {
  require = given;
}

const $turn = (): boolean => false;

async function $import(specifier: string): Promise<unknown> {
  const found = require(specifier) as { __esModule?: boolean; default?: unknown };
  return { ...found, default: found.__esModule ? (found.default ?? found) : found };
}

/** Gives what the script's function returns, in an array, or undefined if there is no such script. */
export function runScript(name: string, module: Module): [unknown] | undefined {
  const script = findScript(name);
  return (
    script && [
      script.call(module.exports, require, module, module.exports, $await, $awaitEach, $import, $turn),
    ]
  );
}

export function moduleOf(name: string): Module | undefined {
  if (!modules.has(name)) {
    const module = { exports: {} };
    modules.set(name, module);
    if (runScript(name, module) === undefined) modules.delete(name);
  }
  return modules.get(name);
}

// biome-ignore lint/suspicious/noExplicitAny: what a port exports is passed on as it is.
export const port = (name: string): any => moduleOf(`port:${name}`)?.exports;
