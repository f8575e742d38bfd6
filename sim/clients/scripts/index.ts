import type { ScriptName } from "../../names";
import type { Command } from "../../trace/protocol";
import release from "../locks/key/release.lua?raw";
import renew from "../locks/key/renew.lua?raw";
import renewOrRetake from "../locks/key/renew-or-retake.lua?raw";
import takeFenced from "../locks/key/take-fenced.lua?raw";
import fairDropOverdue from "../locks/redisson/fair-drop-overdue.lua?raw";
import fairLeave from "../locks/redisson/fair-leave.lua?raw";
import fairRelease from "../locks/redisson/fair-release.lua?raw";
import fairTake from "../locks/redisson/fair-take.lua?raw";
import reentrantRelease from "../locks/redisson/reentrant-release.lua?raw";
import reentrantRenew from "../locks/redisson/reentrant-renew.lua?raw";
import reentrantTake from "../locks/redisson/reentrant-take.lua?raw";
import buy from "../workloads/sale/buy.lua?raw";
import storeFenced from "../workloads/sale/store-fenced.lua?raw";
import storeStamped from "../workloads/sale/store-stamped.lua?raw";

/** The store guards a mark as it does a stock. Only the comment differs. */
const forMark = (source: string): string => source.replace("KEYS: stock", "KEYS: mark");

/** Every bundled script. Redis scripts cannot import, so the fair lock's share a prelude. */
export const SCRIPTS: Readonly<Record<ScriptName, string>> = {
  release,
  renew,
  "renew-or-retake": renewOrRetake,
  "take-fenced": takeFenced,
  "reentrant-take": reentrantTake,
  "reentrant-renew": reentrantRenew,
  "reentrant-release": reentrantRelease,
  "fair-take": fairDropOverdue + fairTake,
  "fair-release": fairDropOverdue + fairRelease,
  "fair-leave": fairDropOverdue + fairLeave,
  "store-fenced": storeFenced,
  "store-stamped": storeStamped,
  buy,
  "mark-fenced": forMark(storeFenced),
  "mark-stamped": forMark(storeStamped),
};

/** Those that only compare the caller's token, or pass it on. The fair lock's build a channel's name from one. */
export const TOKEN_BLIND: ReadonlySet<string> = new Set([
  release,
  renew,
  renewOrRetake,
  takeFenced,
  reentrantTake,
  reentrantRenew,
  reentrantRelease,
  storeStamped,
  SCRIPTS["mark-stamped"],
]);

const NAMES = new Map(Object.entries(SCRIPTS).map(([name, source]) => [source, name as ScriptName]));

/** An edit carries its name in a comment, which shares the first line so that errors keep their line numbers. */
export const labelled = (name: ScriptName, edit: string): string => `--[[edited ${name}]] ${edit}`;

const labelOf = (source: string): ScriptName | undefined =>
  /^--\[\[edited ([a-z-]+)]]/.exec(source)?.[1] as ScriptName | undefined;

export const scriptNameOf = (source: string): ScriptName | undefined => NAMES.get(source) ?? labelOf(source);

/** The script's name, if this command runs an edited one. */
export const editedNameOf = ([name, source = ""]: Command): ScriptName | undefined =>
  name === "EVAL" ? labelOf(source) : undefined;

export function evalCommand(
  name: ScriptName,
  keys: readonly string[],
  args: readonly string[],
  source: string = SCRIPTS[name],
): Command {
  // A trace keeps every command, and spreading would leave room to grow in each.
  return ["EVAL", source, String(keys.length)].concat(keys, args);
}
