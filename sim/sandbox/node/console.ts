import { EventEmitter } from "events/";
import { current, nearestPlace } from "./context";
import { outputs } from "./host";
import { port } from "./scripts";
import { service } from "./service";
import { shortened } from "./stack";

const isPlain = (value: unknown): boolean => Object(value) !== value;

/** Most logs are plain, and do without the port, which is large. */
export function format(...values: unknown[]): string {
  const [first] = values;
  const hasPattern = typeof first === "string" && values.length > 1 && first.includes("%");
  return values.every(isPlain) && !hasPattern
    ? values.map(String).join(" ")
    : port("inspect").format(...values);
}

function print(text: string): void {
  const place = service.findsPlaces ? nearestPlace() : undefined;
  outputs.push({ kind: "log", text: shortened(text), request: current().request, place });
}

/** An error is shown without its stack, whose lines are not those of the user's files. */
const log = (...values: unknown[]): void =>
  print(format(...values.map((value) => (value instanceof Error ? String(value) : value))));

const starts = new Map<string, number>();
const counts = new Map<string, number>();

function timeLog(label = "default"): void {
  if (starts.has(label)) log(`${label}: ${service.steadyMs - (starts.get(label) ?? 0)}ms`);
}

export const console = {
  ...Object.fromEntries(
    ["log", "info", "debug", "warn", "error", "trace", "table"].map((name) => [name, log]),
  ),
  dir: (value: unknown): void => log(value),
  group: (...values: unknown[]): void => (values.length > 0 ? log(...values) : undefined),
  groupEnd(): void {},
  assert: (holds: unknown, ...values: unknown[]): void =>
    holds ? undefined : log("Assertion failed", ...values),
  count: (label = "default"): void =>
    log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  time: (label = "default"): void => void starts.set(label, service.steadyMs),
  timeLog,
  timeEnd(label = "default"): void {
    timeLog(label);
    starts.delete(label);
  },
};

export function printOutput(text: unknown): true {
  print(String(text).replace(/\n$/, ""));
  return true;
}

/** `process.stdout` or `process.stderr`. */
export const outputStream = (fd: number): object =>
  Object.assign(new EventEmitter(), { fd, isTTY: false, write: printOutput });
