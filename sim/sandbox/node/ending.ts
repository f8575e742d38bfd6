// How the process ends.

import { EventEmitter } from "events/";
import type { Thrown } from "../protocol";
import { nearestPlace } from "./context";
import { ask, outputs } from "./host";
import { service } from "./service";
import { describeThrown } from "./stack";

/** Becomes `process`. */
export const processEvents: EventEmitter = new EventEmitter();

/** The errors of `require`, which a package may catch to do without something, with what was asked for. */
export const missingImports = new WeakMap<object, string>();

export function describeFailure(error: unknown): Thrown {
  const thrown = describeThrown(error);
  const specifier = missingImports.get(error as object);
  return specifier === undefined
    ? thrown
    : ask("stop", { why: "missing-import", specifier }, thrown.place ?? null);
}

export function failSetup({ text, place }: Thrown): never {
  return ask("stop", { why: "setup-threw", text }, place ?? null);
}

let isEnding = false;

function end(thrown: Thrown, code: number): never {
  if (!isEnding) {
    isEnding = true;
    try {
      processEvents.emit("exit", code);
    } catch {
      // The process ends all the same.
    }
  }
  return service.isReady ? ask("exit", [...outputs, { kind: "exit", thrown }]) : failSetup(thrown);
}

export const exit = (code = 0): never => end({ text: `process.exit(${code})`, place: nearestPlace() }, code);

export function uncaught(error: unknown, origin = "uncaughtException"): void {
  try {
    processEvents.emit("uncaughtExceptionMonitor", error, origin);
    if (processEvents.emit("uncaughtException", error, origin)) return;
  } catch (second) {
    end(describeFailure(second), 7);
  }
  end(describeFailure(error), 1);
}
