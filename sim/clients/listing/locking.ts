import type { ScriptName } from "../../names";
import { drawsFence } from "../../scenario/presets";
import type { Scenario } from "../../scenario/schema";
import type { Design, Shape } from "../machines/shape";
import { pulsePeriodMs } from "../pulse";
import { block, type Code, indented, line, noted, tryCatch } from "./code";
import type { Dialect } from "./dialects";

/** What every part of a listing is written from. The scenario has only the options that take effect. */
export interface Setting extends Dialect, Design, Pick<Scenario, "clients" | "network"> {
  readonly shape: Shape;
}

/** One way to lock, as the request's code uses it. `token` is a variable; `at` are the states of that hold. */
export interface Locking {
  /** What the request needs before it can take the lock. */
  readonly setUp?: Code;
  /** There is no lock, so no line stands for taking or releasing one. */
  readonly isLockless?: boolean;
  /** Whether the call can come back without the lock. */
  readonly mayGiveUp: boolean;
  /** Whether the call can throw one of Java's checked exceptions. */
  readonly isChecked?: boolean;
  /** Whether the watchdog is started and stopped out of the request's sight. */
  readonly hidesWatchdog?: boolean;
  /** The call that takes the lock, or the lines that do so in place. */
  take(token: string, at: string): string | readonly Code[];
  release(token: string, at: readonly string[]): Code;
  /** A second hold that no server hears of. */
  reenter?(work: Code): Code;
  /** For a lock that is held by a block. It stands in for `take` and `release`. */
  around?(body: Code, at: readonly string[]): Code;
  /** The functions behind these calls, callers first. */
  readonly functions: readonly Code[];
}

export const evalCall = (
  on: string,
  script: ScriptName,
  keys: readonly string[],
  ...args: string[]
): string =>
  `${on}.eval(${[script.toUpperCase().replaceAll("-", "_"), keys.length, ...keys.map(quoted), ...args].join(", ")})`;

export const quoted = (text: string | number): string => `"${text}"`;

export const isBounded = ({ lock }: Setting): boolean =>
  lock.maxTries !== undefined || lock.maxWaitMs !== undefined;

/** The wait that a library's own tryLock can be given, Infinity for none, or null if it has no such option. */
export function libraryWaitMs({ lock }: Setting): number | null {
  if (lock.maxTries === undefined) return lock.maxWaitMs ?? Infinity;
  return lock.maxTries === 1 ? 0 : null;
}

/** How a function says whether it got the lock: by a fencing number, which is never 0, or by a boolean. */
export const outcomeOf = ({ lock }: Setting): { type: string; won: string; lost: string } =>
  drawsFence(lock)
    ? { type: "long", won: "fence", lost: "0" }
    : { type: "boolean", won: "true", lost: "false" };

/** Cuts a wait short at the deadline, if there is one. */
export const capped = ({ lock }: Setting, ms: string): string =>
  lock.maxWaitMs === undefined ? ms : `Math.min(${ms}, msUntil(deadline))`;

/** Leaves the loop if no retry is left. A wait that follows spends one. */
export const checkRetries = ({ lock }: Setting): Code =>
  lock.maxTries !== undefined && "if (retries == 0) break;";

export const spendRetry = ({ lock }: Setting): Code => lock.maxTries !== undefined && "retries--;";

export function backOff(setting: Setting, state = "*.backingOff"): Code {
  const { maxTries, retryMs } = setting.lock;
  return [
    maxTries !== undefined && "if (retries-- == 0) break;",
    line(`await sleep(${capped(setting, `random(${retryMs}, ${2 * retryMs})`)});`, [state]),
  ];
}

interface Loop {
  readonly before?: Code;
  readonly body: Code;
  /** What is undone on giving up. */
  readonly leave?: Code;
  readonly isChecked?: boolean;
}

/** The function `lock`, which goes round until it has the lock or has run out of tries or time. */
export function lockFunction(
  setting: Setting,
  { before = false, body, leave = false, isChecked }: Loop,
): Code {
  const { maxTries, maxWaitMs } = setting.lock;
  const { type, lost } = outcomeOf(setting);
  return block(
    `${type} lock(String token)${isChecked ? " throws Exception" : ""}`,
    before,
    maxTries !== undefined && `let int retries = ${maxTries - 1};`,
    maxWaitMs === undefined
      ? block("while (true)", body)
      : [`long deadline = now() + ${maxWaitMs};`, "do {", indented(body), "} while (msUntil(deadline) > 0);"],
    isBounded(setting) && [leave, `return ${lost};`],
  );
}

export const stopWatchdog = ({ shape }: Setting, token: string): Code =>
  shape.renewal !== "off" && `watchdog.stop(${token});`;

/** The function that the watchdog calls. `renewed` is true if the lock is still the caller's. */
export function renewFunction(setting: Setting, renewed: string, failure = "JedisException"): Code {
  const { shape, lock } = setting;
  if (shape.renewal === "off") return false;
  const isBrittle = shape.renewal === "until-released";
  const renewal = line(`return ${renewed};`, ["beating"]);
  return [
    noted("", isBrittle ? "brittleWatchdog" : "watchdog", pulsePeriodMs(lock.ttlMs)),
    block(
      "boolean renew(String token)",
      isBrittle ? renewal : tryCatch(renewal, failure, noted("return true;", "nextPeriod")),
    ),
  ];
}

/** The request calls the listed functions itself: in Node, or with options that the library does not have. */
export const direct = (setting: Setting, functions: readonly Code[]): Locking => ({
  mayGiveUp: isBounded(setting),
  take: (token) => `await lock(${token})`,
  release: (token, at) => line(`${setting.quietly(`unlock(${token})`)};`, at),
  functions,
});

export const inOutline = ([first = false, ...rest]: readonly Code[]): Code[] => [
  [noted("", "outline"), first],
  ...rest,
];
